"""What a table can tell the product. A match is its set-up and a list of these.

Players are seats here, so renaming one changes no entry. `by` is who the keyer says is acting.
"""

from typing import NamedTuple

from companion.core.chain import End
from companion.core.tiles import Tile


class Play(NamedTuple):
    """Lay a tile `on` a number or at a `side`. With `flip`, one that does not fit is a miss."""

    halves: tuple[int, int]
    on: int | None = None
    side: int | None = None
    by: int | None = None
    force: bool = False
    flip: bool = False

    @property
    def tile(self) -> Tile:
        return Tile.of(*self.halves)


class Draw(NamedTuple):
    """`tiles` is None for all that are left."""

    tiles: int | None = 1
    by: int | None = None


class Pass(NamedTuple):
    by: int | None = None
    force: bool = False


class Miss(NamedTuple):
    tile: Tile | None = None
    by: int | None = None
    force: bool = False


class Glimpse(NamedTuple):
    seat: int
    tile: Tile | None = None


class Count(NamedTuple):
    """One seat's pips or tiles; with no seat, each count still needed, or else their `total`."""

    seat: int | None = None
    pips: tuple[int, ...] = ()
    tiles: tuple[Tile, ...] = ()
    total: int | None = None
    hand: int | None = None
    force: bool = False


class Blocked(NamedTuple):
    by: int | None = None
    force: bool = False


class Out(NamedTuple):
    seat: int
    force: bool = False


class Redeal(NamedTuple):
    pass


class Score(NamedTuple):
    seat: int
    points: int
    reason: str = ""


class Claim(NamedTuple):
    """A bonus that the keyed plays do not show."""

    bonus: str
    seat: int | None = None


class Fix(NamedTuple):
    """What the table looks like. `tiles` and `discards` pair a seat with a number."""

    ends: tuple[End, ...] = ()
    turn: int | None = None
    tiles: tuple[tuple[int, int], ...] = ()
    played: tuple[tuple[Tile, int], ...] = ()
    unplayed: tuple[Tile, ...] = ()
    discards: tuple[tuple[int, int], ...] = ()
    opener: int | None = None


Entry = Play | Draw | Pass | Miss | Glimpse | Count | Blocked | Out | Redeal | Score | Claim | Fix


class Step(NamedTuple):
    """Undo (below 0) or redo. It moves along the list of entries, and is not one of them."""

    entries: int


class New(NamedTuple):
    """Start a match. `settings` are `key=value` changes to the game's file, as typed."""

    game: str
    names: tuple[str, ...]
    settings: tuple[tuple[str, str], ...] = ()


Command = Entry | Step | New
