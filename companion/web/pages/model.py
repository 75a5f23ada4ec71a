"""What the templates are given to draw: buttons, fields, and the panels that hold them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from companion.camera.photos import can_read
from companion.core.rules import Rules
from companion.core.tiles import Tile


class Button(NamedTuple):
    """It `sends` a field, opens the panel at `ask`, goes to `href`, or takes a `photo`."""

    label: str
    sends: tuple[str, str] | None = None
    ask: str = ""
    href: str = ""
    note: str = ""
    primary: bool = False
    photo: str = ""


class Group(NamedTuple):
    heading: str
    buttons: Sequence[Button]


class Camera(NamedTuple):
    """Where a field's photo is sent. The field takes the tiles that are read, or their pips."""

    address: str
    as_pips: bool


class Field(NamedTuple):
    """A number for the pad, unless it has `options` or `is_text`."""

    name: str
    label: str
    value: object = ""
    options: Sequence[tuple[object, str]] = ()
    is_text: bool = False
    optional: bool = False
    note: str = ""
    camera: Camera | None = None
    placeholder: str = ""
    suggestions: Sequence[str] = ()
    # It takes tiles in place of a number, and counts them by these rules.
    tiles_by: Rules | None = None


class Counting(NamedTuple):
    """The tiles that can be tapped in place of adding up."""

    tiles: Sequence[Tile]
    is_on: bool = False


class Panel(NamedTuple):
    """One question to the keyer."""

    title: str
    lines: Sequence[str] = ()
    groups: Sequence[Group] = ()
    hidden: Mapping[str, object] = {}
    fields: Sequence[Field] = ()
    # Each of these sends the form, as its `tile`.
    tiles: Sequence[Tile] = ()
    counting: Counting | None = None
    signed: bool = False
    is_refusal: bool = False

    @property
    def has_pad(self) -> bool:
        return any(not (each.options or each.is_text) for each in self.fields)


def _address(path: str, given: Mapping[str, object]) -> str:
    query = urlencode({key: value for key, value in given.items() if value is not None}, safe="/")
    return f"{path}?{query}".rstrip("?")


def ask(at: str) -> str:
    return _address("/ask", {"at": at})


def camera(rules: Rules, label: str, as_pips: bool = False, **given: object) -> Camera | None:
    """None where a photo could only be refused."""
    is_useful = rules.chain and can_read(rules.highest)
    return Camera(_address("/photo", {"label": label, **given}), as_pips) if is_useful else None


def listing(title: str, buttons: Sequence[Button], lines: Sequence[str] = ()) -> Panel:
    return Panel(title, lines, [Group("", buttons)])
