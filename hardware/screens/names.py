"""Asking for a name: one that has played before, or a new one spelt out."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.rules import MOST_PLAYERS
from companion.core.rules.players import numbered_names
from companion.language import tr
from companion.store.history import recent_names
from hardware.ui.fonts import can_draw
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Effect, Open, Scene
from hardware.ui.speller import Speller

_MOST_NAMES_OFFERED = 30


def ask_name(
    scene: Scene,
    title: str,
    then: Callable[[str], Effect],
    leaving_out: Sequence[str] = (),
    also: Sequence[str] = (),
) -> Effect:
    """With nobody to choose from, it goes straight to the letters."""
    unwanted = {*leaving_out, *numbered_names(MOST_PLAYERS)}
    known = dict.fromkeys([*also, *recent_names(scene.table)])
    names = [name for name in known if name not in unwanted and can_draw(name)]
    speller = Speller(title, then)
    if not names:
        return Open(speller)
    rows = [Row(name, partial(then, name)) for name in names[:_MOST_NAMES_OFFERED]]
    return Open(Menu("name", title, [Row(tr("Spell a name"), partial(Open, speller)), *rows]))
