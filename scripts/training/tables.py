"""What tiles lie on and among, with much that looks a little like a tile or a pip."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import Array, corners_of
from scripts.training import paint
from scripts.training.paint import clouds, colour, pick, spread


def table(rng: Generator, shape: tuple[int, int], width: float, bare: bool = False) -> Array:
    """A table for tiles that are `width` pixels wide."""
    base = pick(
        rng,
        [
            colour(rng, (0.03, 0.12), (0.25, 0.8), (0.2, 0.9)),
            colour(rng, saturation=(0, 0.15), value=(0.75, 1)),
            colour(rng, saturation=(0, 0.5), value=(0.03, 0.35)),
            colour(rng, saturation=(0, 0.3)),
            colour(rng),
        ],
    )
    burnt_out = not bare and rng.random() < 0.05
    canvas = paint.flat(shape, np.full(3, 300) if burnt_out else base)
    texture = pick(rng, [_grain, _grain, _mottle, _mottle, _weave])(rng, shape, width)
    canvas *= paint.rgb(1 + texture * spread(rng, 0.01, 0.06 if bare else 0.25))
    if bare:
        return canvas
    if rng.random() < 0.35:
        pick(rng, [_grid, _dots, _flowers, _flowers, _sheen, _reflection, _stitches, _box])(
            rng, canvas, width
        )
    for _ in range(pick(rng, [0, 0, 1, 2, 4, 7])):
        _thing(rng, canvas, width)
    return canvas


def jumble(rng: Generator, shape: tuple[int, int], width: float) -> Array:
    """A crowded table, where anything but a tile may be."""
    canvas = table(rng, shape, width)
    pick(rng, [_flowers, _sheen, _reflection, _stitches, _box])(rng, canvas, width)
    for _ in range(rng.integers(7)):
        pick(rng, [_thing, _thing, _thing, _box, _stitches])(rng, canvas, width)
    return canvas


def _grain(rng: Generator, shape: tuple[int, int], width: float) -> Array:
    side = int(max(shape) * 1.42) + 2
    grain = clouds(rng, (side, side), width * spread(rng, 1, 6), width * spread(rng, 0.03, 0.3))
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), 1)
    turn[:, 2] -= (side - np.array(shape[::-1])) / 2
    return np.asarray(cv2.warpAffine(grain, turn, shape[::-1]) + clouds(rng, shape, width * 2))


def _mottle(rng: Generator, shape: tuple[int, int], width: float) -> Array:
    fine = clouds(rng, shape, width * spread(rng, 0.03, 0.4))
    return np.asarray(fine + clouds(rng, shape, width * spread(rng, 0.5, 4)) * rng.random())


def _waves(rng: Generator, shape: tuple[int, ...], period: float) -> tuple[Array, Array]:
    """Two ramps at right angles, which go up by one in each period."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    cos, sin = paint.heading(pick(rng, [0, rng.uniform(0, 3)]) + rng.normal(0, 0.03)) / period
    ramps = x * cos + y * sin + rng.random(), y * cos - x * sin + rng.random()
    return ramps[0].astype(np.float32), ramps[1].astype(np.float32)


def _weave(rng: Generator, shape: tuple[int, int], width: float) -> Array:
    u, v = _waves(rng, shape, width * spread(rng, 0.08, 0.5) / 6.28)
    u += clouds(rng, shape, width) * 2 * rng.random()
    return np.asarray(np.sin(u) * (np.sin(v) + rng.random()) * 2 + clouds(rng, shape, 2) / 2)


def _grid(rng: Generator, canvas: Array, width: float) -> None:
    period = width * pick(rng, [rng.uniform(0.9, 1.3), spread(rng, 0.3, 3)])
    u, v = _waves(rng, canvas.shape, period)
    share = pick(rng, [0.5, spread(rng, 0.02, 0.15), spread(rng, 0.02, 0.15)])
    ink, opacity = colour(rng), rng.uniform(0.3, 1)
    for ramp in (u, v / pick(rng, [1, 1, 1, 4])):
        line = np.clip((share / 2 - np.abs(ramp - np.round(ramp))) * period + 0.5, 0, 1)
        paint.blend(canvas, ink, line * opacity)


def _dots(rng: Generator, canvas: Array, width: float) -> None:
    period = width * spread(rng, 0.2, 1.5)
    u, v = _waves(rng, canvas.shape, period)
    far = np.hypot(u - np.round(u), v - np.round(v))
    paint.blend(canvas, colour(rng), np.clip((rng.uniform(0.1, 0.35) - far) * period + 0.5, 0, 1))


def _flowers(rng: Generator, canvas: Array, width: float) -> None:
    for _ in range(rng.integers(2, 6)):
        size = width * spread(rng, 0.1, 1)
        if rng.random() < 0.5:
            petals = np.clip((clouds(rng, canvas.shape, size) - rng.uniform(0.3, 1.3)) * 6, 0, 1)
        else:
            places = rng.random((rng.integers(3, 25), 2)) * canvas.shape[1::-1]
            ovals = [paint.oval(at, size * rng.uniform(0.3, 1, 2), at[0]) for at in places]
            petals = paint.stencil(canvas.shape, ovals)
        paint.blend(canvas, colour(rng), petals)


