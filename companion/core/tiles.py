"""Tiles, and sets of them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple


class Tile(NamedTuple):
    """One domino. Make it with `Tile.of`, so that 6-4 and 4-6 are the same tile."""

    high: int
    low: int

    @classmethod
    def of(cls, one: int, other: int) -> "Tile":
        return cls(one, other) if one >= other else cls(other, one)

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other(self, number: int) -> int:
        """The half that stays open when `number` is matched."""
        return self.pips - number

    def shows_any(self, numbers: Iterable[int]) -> bool:
        return any(number in self for number in numbers)

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


DOUBLE_BLANK = Tile(0, 0)


@cache
def tile_set(highest: int, with_double_blank: bool = True) -> frozenset[Tile]:
    tiles = frozenset(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))
    return tiles if with_double_blank else tiles - {DOUBLE_BLANK}


def pips_of(tiles: Iterable[Tile], double_blank: int = 0) -> int:
    return sum(high + low or double_blank for high, low in tiles)


def heaviest_first(tiles: Iterable[Tile]) -> list[Tile]:
    return sorted(tiles, reverse=True)
