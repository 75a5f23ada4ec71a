"""What the simulated table reports after each entry, and how its keyer likes to type."""

from typing import NamedTuple

from tests.support.table_chain import Layout

NAMES = ("North", "East", "South", "West", "Guest")


class Habits(NamedTuple):
    misses: str  # "unnamed", "named", "mixed" or "flip"
    counts: str  # "each" or "together"
    varied: bool  # also glimpses, other openers, `draw N`, an early `blocked`, tiles as counts


class Step(NamedTuple):
    """One entry, and the table once it has happened. Tiles are pairs, higher half first."""

    line: str
    # open, play, draw, pass, miss, glimpse, blocked, out, count, redeal, score, claim or fix
    kind: str
    expected: dict  # JSON fields; under "players", some fields of each
    hands: tuple  # the tiles that each seat really holds
    layout: Layout  # the chain
    events: frozenset  # what was rare about it, such as "capicu" or "tie-void"
    seat: int | None = None
    tile: tuple | None = None
    side: int | None = None  # 0 left, 1 right, 2 up, 3 down; None for the first tile
    on: int | None = None  # the number covered
    leaves: int | None = None  # the number left open
    asks: bool = False  # the tile alone would not say where it goes
    counts: dict | None = None  # {seat: pips}

    @property
    def laid(self):
        """(seat, tile) for each tile on the chain, in the order of play."""
        return self.layout.laid


class Line(NamedTuple):
    """One entry of a match kept on paper, and the JSON fields that must follow it."""

    text: str
    expected: dict


def shown(data, expected):
    """The part of the product's JSON that `expected` speaks of, to compare with it."""
    part = {field: data.get(field) for field in expected}
    if "players" in expected:
        part["players"] = [
            {field: player.get(field) for field in fields}
            for player, fields in zip(data["players"], expected["players"], strict=True)
        ]
    return part
