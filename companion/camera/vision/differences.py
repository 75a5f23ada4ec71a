"""What differs between two pictures from one place, whatever the light and the sensor did."""

import cv2
import numpy as np

from companion.camera.vision.geometry import Array

# Pictures are compared at about this size, where a tile is still a dozen pixels wide.
COMPARED_SIDE = 640
# Out of 255, in any one colour.
LEAST_DIFFERENCE = 20
LEAST_MATCHES = 25


def shrunk(pixels: Array, side: int = COMPARED_SIDE) -> Array:
    """A whole fraction of the size, which OpenCV averages far more quickly than any other."""
    times = max(round(max(pixels.shape[:2]) / side), 1)
    height, width = (max(each // times, 1) for each in pixels.shape[:2])
    whole = pixels[: height * times, : width * times]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA))


def warp_between(earlier: Array, later: Array) -> Array:
    """How the view has moved, if that can be told: even a tripod moves when it is touched."""
    greys = [cv2.cvtColor(shrunk(each, 1000), cv2.COLOR_RGB2GRAY) for each in (earlier, later)]
    corners = cv2.goodFeaturesToTrack(greys[0], 600, 0.01, 12)
    if corners is None or len(corners) < LEAST_MATCHES:
        return np.eye(3)
    # Following a corner takes it to be as bright in both.
    greys[0] = cv2.convertScaleAbs(greys[0], alpha=greys[1].mean() / max(greys[0].mean(), 1))
    moved, followed, _ = cv2.calcOpticalFlowPyrLK(*greys, corners, None, maxLevel=4)
    times = later.shape[1] / greys[1].shape[1]
    pairs = [(each[followed > 0] + 0.5) * times - 0.5 for each in (corners, moved)]
    if len(pairs[0]) < LEAST_MATCHES:
        return np.eye(3)
    warp, agree = cv2.findHomography(*pairs, cv2.RANSAC, times)
    if warp is None or agree.sum() < max(LEAST_MATCHES, len(corners) / 3):
        return np.eye(3)
    return np.asarray(warp)


def relit(before: Array, after: Array) -> Array:
    """`before` with the exposure and the tint that most of `after` has."""
    few = np.s_[4::8, 4::8] if min(before.shape[:2]) > 32 else np.s_[:]
    gains = np.median((after[few] + 4.0) / (before[few] + 4.0), axis=(0, 1))
    levels = np.minimum(np.arange(256)[:, None, None] * gains + 0.5, 255).astype(np.uint8)
    return np.asarray(cv2.LUT(before, levels))


def differing(before: Array, after: Array) -> Array:
    """1 where either has a colour that the other has nowhere within a pixel."""
    before, near = relit(before, after), np.ones((3, 3), np.uint8)
    beyond = np.zeros_like(after)
    for one, other in ((before, after), (after, before)):
        beyond = cv2.max(beyond, cv2.subtract(one, cv2.dilate(other, near)))
        beyond = cv2.max(beyond, cv2.subtract(cv2.erode(other, near), one))
    alike = cv2.inRange(beyond, (0, 0, 0), (LEAST_DIFFERENCE,) * 3)
    return np.asarray(alike == 0, np.uint8)


class Changes:
    """Where two pictures that were `shrunk` differ. Places are in the pixels of `size`."""

    def __init__(self, before: Array, after: Array, size: Array) -> None:
        self._mask = differing(before, after)
        self._cell = size / self._mask.shape[::-1]

    @property
    def share(self) -> float:
        return float(self._mask.mean())

    def share_of(self, outline: Array) -> float:
        inside = cells_of(outline / self._cell, self._mask.shape)
        return float(self._mask[inside].mean()) if inside.any() else 0

    def largest_patch(self, outside: list[Array], within: Array | None = None) -> float:
        """In square pixels, of what has changed outside some outlines, and within a mask."""
        mask = self._mask.copy()
        if within is not None:
            mask &= cv2.resize(within, mask.shape[::-1], interpolation=cv2.INTER_NEAREST)
        for outline in outside:
            mask[cells_of(outline / self._cell, mask.shape)] = 0
        areas = cv2.connectedComponentsWithStats(mask)[2][1:, cv2.CC_STAT_AREA]
        return float(areas.max(initial=0) * self._cell.prod())

    def boxes(self, also: list[Array]) -> list[Array]:
        """The corners of a box round each patch that changed, and round each outline."""
        mask = self._mask.copy()
        for outline in also:
            mask[cells_of(outline / self._cell, mask.shape)] = 1
        # A pale tile on a pale table differs only in its pips and edges.
        _, labels, facts, _ = cv2.connectedComponentsWithStats(
            cv2.dilate(mask, np.ones((9, 9), np.uint8))
        )
        changed = np.bincount(labels[mask > 0], minlength=len(facts))
        return [
            np.array([(left, top), (left + across, top + down)]) * self._cell
            for (left, top, across, down, _), cells in zip(facts[1:], changed[1:], strict=True)
            if cells >= 5
        ]


def cells_of(outline: Array, shape: tuple[int, ...]) -> Array:
    inside = np.zeros(shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, np.round((outline - 0.5) * 16).astype(np.int32), 1, shift=4)
    return inside > 0
