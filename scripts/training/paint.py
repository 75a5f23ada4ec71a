"""Random colours, textures and brushes. A canvas is RGB in float32, from 0 to 255."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import Array

T = TypeVar("T")


def pick(rng: Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def spread(rng: Generator, least: float, most: float) -> float:
    """A size that is as likely to be doubled as halved."""
    return float(least * (most / least) ** rng.random())


def heading(angle: float | Array) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def any_heading(rng: Generator) -> Array:
    return heading(rng.uniform(0, 2 * np.pi))


def colour(
    rng: Generator,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0, 1),
    value: tuple[float, float] = (0.05, 1),
) -> Array:
    hsv = rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value)
    return np.array(colorsys.hsv_to_rgb(*hsv), np.float32) * 255


def clouds(rng: Generator, shape: Sequence[int], across: float, down: float = 0) -> Array:
    """Smooth noise of about unit strength, with features of the given size in pixels."""
    height, width = shape[:2]
    cells = int(height / max(down or across, 1)) + 2, int(width / max(across, 1)) + 2
    noise = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC))


def rgb(plane: Array) -> Array:
    """One plane three times, which is far quicker to compute with than broadcasting."""
    return np.asarray(cv2.cvtColor(plane, cv2.COLOR_GRAY2RGB))


def flat(shape: Sequence[int], paint: Array) -> Array:
    row = np.tile(paint.astype(np.float32), (1, shape[1], 1))
    return row.repeat(shape[0], axis=0)


def blend(canvas: Array, paint: Array, opacity: Array) -> None:
    """Lay a colour, or a picture of the same size, over the canvas."""
    layer = flat(canvas.shape, paint) if paint.ndim == 1 else paint
    canvas += (layer - canvas) * rgb(opacity.astype(np.float32, copy=False))


def stencil(shape: Sequence[int], outlines: Sequence[Array], softness: float = 0) -> Array:
    """1 inside any of the outlines and 0 outside, with smooth edges."""
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        points = np.round((outline.reshape(-1, 2) - 0.5) * 16).astype(np.int32)
        cv2.fillPoly(mask, [points], 255, cv2.LINE_AA, shift=4)
    smooth = mask.astype(np.float32) / 255
    if softness > 1.5:
        # Two box filters look like a Gaussian, and cost the same at any size.
        box = (int(softness * 1.2) * 2 + 1,) * 2
        return np.asarray(cv2.blur(cv2.blur(smooth, box), box))
    return np.asarray(cv2.GaussianBlur(smooth, (0, 0), softness)) if softness else smooth


def hull(*outlines: Array) -> Array:
    return np.asarray(cv2.convexHull(np.concatenate(outlines).astype(np.float32))[:, 0])


def oval(centre: Array, radii: Array | tuple[float, float], angle: float = 0) -> Array:
    round_it = heading(np.linspace(0, 2 * np.pi, 24, endpoint=False)).T
    axes = np.array([heading(angle) * radii[0], heading(angle + np.pi / 2) * radii[1]])
    return np.asarray(centre + round_it @ axes)


def lettering(rng: Generator, shape: Sequence[int], at: Array, height: float, most: int) -> Array:
    """A stencil of up to `most` letters and digits, round a point."""
    signs = "ABCDEFGHKMNOOPQRSTUWXaabdeegmnoopsu0023456889"
    text = "".join(pick(rng, signs) for _ in range(rng.integers(1, most + 1)))
    font, scale = int(rng.integers(5)), height / 22
    weight = max(1, round(height * rng.uniform(0.05, 0.2)))
    (length, _), _ = cv2.getTextSize(text, font, scale, weight)
    mask = np.zeros(shape[:2], np.uint8)
    start = int(at[0] - length / 2), int(at[1] + height / 2)
    cv2.putText(mask, text, start, font, scale, 255, weight, cv2.LINE_AA)
    turn = cv2.getRotationMatrix2D(at.tolist(), pick(rng, [0, 90, rng.uniform(0, 360)]), 1)
    return np.asarray(cv2.warpAffine(mask, turn, mask.shape[::-1]), np.float32) / 255
