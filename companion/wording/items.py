"""A hand's single marks, scores and claims, in words."""

from companion.core.items import Item
from companion.core.model.marks import MarkKind
from companion.core.rules import Setup
from companion.wording.terms import bonus_title


def item_line(setup: Setup, item: Item) -> str:
    """As in `Ada -10 (misdeal)`."""
    label = bonus_title(item.label) if item.kind == MarkKind.BONUS else item.label
    return f"{setup.names[item.seat]} {item.points:+}" + (f" ({label})" if label else "")
