"""Batches for the two networks, cut afresh from the drawn scenes at every step."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision import geometry
from companion.camera.vision.geometry import (
    CENTRE,
    FACE,
    PIP_STRIDE,
    SHAPE,
    TILE_STRIDE,
    Array,
    Seen,
)
from scripts.training.blemishes import marred
from scripts.training.paint import heading, pick
from scripts.training.scenes import SIDE, Drawn, Scene

CROP = 128
FOUND_WIDTHS = (18, 76)


def _recoloured(rng: Generator, pixels: Array) -> Array:
    """With its channels swapped now and then, but never so often that skin has no colour."""
    return pixels[..., rng.permutation(3)] if rng.random() < 0.25 else pixels


def _bumps(points: Array, stride: int, sigma: float) -> Array:
    cells = (np.arange(CROP // stride) + 0.5) * stride
    across, down = np.exp(-((cells - points.T[..., None]) ** 2) / (2 * sigma**2))
    return np.asarray(np.minimum(down.T @ across, 1))


def finder_example(rng: Generator, scene: Scene) -> tuple[Array, Array, Array]:
    """A crop, turned or mirrored, with its map of pips and its maps of tiles."""
    left, top = rng.integers(SIDE - CROP + 1, size=2)
    turn = (np.eye(2) * rng.choice([-1, 1], 2))[rng.permutation(2)]
    shift = CROP / 2 - turn @ (np.array([left, top]) + CROP / 2)
    warp = np.column_stack([turn, shift + turn @ (0.5, 0.5) - 0.5])
    pixels, faces = (
        cv2.warpAffine(each, warp, (CROP, CROP), flags=cv2.INTER_NEAREST)
        for each in (scene.pixels, scene.faces)
    )
    cells = CROP // TILE_STRIDE
    maps = np.zeros((SHAPE.stop, cells, cells), np.float32)
    maps[FACE] = cv2.resize(faces, (cells, cells), interpolation=cv2.INTER_AREA) / 255
    middles = (np.mgrid[:cells, :cells][::-1] + 0.5) * TILE_STRIDE
    width: float = geometry.USUAL_WIDTH
    for tile in scene.tiles:
        corners = tile.corners @ turn.T + shift
        centre, width = corners.mean(0), geometry.width_of(corners)
        if tile.showing < 0.4 or not FOUND_WIDTHS[0] < width < FOUND_WIDTHS[1]:
            continue
        bump = _bumps(centre[None], TILE_STRIDE, max(3.5, width / 8))
        near = bump > np.maximum(maps[CENTRE], 0.1)
        offsets = (centre[:, None] - middles[:, near]) / TILE_STRIDE / 2
        maps[SHAPE][:2, near] = offsets
        maps[SHAPE][2:, near] = np.array(geometry.shape_of(corners))[:, None]
        maps[CENTRE] = np.maximum(maps[CENTRE], bump)
    # A patch of a huge tile's face is only a plain colour, and so is many a table.
    maps[FACE] *= width < FOUND_WIDTHS[1]
    pips = _bumps(scene.pips @ turn.T + shift, PIP_STRIDE, max(1.4, width / 22))
    return _recoloured(rng, pixels), pips[None].astype(np.float32), maps


def readable_halves(scenes: list[Scene]) -> list[tuple[Scene, Drawn, int]]:
    """The halves of a size that the reader meets, less those that run off the scene."""
    return [
        (scene, tile, half)
        for scene in scenes
        for tile in scene.tiles
        if 20 < geometry.width_of(tile.corners) < 70 and tile.showing > 0.25
        for half in (0, 1)
        if np.abs(tile.corners[2 * half : 2 * half + 2] - SIDE / 2).max() < SIDE / 2 + 6
    ]


def half_example(rng: Generator, scene: Scene, tile: Drawn, half: int) -> tuple[Array, Array]:
    """A half placed about as well as the finder places it, or something that is no half."""
    corners = geometry.turned(tile.corners) if half else tile.corners
    answers = tile.answers[half]
    if rng.random() < 0.12:
        corners, answers = _misplaced(rng, scene, corners), {Seen.NO_TILE}
    along, across = geometry.axes(corners)
    error = rng.normal(0, pick(rng, [0.015, 0.03, 0.045]), (3, 2)) @ np.array([along / 2, across])
    corners = geometry.corners_of(
        corners.mean(0) + error[0], along + error[1] * 2, across + error[2]
    )
    pixels = geometry.first_half(
        scene.pixels, corners[[1, 0, 3, 2]] if rng.random() < 0.5 else corners
    )
    if max(answers) < Seen.NO_TILE and rng.random() < 0.4:
        pixels, answers = marred(rng, pixels, answers)
    wanted = np.zeros(geometry.CLASSES, np.float32)
    wanted[list(answers)] = 1
    return _recoloured(rng, pixels), wanted


def stray_example(rng: Generator, empty: Scene) -> tuple[Array, Array]:
    """The busiest of a few places on a table with no tiles."""
    places = [geometry.corners_of(*_anywhere(rng, rng.uniform(28, 56))) for _ in range(3)]
    crops = [geometry.first_half(empty.pixels, place) for place in places]
    busiest = max(crops, key=lambda crop: cv2.meanStdDev(crop)[1].sum())
    return busiest, np.eye(geometry.CLASSES, dtype=np.float32)[Seen.NO_TILE]


def _anywhere(rng: Generator, width: float) -> tuple[Array, Array, Array]:
    angle, centre = rng.uniform(0, 2 * np.pi), rng.uniform(0.25, 0.75, 2) * SIDE
    return centre, heading(angle) * 2 * width, heading(angle - np.pi / 2) * width


def _misplaced(rng: Generator, scene: Scene, corners: Array) -> Array:
    """Across two tiles, half off one, at the wrong size, or anywhere at all."""
    centre, (along, across) = corners.mean(0), geometry.axes(corners)
    width, side = geometry.width_of(corners), pick(rng, [-1, 1])
    while True:
        scale = pick(rng, [rng.uniform(0.4, 0.6), rng.uniform(1.6, 2.2)])
        wrong = geometry.corners_of(
            *pick(
                rng,
                [
                    (centre + along * side * rng.uniform(0.25, 0.55), along, across),
                    (centre + across * side * rng.uniform(0.4, 0.6), along, across),
                    (centre - along / 4 + across * side / 2, across * 2 * side, -along / 2 * side),
                    (centre, along * scale, across * scale),
                    _anywhere(rng, width),
                ],
            )
        )
        if all(
            np.abs(wrong - way).max() > width / 3
            for tile in scene.tiles
            for way in (tile.corners, geometry.turned(tile.corners))
        ):
            return wrong