def _sheen(rng: Generator, canvas: Array, width: float) -> None:
    """The lamp's reflection in varnish or leather."""
    patches = np.clip(_grain(rng, canvas.shape[:2], width * 5) / 2 - 0.2, 0, 1)
    sparkle = 1 + clouds(rng, canvas.shape, spread(rng, 1, 5)) * rng.uniform(0, 0.6)
    canvas += paint.rgb(patches * sparkle * rng.uniform(30, 200))


def _reflection(rng: Generator, canvas: Array, width: float) -> None:
    """The room, out of focus in a polished table, with some dust."""
    room = clouds(rng, canvas.shape, width * spread(rng, 0.5, 2.5), width * spread(rng, 0.5, 2.5))
    paint.blend(
        canvas, colour(rng, saturation=(0, 0.6)), np.clip(room, 0, 1) * rng.uniform(0.1, 0.7)
    )
    places = rng.random((rng.integers(12), 2)) * canvas.shape[1::-1]
    dust = [paint.oval(at, width * rng.uniform(0.01, 0.05, 2)) for at in places]
    paint.blend(canvas, colour(rng, saturation=(0, 0.3)), paint.stencil(canvas.shape, dust) / 2)


def _stitches(rng: Generator, canvas: Array, width: float) -> None:
    """A seam: a crease with a lit lip, and a row of beads along it."""
    at, angle = rng.random(2) * canvas.shape[1::-1], rng.uniform(0, np.pi)
    crease = paint.oval(at, (width * 5, width * spread(rng, 0.02, 0.2)), angle)
    softness, aside = width * spread(rng, 0.01, 0.1), paint.heading(angle + np.pi / 2) * width
    canvas *= paint.rgb(1 - paint.stencil(canvas.shape, [crease], softness) * rng.random())
    lip = paint.stencil(canvas.shape, [crease + aside * rng.uniform(0.05, 0.5)], softness)
    canvas += paint.rgb(lip * rng.uniform(0, 120))
    step, radii = paint.heading(angle) * width * rng.uniform(0.15, 0.5), rng.uniform(0.02, 0.09, 2)
    beads = [paint.oval(at + aside / 6 + step * n, radii * width, angle) for n in range(-10, 10)]
    paint.blend(canvas, colour(rng), paint.stencil(canvas.shape, beads) * rng.random())


def _box(rng: Generator, canvas: Array, width: float) -> None:
    """A box, a phone or a score sheet: a frame, a panel and some lines of print."""
    at = rng.random(2) * canvas.shape[1::-1]
    ahead = paint.heading(pick(rng, [0, np.pi / 2, rng.uniform(0, 3)])) * width
    aside, long, short = np.array([ahead[1], -ahead[0]]), rng.uniform(3, 9), rng.uniform(1.4, 4)
    body = pick(rng, [colour(rng), colour(rng, (0.05, 0.15), (0, 0.6), (0.5, 1))])
    outer = corners_of(at, ahead * long, aside * short)
    shadow = paint.stencil(canvas.shape, [outer + rng.normal(0, width / 6, 2)], width / 12)
    canvas *= paint.rgb(1 - shadow * rng.uniform(0.1, 0.7))
    rim = rng.uniform(0.1, 0.5)
    for inset, shade in ((0, 1), (rim, rng.uniform(0.3, 1)), (rim + 0.08, rng.uniform(0.8, 1.1))):
        outline = corners_of(at, ahead * (long - inset), aside * (short - inset))
        inside = paint.stencil(canvas.shape, [outline])
        paint.blend(canvas, body * shade, inside)
    ink = colour(rng, value=pick(rng, [(0, 0.3), (0, 1)]))
    for _ in range(rng.integers(4)):
        place, height = at + aside * rng.uniform(-0.7, 0.7), width * spread(rng, 0.12, 0.6)
        paint.blend(canvas, ink, paint.lettering(rng, canvas.shape, place, height, 18) * inside)


def _thing(rng: Generator, canvas: Array, width: float) -> None:
    """A coin, a pencil, a box, a card or some writing."""
    at, ahead = rng.random(2) * canvas.shape[1::-1], paint.any_heading(rng)
    aside, kind = np.array([ahead[1], -ahead[0]]), rng.random()
    ink = colour(rng, saturation=pick(rng, [(0, 0.2), (0, 1)]))
    if kind < 0.25:
        paint.blend(
            canvas, ink, paint.lettering(rng, canvas.shape, at, width * spread(rng, 0.15, 1), 12)
        )
        return
    if kind < 0.5:
        radius = width * spread(rng, 0.06, 1.5)
        outline = paint.oval(at, (radius, radius * rng.uniform(0.7, 1)), rng.uniform(0, 3))
    elif kind < 0.72:
        long, short = width * spread(rng, 2, 12), width * spread(rng, 0.01, 0.4)
        outline = corners_of(at, ahead * long, aside * short)
    else:
        long, short = width * spread(rng, 3, 9), width * spread(rng, 1.8, 6)
        outline = corners_of(at, ahead * long, aside * short)
    shadow = paint.stencil(canvas.shape, [outline + rng.normal(0, width / 12, 2)], width / 20)
    canvas *= paint.rgb(1 - shadow * rng.uniform(0, 0.6))
    inside = paint.stencil(canvas.shape, [outline])
    paint.blend(canvas, ink, inside)
    if rng.random() < 0.5:
        words = paint.lettering(rng, canvas.shape, at, width * spread(rng, 0.15, 0.8), 9)
        paint.blend(canvas, colour(rng), words * inside)
