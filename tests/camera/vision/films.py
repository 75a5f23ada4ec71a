"""Films of hands at the simulated table, with all that a real one does to a camera."""

import cmath
from collections import Counter
from typing import NamedTuple

import numpy as np

from tests.camera.vision.layouts import NoRoom, Place, laid_out
from tests.camera.vision.studio import SEATS
from tests.support.table_steps import Step

# The chance of each disturbance, at each play.
CHANCES = {
    "hand passing": 0.15,
    "hand resting": 0.06,
    "nudge": 0.12,
    "slide": 0.06,
    "taken back": 0.04,
    "two at once": 0.06,
    "fidgeting": 0.1,
}
STILL_FRAMES = 4
HABITS, HABITS_CHANCES = ("standing", "face down", "face up"), (0.5, 0.3, 0.2)


class Cue(NamedTuple):
    """The table has been still for a moment since these steps, and a keyer may act."""

    steps: list[Step]


class Film:
    """`hand` yields pictures, and a `Cue` after each thing that happens."""

    def __init__(self, studio, chances=CHANCES):
        self.studio, self.rng, self._chances = studio, studio.rng, chances
        self.disturbances = Counter()
        self._chain, self._around, self._standing = [], [], []

    def _happens(self, disturbance):
        happens = self.rng.random() < self._chances.get(disturbance, 0)
        self.disturbances[disturbance] += happens
        return happens

    def _set(self):
        self.studio.set([*self._chain, *self._around], self._standing)

    def _still(self, arms=(), frames=STILL_FRAMES):
        self._set()
        fidgeter = (
            self.rng.integers(len(SEATS)) if not arms and self._happens("fidgeting") else None
        )
        for _ in range(frames):
            if fidgeter is not None:
                arms = [(fidgeter, self._rack(fidgeter, self.rng.uniform(-2, 2)) * 1.04)]
            yield self.studio.frame(arms)

    def _reach(self, seat, at, chain=None):
        """An arm comes to a place, and goes. The chain changes under it."""
        self._set()
        yield self.studio.frame([(seat, (at + self._rack(seat, 0)) / 2)])
        if chain is not None:
            self._chain = list(chain.places.values())
            self._set()
        yield self.studio.frame([(seat, at)])
        yield self.studio.frame([(seat, (at + 3 * self._rack(seat, 0)) / 4)])

    def _rack(self, seat, along):
        way, corner = SEATS[seat % len(SEATS)], self.studio.corner
        return (
            complex(way.real * (corner.real - 1.5), way.imag * (corner.imag - 1.4))
            + way * 1j * along
        )

    def _deal(self, step, habits, boneyard):
        """Tiles stand, or lie face down, or lie face up as beginners have them."""
        self._around, self._standing = list(boneyard), []
        for seat, tiles in enumerate(step.hands[: len(SEATS)]):
            way, habit = SEATS[seat], habits[seat]
            for place, tile in enumerate(tiles[:10]):
                at = self._rack(seat, (place - 4) * (2.05 if habit == "standing" else 1.1))
                if habit == "standing":
                    self._standing += [Place(None, at, way * 1j)] if place < 8 else []
                else:
                    self._around.append(Place(tile if habit == "face up" else None, at, way))

    def _boneyard(self, tiles):
        corner = self.studio.corner
        return [
            Place(None, corner - complex(1.2 + n % 7 * 1.15, 1.3), cmath.rect(1, 1.57 + n % 3 / 30))
            for n in range(min(tiles, 7))
        ] + [
            Place(None, -corner + complex(1.2 + n * 1.1, 1.3), 1j) for n in range(min(tiles - 7, 7))
        ]

    def still_life(self, steps, tile_set):
        """One picture, of the table after these steps."""
        last = steps[-1]
        habits = self.rng.choice(HABITS, len(SEATS), p=HABITS_CHANCES)
        left = len(tile_set) - len(last.laid) - sum(map(len, last.hands))
        self._deal(last, habits, self._boneyard(left))
        _, chain = laid_out(self.rng, self.studio.reach, steps, self._move_the_chain)[-1]
        self._chain = list(chain.places.values())
        self._set()
        return self.studio.frame()

    def hand(self, steps, tile_set):
        rng = self.rng
        habits = rng.choice(HABITS, len(SEATS), p=HABITS_CHANCES)
        stages = iter(laid_out(rng, self.studio.reach, steps, self._move_the_chain))
        waiting, shown = [], None
        for place, step in enumerate(steps):
            left = len(tile_set) - len(step.laid) - sum(map(len, step.hands))
            self._deal(step, habits, self._boneyard(left))
            waiting.append(step)
            if step.kind in ("open", "play"):
                before, after = next(stages)
                if shown is None:
                    yield from self._still()
                elif len(waiting) == 1:
                    yield from self._between_plays(step, shown, before)
                follows = steps[place + 1].kind if steps[place + 1 :] else ""
                is_last = not all(step.hands)
                if step.kind == "play" and len(waiting) == 1 and not is_last:
                    yield from self._second_thoughts(step, before, steps[place - 1].layout)
                yield from self._reach(step.seat, after.places[step.tile].centre, after)
                shown = after
                if follows == "play" and len(waiting) == 1 and self._happens("two at once"):
                    continue
                yield from self._still()
            yield Cue(waiting)
            waiting = []
        if shown:
            self._deal(steps[-1], ["face up"] * len(SEATS), self._boneyard(left))
            yield from self._still()
            yield from self._shuffle(tile_set)

    def _move_the_chain(self, snake):
        if self.rng.random() < self._chances.get("slide", 0):
            snake.slide(
                cmath.rect(self.rng.uniform(1, 4), self.rng.uniform(0, 7)), self.rng.normal(0, 0.02)
            )
        elif self.rng.random() < self._chances.get("nudge", 0):
            snake.nudge(list(snake.places)[self.rng.integers(len(snake.places))])

    def _between_plays(self, step, shown, before):
        rng, anyone = self.rng, int(self.rng.integers(len(SEATS)))
        moved = [p for tile, p in before.places.items() if shown.places[tile] != p]
        if moved:
            self.disturbances["slide" if len(moved) > 1 else "nudge"] += 1
            yield from self._reach(step.seat, moved[0].centre, before)
            # Half the time the next tile follows at once.
            yield from self._still(frames=STILL_FRAMES * rng.integers(2))
        somewhere = before.tips[rng.integers(len(before.tips))].at + complex(*rng.normal(0, 1, 2))
        if self._happens("hand passing"):
            yield from self._reach(anyone, somewhere)
            yield from self._still()
        if self._happens("hand resting"):
            yield from self._still([(anyone, somewhere)], 2 * STILL_FRAMES)
            yield from self._still(frames=STILL_FRAMES * rng.integers(2))

    def _second_thoughts(self, step, before, layout):
        """Another tile that fits, or the same one, is laid and then picked up again."""
        held = [*step.hands[step.seat], step.tile]
        plays = [(side, tile) for tile in held for side in layout.sides_for(tile)]
        side, tile = plays[self.rng.integers(len(plays))]
        trial, on = before.copy(), layout.ends[side]
        try:
            trial.lay(side, on, sum(tile) - on)
        except NoRoom:
            return
        if self._happens("taken back"):
            around, self._around = self._around, [p for p in self._around if p.halves != tile]
            yield from self._reach(step.seat, trial.places[tile].centre, trial)
            yield from self._still()
            self._around = around
            yield from self._reach(step.seat, trial.places[tile].centre, before)
            yield from self._still(frames=STILL_FRAMES * self.rng.integers(2))

    def _shuffle(self, tile_set):
        """The tiles are turned over and stirred, with pauses in which some are still face up."""
        rng = self.rng
        self.disturbances["shuffle"] += 1
        self._around, self._standing = [], []
        self._chain = [p if rng.random() < 0.5 else p._replace(halves=None) for p in self._chain]
        yield from self._reach(0, 0j)
        yield from self._still()
        for face_up in (0.2, 0.04):
            self._chain = []
            for tile in tile_set[:28]:
                for spread in np.linspace(2, 8, 60):
                    centre = complex(*rng.uniform(-spread, spread, 2) * (1, 0.7))
                    place = Place(None, centre, cmath.rect(1, rng.uniform(0, 7)))
                    if not any(place.touches(other, 0) for other in self._chain):
                        self._chain.append(
                            place._replace(halves=tile if rng.random() < face_up else None)
                        )
                        break
            yield from self._reach(1, 0j)
            yield from self._still()
        self._chain = []
        yield from self._reach(2, 0j)
