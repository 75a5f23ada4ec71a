"""Whether the table is worth reading yet. This runs on every frame, so it is all very cheap."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from companion.camera.vision.differences import differing, shrunk
from companion.camera.vision.geometry import Array
from companion.camera.vision.joins import runs_of
from companion.camera.vision.table_view import TableView

GLANCE_SIDE = 320
# Frames in a row without movement, and the most that are kept between two looks.
STILL_FRAMES, GLANCES_KEPT = 2, 50
# Light may drift too slowly to be movement.
LOOK_ANYWAY_FRAMES = 25
DARKEST = 40
# In tiles' widths round the chain. Players who fidget farther off hold nothing up.
CHAINS_REACH = 2


class Glance(NamedTuple):
    """A frame, very small, and its number."""

    moment: int
    pixels: Array


class Stillness:
    def __init__(self) -> None:
        self._glances: deque[Glance] = deque(maxlen=GLANCES_KEPT)
        self._movements: deque[Array] = deque(maxlen=STILL_FRAMES)
        self._moment = self._looked_at = 0
        self._has_moved = True
        self._near_chain: Array | None = None
        self.is_dark = False

    def take(self, pixels: Array) -> None:
        self._moment += 1
        small = shrunk(pixels, GLANCE_SIDE)
        self.is_dark = bool(small.max() < DARKEST)
        if self.is_dark or (self._glances and self._glances[-1].pixels.shape != small.shape):
            self._glances.clear()
            self._movements.clear()
            self._near_chain, self._has_moved = None, True
        if self.is_dark:
            return
        if self._glances:
            moved = differing(self._glances[-1].pixels, small)
            # A lone cell is the sensor's noise.
            moved = cv2.morphologyEx(moved, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
            self._movements.append(moved)
            self._has_moved |= bool(moved.any())
        self._glances.append(Glance(self._moment, small))

    @property
    def busy(self) -> Array:
        return np.asarray(np.maximum.reduce(self._movements))

    @property
    def is_worth_a_look(self) -> bool:
        if len(self._movements) < STILL_FRAMES:
            return False
        if not self._has_moved and self._moment - self._looked_at < LOOK_ANYWAY_FRAMES:
            return False
        busy = self.busy
        if self._near_chain is None:
            down, across = (side // 4 for side in busy.shape)
            return not busy[down : 3 * down, across : 3 * across].any()
        return not (busy & self._near_chain).any()

    def looking(self) -> list[Glance]:
        """The glances since the last look, for one that is about to be taken."""
        glances = list(self._glances)
        self._glances = deque(glances[-1:], GLANCES_KEPT)
        self._looked_at = self._moment
        self._has_moved = any(each.any() for each in self._movements)
        return glances

    def attend_to(self, view: TableView) -> None:
        chain = next(iter(runs_of(view.tiles)), None)
        if chain is None or len(chain) < 2:
            self._near_chain = None
            return
        down, across, _ = self._glances[-1].pixels.shape
        self._near_chain, scale = np.zeros((down, across), np.uint8), across / view.size.real
        for lying in chain.tiles.values():
            at, reach = lying.centre * scale, abs(lying.across) * scale * (CHAINS_REACH + 0.5)
            cv2.circle(self._near_chain, (round(at.real), round(at.imag)), round(reach), 1, -1)
