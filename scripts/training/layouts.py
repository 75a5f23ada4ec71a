"""Ways to lay tiles out. Lengths are in tiles' widths, round (0, 0)."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import Array, corners_of
from scripts.training.paint import heading, pick


def laid(centre: Array, angle: float, length: float) -> Array:
    return corners_of(centre, heading(angle) * length, heading(angle - np.pi / 2))


def _is_clear(tile: Array, others: list[Array]) -> bool:
    return all(cv2.intersectConvexConvex(tile, other)[0] < 0.02 for other in others)


def rows(rng: Generator, count: int, length: float, touching: bool | None = None) -> list[Array]:
    if touching is None:
        touching = rng.random() < 0.6
    gap = rng.uniform(0.005, 0.04) if touching else rng.uniform(0.1, 0.6)
    in_a_row = int(np.ceil(np.sqrt(count * 2))) + rng.integers(2)
    slip = pick(rng, [0.01, 0.01, 0.06]) if count <= in_a_row else gap / 6
    shifts = rng.uniform(-0.5, 0.5, count) * pick(rng, [0, 1])
    tiles = []
    for index in range(count):
        row, place = divmod(index, in_a_row)
        centre = np.array([place * (1 + gap) + shifts[row], row * (length + gap)])
        centre[1] += rng.uniform(-slip, slip)
        tiles.append(laid(centre, np.pi / 2 + rng.uniform(-gap, gap) / 4, length))
    return _centred(tiles)


def scattered(rng: Generator, count: int, length: float) -> list[Array]:
    tiles: list[Array] = []
    reach = rng.uniform(0.3, 2)
    while len(tiles) < count:
        tile = laid(rng.uniform(-reach, reach, 2), rng.uniform(0, 2 * np.pi), length)
        if _is_clear(tile, tiles):
            tiles.append(tile)
        else:
            reach += 0.1 / max(reach, 1) ** 2
    return _centred(tiles)


def chain(rng: Generator, count: int, length: float) -> list[Array]:
    """End to end, with bends and crosswise tiles. It stops short if it runs into itself."""
    tiles: list[Array] = []
    end, angle, gap = np.zeros(2), 0.0, rng.uniform(0.005, 0.08)
    for _ in range(count):
        kind = rng.random()
        if kind < 0.2:
            bend = pick(rng, [-1, 1]) * np.pi / 2
            end = end - heading(angle) / 2 + heading(angle + bend) / 2
            angle += bend
        crosswise = kind > 0.72
        step = heading(angle) * ((1 if crosswise else length) + gap)
        tile = laid(end + step / 2, angle + crosswise * np.pi / 2 + rng.normal(0, gap / 4), length)
        if _is_clear(tile * 0.95 + tile.mean(0) * 0.05, tiles):
            tiles.append(tile)
        end = end + step
    return _centred(tiles)


def _centred(tiles: list[Array]) -> list[Array]:
    points = np.concatenate(tiles)
    return [tile - (points.min(0) + points.max(0)) / 2 for tile in tiles]
