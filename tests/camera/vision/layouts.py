"""Where people put the tiles of a chain: in line, round corners, and doubles across it.

Points are complex, in tiles' widths from the middle of the table. Nothing here is the product's.
"""

import cmath
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np


class Place(NamedTuple):
    """`heading` points from the first of the `halves` to the second. A back has none."""

    halves: tuple | None
    centre: complex
    heading: complex

    def corners(self, margin=0.0):
        along, across = self.heading * (1 + margin), self.heading * -1j * (0.5 + margin)
        points = [-along - across, -along + across, along + across, along - across]
        return np.array([(p.real, p.imag) for p in np.add(points, self.centre)], np.float32)

    def touches(self, other, margin):
        if abs(self.centre - other.centre) > 3 + 2 * margin:
            return False
        return cv2.intersectConvexConvex(self.corners(margin), other.corners())[0] > 0.06


class Tip(NamedTuple):
    """The middle of the last square of an end, and the way that the line is going."""

    tile: tuple
    at: complex
    heading: complex
    is_crosswise: bool = False


class NoRoom(Exception):
    pass


class Snake:
    """`reach` is the far corner of the part of the table that the chain may use."""

    def __init__(self, rng, reach):
        self.rng, self.reach = rng, reach
        self.places, self.tips = {}, []

    def copy(self):
        other = Snake(self.rng, self.reach)
        other.places, other.tips = dict(self.places), list(self.tips)
        return other

    def open(self, halves):
        rng, tile = self.rng, tuple(sorted(halves, reverse=True))
        centre = complex(rng.uniform(-1.5, 1.5), rng.uniform(-1, 1))
        heading = cmath.rect(1, rng.normal(0, 0.06))
        if crosswise := halves[0] == halves[1]:
            self.places[tile] = Place(halves, centre, heading * 1j)
        else:
            self.places[tile] = Place(halves, centre, heading)
        reach = 0 if crosswise else 0.5
        self.tips = [Tip(tile, centre + w * reach, w, crosswise) for w in (-heading, heading)]

    def open_arms(self, spinner):
        place = self.places[spinner]
        ways = (-place.heading, place.heading)
        self.tips += [Tip(spinner, place.centre + way / 2, way) for way in ways]

    def lay(self, side, on, leaves, is_spinner=False):
        """Straight on if there is room, and otherwise round whichever corner has most."""
        rng, tip = self.rng, self.tips[side]
        tile = max(on, leaves), min(on, leaves)
        choices = []
        for turn, crosswise in product((1, 1j, -1j), (on == leaves, False)):
            if (turn != 1 and crosswise) or (is_spinner and not crosswise):
                continue
            heading = tip.heading * turn * cmath.rect(1, rng.normal(0, 0.025))
            start = tip.at + (heading / 2 if tip.is_crosswise and turn != 1 else 0)
            first = start + heading * (rng.uniform(1.02, 1.14) + rng.normal(0, 0.03) * 1j)
            place = Place((on, leaves), first + heading / 2, heading)
            after = Tip(tile, first + heading, heading)
            if crosswise:
                place, after = Place(tile, first, heading * 1j), Tip(tile, first, heading, True)
            if self._fits(place, tip.tile):
                room = self._room(after) + (turn == 1) * rng.uniform(-0.3, 3) + crosswise * 2
                choices.append((room, len(choices), place, after))
        if not choices:
            raise NoRoom
        *_, self.places[tile], self.tips[side] = max(choices)

    def _fits(self, place, against):
        if (np.abs(place.corners()) > (self.reach.real, self.reach.imag)).any():
            return False
        return not any(
            place.touches(other, 0 if self._is_beside(tile, against) else 0.3)
            for tile, other in self.places.items()
        )

    def _is_beside(self, tile, against):
        return tile == against or self.places[against].touches(self.places[tile], 0.25)

    def _room(self, tip):
        """How far the line could go on, straight or after one more corner, up to a point."""
        others = np.array(
            [p.centre + p.heading * w for p in self.places.values() for w in (-0.5, 0.5)]
        )

        def run(way):
            for steps in range(1, 6):
                at = tip.at + way * steps
                outside = (
                    abs(at.real) > self.reach.real - 0.5 or abs(at.imag) > self.reach.imag - 0.5
                )
                if outside or np.abs(others - at).min() < 1.3:
                    return steps - 1
            return 5

        straight, *turning = (run(tip.heading * turn) for turn in (1, 1j, -1j))
        return min(straight, 3) + max(turning)

    def slide(self, by, turn=0.0):
        """The whole chain, as far as there is table for it."""
        points = np.concatenate([place.corners() for place in self.places.values()])
        reach = np.array([self.reach.real, self.reach.imag])
        by = complex(*np.clip((by.real, by.imag), -reach - points.min(0), reach - points.max(0)))
        spin = cmath.rect(1, turn)
        self.places = {
            tile: place._replace(centre=place.centre * spin + by, heading=place.heading * spin)
            for tile, place in self.places.items()
        }
        self.tips = [t._replace(at=t.at * spin + by, heading=t.heading * spin) for t in self.tips]

    def nudge(self, tile):
        rng, place = self.rng, self.places[tile]
        self.places[tile] = place._replace(
            centre=place.centre + complex(*rng.uniform(-0.09, 0.09, 2)),
            heading=place.heading * cmath.rect(1, rng.uniform(-0.08, 0.08)),
        )

    def play(self, step):
        """A step of the simulated table that lays a tile."""
        if step.kind == "open":
            self.open(tuple(step.layout.ends[:2]))
        else:
            self.lay(step.side, step.on, step.leaves, step.tile == step.layout.spinner)
        if len(step.layout.tips) > len(self.tips):
            self.open_arms(step.layout.spinner)


def laid_out(rng, reach, steps, moving=lambda snake: None):
    """The chain after each step that lays a tile. It starts again if it boxes itself in."""
    for _ in range(200):
        snake, stages = Snake(rng, reach), []
        try:
            for step in steps:
                if step.kind in ("open", "play"):
                    if stages:
                        moving(snake)
                    before = snake.copy()
                    snake.play(step)
                    stages.append((before, snake.copy()))
        except NoRoom:
            continue
        return stages
    raise NoRoom
