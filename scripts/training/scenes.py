"""Whole drawn scenes, with the truth about them."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import OUTSIDE, Array, Seen, axes, corners_of, width_of
from scripts.training import hindrances, layouts, paint
from scripts.training.faces import Style
from scripts.training.paint import pick, spread
from scripts.training.tables import jumble, table

SIDE = 176
# Where a pip could be on a first half, as shares of the tile's length and width from its centre.
SITES = np.array([(-0.25 + x * 0.135, y * 0.27) for x in (-1, 0, 1) for y in (-1, 0, 1)])


@dataclass
class Drawn:
    corners: Array
    halves: tuple[int, int] | None
    pips: Array
    # For each half, the classes that would be a right answer.
    answers: list[set[int]] = field(default_factory=list)
    # The share of its face that can be seen.
    showing: float = 1


@dataclass
class Scene:
    pixels: Array
    tiles: list[Drawn]
    # The pips that can be seen, and where faces can.
    pips: Array
    faces: Array


def view(rng: Generator, width: float, centre: Array, slant: float, near: float = 0.15) -> Array:
    """A camera, as the homography from the table. The more `near`, the more perspective."""
    turn = pick(rng, [rng.uniform(0, 360), rng.integers(4) * 90 + rng.normal(0, 3)])
    tilt = pick(rng, [rng.uniform(0, 360), rng.integers(4) * 90])
    squash = np.sqrt(1 - slant)
    first, second = (cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] for angle in (turn, tilt))
    camera = np.eye(3)
    camera[:2, :2] = width * second @ np.diag([1 / squash, squash]) @ second.T @ first
    camera[2, :2] = second[:, 1] @ first * slant * rng.uniform(-near, near)
    camera[:2] += np.outer(centre, camera[2])
    return camera


def through(camera: Array, points: Array) -> Array:
    moved = np.column_stack([points, np.ones(len(points))]) @ camera.T
    return np.asarray(moved[:, :2] / moved[:, 2:], np.float32)


def lay(
    rng: Generator,
    canvas: Array,
    style: Style,
    places: list[Array],
    numbers: list[tuple[int, int] | None],
) -> tuple[list[Drawn], Array]:
    """Draw tiles at their corners, with shadows and sides. Also returns where their faces are."""
    width = width_of(places[0])
    depth = paint.any_heading(rng) * width * pick(rng, [0.05, 0.15, 0.35]) * rng.random()
    cast = depth + paint.any_heading(rng) * width * spread(rng, 0.03, 0.5)
    cut = style.rounding * 0.6
    octagon = np.array(
        [
            (x * (0.5 - a / 2), y * (0.5 - b))
            for x in (-1, 1)
            for y in (-1, 1)
            for a, b in ((cut, 0.02), (0.02, cut))
        ]
    )
    outlines = [place.mean(0) + octagon @ np.array(axes(place)) for place in places]
    shadows = [paint.hull(each, each + depth, each + cast) for each in outlines]
    shadow = paint.stencil(canvas.shape, shadows, width * spread(rng, 0.02, 0.15))
    canvas *= paint.rgb(1 - shadow * rng.uniform(0.1, 0.75))
    sides = paint.stencil(canvas.shape, [paint.hull(each, each + depth) for each in outlines])
    paint.blend(canvas, style.side, sides)

    faces, tiles = np.zeros(canvas.shape[:2], np.float32), []
    upright = np.array([(-1, 0.5), (-1, -0.5), (1, -0.5), (1, 0.5)], np.float32)
    in_sprite = (upright + np.array([1, 0.5], np.float32)) * style.pixels - 0.5
    for place, halves in zip(places, numbers, strict=True):
        start = np.maximum(place.min(0).astype(int) - 1, 0)
        end = np.minimum(place.max(0).astype(int) + 2, canvas.shape[1::-1])
        if (end - start).min() < 2:
            continue
        sprite, pips = style.draw(rng, halves)
        warp = cv2.getPerspectiveTransform(in_sprite, (place - start - 0.5).astype(np.float32))
        sprite[..., :3] *= sprite[..., 3:]
        sprite = cv2.warpPerspective(sprite, warp, (end - start).tolist())
        box = np.s_[start[1] : end[1], start[0] : end[0]]
        canvas[box] = canvas[box] * (1 - sprite[..., 3:]) + sprite[..., :3]
        faces[box] += sprite[..., 3]
        pips = through(cv2.getPerspectiveTransform(upright, place), pips)
        tiles.append(Drawn(place, halves, pips))
    return tiles, np.minimum(faces, 1)


def training_scene(rng: Generator) -> Scene:
    # A few are far too small or large, since the reader looks at every scale.
    width = spread(rng, 27, 58) if rng.random() < 0.9 else spread(rng, 12, 120)
    highest = pick(rng, [6, 6, 6, 6, 9, 12, 12, 12, 12, 12, 12, 15])
    style = Style(rng, highest, int(np.clip(width * 1.35, 32, 128)))
    empty = rng.random() < 0.17
    canvas = (jumble if empty or rng.random() < 0.08 else table)(rng, (SIDE, SIDE), width)
    hidden, glare = np.zeros((2, SIDE, SIDE), np.float32)
    tiles: list[Drawn] = []
    faces = hidden.copy()
    backs = pick(rng, [0] * 22 + [0.3, 0.8])

    def any_halves() -> tuple[int, int] | None:
        first, second = rng.integers(highest + 1, size=2) * (rng.random(2) > 0.04)
        return None if rng.random() < backs else (int(first), int(second))

    if not empty:
        slant = pick(rng, [0.05, 0.3, 0.4]) * rng.random()
        count = pick(rng, [1, 2, 3, 4, 5, 6, 8, 10])
        near = 0.6 if count == 1 else 0.15
        camera = view(rng, width, rng.uniform(0.35, 0.65, 2) * SIDE, slant, near)
        arrange = pick(rng, [layouts.rows, layouts.rows, layouts.scattered, layouts.chain])
        places = [through(camera, each) for each in arrange(rng, count, style.length)]
        tiles, faces = lay(rng, canvas, style, places, [any_halves() for _ in places])

    def on_a_tile() -> Array:
        if not tiles:
            return rng.random(2) * SIDE
        corners = pick(rng, tiles).corners
        return np.asarray(corners.mean(0) + rng.uniform(-0.6, 0.6, 2) @ np.array(axes(corners)))

    below, beneath = list(tiles), hidden.copy()
    if tiles and rng.random() < 0.06:
        place = layouts.laid(np.zeros(2), rng.uniform(0, 7), style.length) * width * 1.04
        top, beneath = lay(
            rng, canvas, style, [(place + on_a_tile()).astype(np.float32)], [any_halves()]
        )
        tiles, faces = tiles + top, np.maximum(faces, beneath)
    for _ in range(pick(rng, [0] * 7 + [1, 2])):
        hidden = np.maximum(hidden, hindrances.finger(rng, canvas, on_a_tile(), width))
    hindrances.light(rng, canvas, width)
    if rng.random() < 0.16:
        glare = hindrances.glare(rng, canvas, on_a_tile(), width)
    smear = rng.uniform(0.1, 0.45) if rng.random() < 0.12 else rng.uniform(0, 0.11)
    if smear > 0.04:
        canvas = hindrances.shake(rng, canvas, smear * width)
    pixels = hindrances.develop(rng, canvas)
    if rng.random() < 0.2:
        _frame(rng, pixels, hidden, tiles)

    pips = [np.zeros((0, 2), np.float32)]
    for tile in tiles:
        cover = np.maximum(hidden, beneath) if any(tile is each for each in below) else hidden
        _judge(tile, cover, glare, smear)
        pips.append(tile.pips[(_at(cover, tile.pips) < 0.5) & (_at(glare, tile.pips) < 0.92)])
    faces *= (1 - hidden) * (glare < 0.99)
    return Scene(pixels, tiles, np.concatenate(pips), (faces * 255).astype(np.uint8))


def _frame(rng: Generator, pixels: Array, hidden: Array, tiles: list[Drawn]) -> None:
    """Bring the picture's edges in, sometimes hard against a tile."""
    start, end = rng.uniform(-60, 70, 2), SIDE - rng.uniform(-60, 70, 2)
    if tiles and rng.random() < 0.5:
        corners = pick(rng, tiles).corners
        margins = rng.uniform(-0.12, 0.3, (2, 2)) * width_of(corners)
        start, end = corners.min(0) - margins[0], corners.max(0) + margins[1]
    (left, top), (right, bottom) = np.clip([start, end], 0, SIDE).astype(int)
    for beyond in (np.s_[:top], np.s_[bottom:], np.s_[:, :left], np.s_[:, right:]):
        pixels[beyond], hidden[beyond] = OUTSIDE, 1


