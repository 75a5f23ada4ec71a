"""What comes between tiles and a good photo: fingers, light, glare and the camera itself."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import Array
from scripts.training import paint
from scripts.training.paint import clouds, colour, pick, spread


def finger(rng: Generator, canvas: Array, tip: Array, width: float) -> Array:
    """Lay a finger, or now and then some other thing, over a point. Returns what it hides."""
    angle, radius = rng.uniform(0, 2 * np.pi), width * rng.uniform(0.22, 0.55)
    back = paint.heading(angle)
    skin = colour(rng, (0.0, 0.1), (0.2, 0.6), (0.35, 1)) if rng.random() < 0.85 else colour(rng)
    outline = paint.oval(tip, (radius * rng.uniform(1, 1.8), radius), angle)
    if rng.random() < 0.7:
        knuckle = tip + back * width * rng.uniform(1, 6)
        outline = paint.hull(outline, paint.oval(knuckle, (radius * 1.2, radius * 1.2)))
    if rng.random() < 0.6:
        shadow = paint.stencil(canvas.shape, [outline + rng.normal(0, width / 8, 2)], width / 10)
        canvas *= paint.rgb(1 - shadow * rng.uniform(0.1, 0.5))
    flesh = paint.flat(canvas.shape, skin)
    if rng.random() < 0.7:
        roundness = paint.stencil(canvas.shape, [outline], radius / 2)
        flesh *= paint.rgb(1 - (1 - roundness) * rng.random() + clouds(rng, canvas.shape, 5) / 50)
    if rng.random() < 0.5:
        nail = paint.oval(tip, (radius * 0.8, radius * 0.6), angle)
        varnish = skin * 0.7 + 75 if rng.random() < 0.8 else colour(rng)
        paint.blend(flesh, varnish, paint.stencil(canvas.shape, [nail]))
    hidden = paint.stencil(canvas.shape, [outline], width * spread(rng, 0.005, 0.05))
    paint.blend(canvas, flesh, hidden)
    return hidden


def light(rng: Generator, canvas: Array, width: float) -> None:
    """Uneven, tinted, dim or too bright, and perhaps with the photographer's shadow."""
    level = 1 + clouds(rng, canvas.shape, width * 6) * rng.uniform(0, 0.12)
    if rng.random() < 0.4:
        at = rng.uniform(0.2, 0.8, 2) * canvas.shape[1::-1]
        ahead, far = paint.any_heading(rng), width * spread(rng, 1, 12)
        aside = np.array([ahead[1], -ahead[0]]) * width * 12
        band = np.array(
            [at - aside, at + aside, at + aside + ahead * far, at - aside + ahead * far]
        )
        outline = band if rng.random() < 0.7 else paint.oval(at, (far, far / 2), at[0])
        shadow = paint.stencil(canvas.shape, [outline], width * spread(rng, 0.01, 0.25))
        level *= 1 - shadow * rng.uniform(0.25, 0.72)
    exposure = pick(rng, [rng.uniform(0.8, 1.12), rng.uniform(0.7, 1.05), spread(rng, 0.35, 1.2)])
    tint = np.exp(rng.normal(0, 0.03, 3) + np.array([1, 0, -1.3]) * rng.normal(0.02, 0.06))
    canvas *= paint.rgb(level) * paint.flat(canvas.shape, tint * exposure)


def glare(rng: Generator, canvas: Array, at: Array, width: float) -> Array:
    """A lamp's reflection. Returns how much of the contrast it takes at each point."""
    y, x = np.ogrid[: canvas.shape[0], : canvas.shape[1]]
    cos, sin = paint.any_heading(rng) / (width * spread(rng, 0.25, 1.6))
    x, y = x - at[0], y - at[1]
    far = (x * cos + y * sin) ** 2 + ((y * cos - x * sin) * pick(rng, [1, rng.uniform(1, 2)])) ** 2
    glow: Array = np.exp(-np.minimum(far ** pick(rng, [1, 1, 2, 4]), 30)).astype(np.float32)
    glow *= rng.uniform(0.4, 1.8)
    if rng.random() < 0.5:
        canvas += paint.rgb(glow * 220)
        return np.minimum(glow * 1.1, 1)
    glow = np.minimum(glow, 1)
    paint.blend(canvas, np.full(3, rng.uniform(240, 265)), glow)
    return glow


def shake(rng: Generator, canvas: Array, pixels: float) -> Array:
    """Smear over about so many pixels, by a moving camera or a missed focus."""
    if rng.random() < 0.35:
        return np.asarray(cv2.GaussianBlur(canvas, (0, 0), pixels / 3))
    side = int(pixels) // 2 * 2 + 3
    step, middle = paint.any_heading(rng) * pixels / 2, np.full(2, side / 2)
    path = paint.stencil((side, side), [np.array([middle - step, middle + step])])
    return np.asarray(cv2.filter2D(canvas, -1, path / path.sum()))


def develop(rng: Generator, canvas: Array) -> Array:
    """The sensor's noise and the phone's processing, ending in bytes."""
    if rng.random() < 0.3:
        sharpening = rng.uniform(0.2, 1)
        canvas = canvas + (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.2)) * sharpening
    noise = (rng.random(canvas.shape, np.float32) - 0.5) * spread(rng, 2, 28)
    pixels = np.clip(canvas + noise, 0, 255).astype(np.uint8)
    curve = (np.arange(256) / 255) ** spread(rng, 0.75, 1.4) * 255
    pixels = cv2.LUT(pixels, curve.astype(np.uint8))
    if rng.random() < 0.07:
        pixels = paint.rgb(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    if rng.random() < 0.4:
        _, packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.integers(35, 95)])
        pixels = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return np.asarray(pixels)
