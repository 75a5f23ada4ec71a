"""A line of tiles, wound to and fro as it is on a small table. Lengths are in half tiles."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 16


class Placed(NamedTuple):
    """`x` and `y` are the tile's centre. Before it is turned, its first half is on top."""

    halves: tuple[int, int]
    x: float
    y: float
    degrees: int


class Snake(NamedTuple):
    tiles: list[Placed]
    left: float
    width: int
    height: float


def wound(line: Sequence[tuple[int, int]], width: int = WIDTH) -> Snake:
    tiles, x, y, heading, has_just_turned = [], 0.0, 1.0, 1, False
    for halves in line:
        # Straight after a corner there is no room for a double to lie across.
        across = halves[0] == halves[1] and not has_just_turned
        length = 1 if across else 2
        has_just_turned = not 1 <= x + heading * length <= width - 1
        if has_just_turned:
            tiles.append(Placed(halves, x + heading / 2, y + 0.5, 0))
            x, y, heading = x + heading, y + 2, -heading
        else:
            tiles.append(
                Placed(halves, x + heading * length / 2, y, 0 if across else -90 * heading)
            )
            x += heading * length
    if y == 1:
        return Snake(tiles, (x - width) / 2, width, 2)
    return Snake(tiles, 0, width, y if has_just_turned else y + 1)