def _at(plane: Array, points: Array) -> Array:
    """The plane's values at points, and 1 outside it."""
    x, y = np.floor(points).astype(int).T
    inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
    return np.where(inside, plane[y * inside, x * inside], 1)


def _judge(tile: Drawn, cover: Array, glare: Array, smear: float) -> None:
    """A half must be refused where a pip could be hidden, and may be where it is hard to see."""
    centre, (along, across) = tile.corners.mean(0), axes(tile.corners)
    nudges = corners_of(np.zeros(2), along * 0.05, across * 0.1)
    showing = []
    for end, number in zip((1, -1), tile.halves or (Seen.BACK, Seen.BACK), strict=True):
        sites = centre + SITES @ np.array([along * end, across])
        round_sites = (sites[:, None] + nudges).reshape(-1, 2)
        covered = _at(cover, round_sites).reshape(-1, 4).mean(1)
        faults = [
            (Seen.COVERED, covered.max(), 0.2, 0.8),
            (Seen.GLARE, (_at(glare, sites) * (covered < 0.8)).max(), 0.55, 0.9),
            (Seen.BLUR, smear, 0.2, 0.33),
        ]
        answers = {int(fault) for fault, amount, may, _ in faults if amount > may}
        if all(amount < must for _, amount, _, must in faults):
            answers.add(min(number, Seen.MORE) if tile.halves else number)
        if covered.mean() > 0.9:
            answers.add(Seen.NO_TILE)
        tile.answers.append(answers)
        showing.append(1 - covered.mean())
    tile.showing = float(np.mean(showing))
