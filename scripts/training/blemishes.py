"""Spoils one straightened half. A hidden pip leaves a good likeness of a lower number, so the
network needs many more such halves than whole scenes give, and shadows to tell them from.
"""

import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import HALF_SIZE, Array, Seen
from scripts.training import paint
from scripts.training.paint import colour, pick, spread

# In tiles' widths from the half's middle: each pixel, and the pixels of the nine places for pips.
_Y, _X = (np.mgrid[: HALF_SIZE[1], : HALF_SIZE[0]].astype(np.float32) - 23.5) / 36
_SITES = np.ix_([14, 24, 34], [14, 24, 34])


def marred(rng: Generator, pixels: Array, answers: set[int]) -> tuple[Array, set[int]]:
    """The half under a shadow, a fingertip or glare, and what it may now be classed as."""
    canvas = pixels.astype(np.float32)
    cos, sin = paint.any_heading(rng).tolist()
    x, y = rng.normal(0, pick(rng, [0.15, 0.35]), 2).tolist()
    ahead, aside = (_X - x) * cos + (_Y - y) * sin, (_Y - y) * cos - (_X - x) * sin
    kind = rng.random()
    if kind < 0.35:
        shadow = np.clip(ahead / spread(rng, 0.03, 0.4) + 0.5, 0, 1)
        canvas *= paint.rgb(1 - shadow * rng.uniform(0.25, 0.7))
    elif kind < 0.72:
        hidden = _fingertip(rng, canvas, ahead, aside)[_SITES].max()
        answers = _with_fault(answers, Seen.COVERED, hidden > 0.05, hidden > 0.9)
    else:
        lost = _spot(rng, canvas, ahead, aside)[_SITES].max()
        answers = _with_fault(answers, Seen.GLARE, lost > 0.5, lost > 0.88)
    return np.clip(canvas, 0, 255).astype(np.uint8), answers


def _with_fault(answers: set[int], fault: Seen, may: bool, must: bool) -> set[int]:
    return {fault} if must else answers | {fault} if may else answers


def _fingertip(rng: Generator, canvas: Array, ahead: Array, aside: Array) -> Array:
    radius, length = rng.uniform(0.18, 0.48), pick(rng, [rng.uniform(0, 0.6), 3])
    far = np.hypot(ahead - np.clip(ahead, 0, length), aside) / radius
    hidden: Array = np.clip((1 - far) * radius / spread(rng, 0.03, 0.1) + 0.5, 0, 1)
    skin = colour(rng, (0, 0.1), (0.18, 0.65), (0.35, 1)) if rng.random() < 0.85 else colour(rng)
    roundness = 1 - np.minimum(far, 1) ** 2 * pick(rng, [0, 0.5, 0.5]) * rng.random()
    paint.blend(canvas, paint.flat(canvas.shape, skin) * paint.rgb(roundness), hidden)
    return hidden


def _spot(rng: Generator, canvas: Array, ahead: Array, aside: Array) -> Array:
    far = (ahead**2 + (aside * rng.uniform(1, 1.5)) ** 2) / spread(rng, 0.22, 1) ** 2
    glow: Array = np.exp(-np.minimum(far ** pick(rng, [1, 1, 2]), 30)) * rng.uniform(0.5, 1.6)
    if rng.random() < 0.5:
        canvas += paint.rgb(glow * 220)
        return glow * 1.1
    paint.blend(canvas, np.full(3, rng.uniform(240, 260)), np.minimum(glow, 1))
    return glow
