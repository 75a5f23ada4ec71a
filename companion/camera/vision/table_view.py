"""What lies on a table, as plain values that need no extra. A point is `x + yj`, in pixels."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.tiles import Tile


class Lying(NamedTuple):
    """A tile that was read, with the middle of each half.

    It has lain there `since` a moment, and its place was last seen bare at the moment `absent`.
    """

    halves: tuple[int, int]
    middles: tuple[complex, complex]
    across: complex
    since: int = 0
    absent: int = 0

    @property
    def tile(self) -> Tile:
        return Tile.of(*self.halves)

    @property
    def centre(self) -> complex:
        return sum(self.middles) / 2

    @property
    def from_the_left(self) -> tuple[int, int]:
        """Its numbers as they lie, from the left or else from the top."""
        step = self.middles[1] - self.middles[0]
        is_forwards = (step.real if abs(step.real) > abs(step.imag) else step.imag) > 0
        return self.halves if is_forwards else (self.halves[1], self.halves[0])

    def in_widths(self, step: complex) -> complex:
        """A step on the table, along this tile and across it, however the camera slants."""
        along = self.middles[1] - self.middles[0]
        area = (along.conjugate() * self.across).imag
        ahead, aside = (step.conjugate() * self.across).imag, (along.conjugate() * step).imag
        return complex(ahead, aside) / area

    def gap_to(self, point: complex) -> float:
        """In tiles' widths, from the middle of the nearer half."""
        return min(abs(self.in_widths(point - middle)) for middle in self.middles)


class Blur(NamedTuple):
    """Something with a tile's shape that was not read."""

    centre: complex
    since: int = 0
    is_face_down: bool = False
    is_cut: bool = False


class TableView(NamedTuple):
    """`gone` has the tiles that are plainly no longer where they lay, and since when they had.

    `strays` are points all over whatever looks like a tile's face, but was not read.
    """

    size: complex
    tiles: tuple[Lying, ...] = ()
    unread: tuple[Blur, ...] = ()
    gone: Mapping[Tile, int] = {}
    moment: int = 0
    strays: tuple[complex, ...] = ()

    def room_at(self, tile: Lying, point: complex) -> float:
        """How far the edge of the picture is, in this tile's widths."""
        beyond = self.size - point
        return min(point.real, point.imag, beyond.real, beyond.imag) / abs(tile.across)

    def is_in_the_middle(self, point: complex) -> bool:
        off = point - self.size / 2
        return abs(off.real) < 0.3 * self.size.real and abs(off.imag) < 0.3 * self.size.imag
