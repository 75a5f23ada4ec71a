"""A set's style, and the faces of its tiles. Lengths are in tiles' widths."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.camera.vision.geometry import Array
from scripts.training import paint
from scripts.training.paint import colour, pick

THREE, FOUR, FIVE = (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1), (-1, -0.5, 0, 0.5, 1)
LUMA = np.array([0.3, 0.59, 0.11])


def _pattern(rng: Generator, number: int) -> Array:
    """A number's pips from -1 to 1, as three rows along the tile. Makers differ above seven."""
    inner = pick(rng, [1, 1, 1, 0.67, 0.5, 0.4])
    reach = pick(rng, [1, 1, 0.7])
    side, middle = {
        0: ((), ()),
        1: ((), (0,)),
        2: ((1,), ()),
        3: ((1,), (0,)),
        4: ((-1, 1), ()),
        5: ((-1, 1), (0,)),
        6: (THREE, ()),
        7: (THREE, (0,)),
        8: (THREE, (-1, 1)) if rng.random() < 0.92 else (FOUR, ()),
        9: (THREE, THREE),
        10: (FOUR, (-inner, inner)),
        11: (FOUR, (-reach, 0, reach)),
        12: (FOUR, FOUR),
        13: pick(rng, [(FIVE, THREE), (FOUR, FIVE)]),
        14: (FIVE, FOUR),
        15: (FIVE, FIVE),
    }[number]
    pips = [(x, 1) for x in side] + [(-x, -1) for x in side] + [(x, 0) for x in middle]
    points = np.array(pips, float).reshape(-1, 2) * (1, pick(rng, [1, -1]))
    return np.asarray(points[:, ::-1] if rng.random() < 0.2 else points)


def _least_gap(pattern: Array) -> float:
    gaps = np.linalg.norm(pattern[:, None] - pattern, axis=2)
    return float(gaps[gaps > 0].min(initial=1.1))


def _ink(rng: Generator, face: Array, contrast: float) -> Array:
    """Any paint that stands out from the face, in colour and a little in lightness."""
    while True:
        ink = colour(rng, saturation=pick(rng, [(0, 0.3), (0.4, 1), (0.6, 1)]), value=(0.25, 1))
        if np.abs(ink - face).max() > contrast and abs((ink - face) @ LUMA) > contrast / 4:
            return ink


class Style:
    """One maker's set under one lamp. A `bold` one has no faint paint or hairline divider."""

    def __init__(self, rng: Generator, highest: int, pixels: int, bold: bool = False) -> None:
        self.pixels = pixels
        self._bold = bold
        self._choose_paints(rng, contrast=150 if bold else 65)
        self.length = rng.uniform(1.88, 2.12)
        self.rounding = rng.uniform(0.02, 0.2)
        self.reach = rng.uniform(0.26, 0.33) if highest > 6 else rng.uniform(0.21, 0.32)
        self.reach_along = min(self.reach * rng.uniform(0.92, 1.12), self.length / 4 - 0.17)
        self.outward = rng.uniform(-0.01, 0.035)
        self.radius = rng.uniform(0.06, 0.13)
        self.same_radius = highest > 9 and rng.random() < 0.4
        self.patterns = [_pattern(rng, number) for number in range(16)]
        self.hollow = pick(rng, [0, 1, 1]) * rng.uniform(0, 0.55)
        self.shine = pick(rng, [0, 1, 1]) * rng.uniform(0.2, 1)
        self.glints = [
            (paint.any_heading(rng) * rng.uniform(0, 0.65), rng.uniform(0.12, 0.42))
            for _ in range(rng.integers(1, 4))
        ]
        self.rim = pick(rng, [0, 0, 1]) * rng.uniform(-0.3, 0.6)
        self.lamp = paint.any_heading(rng)
        self._draw_blank(rng)
        self._draw_divider(rng)

    def _choose_paints(self, rng: Generator, contrast: float) -> None:
        kind = rng.random()
        dark, light = colour(rng, value=(0, 0.2)), colour(rng, (0, 1), (0, 0.1), (0.75, 1))
        if kind < 0.55:
            self.face = colour(rng, (0.07, 0.17), pick(rng, [(0, 0.12), (0, 0.4)]), (0.8, 1))
        elif kind < 0.72:
            self.face = colour(rng, saturation=(0, 0.4), value=(0.03, 0.25))
        elif kind < 0.78:
            self.face = colour(rng, (0.04, 0.12), (0.3, 0.7), (0.4, 0.9))
        else:
            self.face = colour(rng, saturation=(0.3, 1), value=(0.4, 1))
        lightness = self.face @ LUMA
        plain = dark if lightness > rng.uniform(90, 170) else light
        if rng.random() < (0.5 if kind < 0.55 else 0.2):
            self.inks = [_ink(rng, self.face, contrast) for _ in range(16)]
        else:
            plain = plain if rng.random() < 0.65 else _ink(rng, self.face, contrast)
            self.inks = [plain] * 16
        groove = self.face * rng.uniform(0.45, 0.75) + (45 if lightness < 70 else 0)
        self.line = plain if rng.random() < 0.8 or self._bold else groove
        self.side = self.face * rng.uniform(0.5, 1) if rng.random() < 0.88 else colour(rng)

    def _draw_blank(self, rng: Generator) -> None:
        size = self.pixels
        y, x = (np.mgrid[:size, : 2 * size].astype(np.float32) + 0.5) / size
        self.x, self.y = x - 1, y - 0.5
        beyond = np.abs(self.x) - 1 + self.rounding, np.abs(self.y) - 0.5 + self.rounding
        depth = (
            self.rounding - np.hypot(*np.maximum(beyond, 0)) - np.minimum(np.maximum(*beyond), 0)
        )
        self.opacity = np.clip(depth * size + 0.5, 0, 1)
        bevel = np.exp(-np.maximum(depth, 0) / rng.uniform(0.012, 0.05))
        lit = (self.x / 2 * self.lamp[0] + self.y * self.lamp[1]) * rng.uniform(0, 0.7)
        self.blank = paint.flat(x.shape, self.face)
        self.blank *= paint.rgb((1 + bevel * (lit - rng.uniform(0.05, 0.5))).astype(np.float32))
        if rng.random() < 0.4 or self.face.max() < 70:
            gleam = bevel * np.maximum(lit + 0.15, 0) * rng.uniform(40, 250)
            self.blank += paint.rgb(gleam.astype(np.float32))
        self.grain = pick(rng, [0.5, 2, 2, 7]) * rng.random()

    def _draw_divider(self, rng: Generator) -> None:
        thickness, reach = (
            paint.spread(rng, 0.022 if self._bold else 0.01, 0.055),
            rng.uniform(0.3, 0.5),
        )
        inside = np.minimum(thickness - np.abs(self.x), reach - np.abs(self.y))
        self.divided = self.blank.copy()
        paint.blend(self.divided, self.line, np.clip(inside * self.pixels + 0.6, 0, 1))
        if thickness > 0.03 and rng.random() < 0.5:
            gleam = (np.abs(self.x - thickness / 3) < 0.012) & (inside > 0)
            paint.blend(self.divided, np.full(3, 255), gleam * rng.uniform(0.1, 0.6))
        if rng.random() < 0.35:
            brass = colour(rng, (0.08, 0.15), (0, 0.8), (0.3, 0.95))
            self._dot(self.divided, np.zeros(2), self._stamp(rng.uniform(0.035, 0.09), brass))

    def _stamp(self, radius: float, ink: Array) -> tuple[Array, Array]:
        """One pip's colours and opacity."""
        radius *= self.pixels
        span = int(radius) + 1
        y, x = np.mgrid[-span : span + 1, -span : span + 1] / radius
        far = np.hypot(x, y)
        slope = self.hollow * (x * self.lamp[0] + y * self.lamp[1])
        shade = 1 + slope - self.rim * (far**2 - 0.4)
        colours = ink * shade[..., None] + 60 * np.maximum(slope, 0)[..., None]
        for (across, down), size in self.glints:
            glint = self.shine * np.exp(-((x - across) ** 2 + (y - down) ** 2) / size**2)
            colours += (255 - colours) * glint[..., None]
        opacity = np.clip((1 - far) * radius + 0.5, 0, 1)
        return colours.astype(np.float32), paint.rgb(opacity.astype(np.float32))

    def _dot(self, face: Array, at: Array, stamp: tuple[Array, Array]) -> None:
        colours, opacity = stamp
        size = len(opacity)
        corner = ((at + np.array([1, 0.5])) * self.pixels).astype(int) - size // 2
        x, y = np.minimum(np.maximum(corner, 0), (2 * self.pixels - size, self.pixels - size))
        patch = face[y : y + size, x : x + size]
        patch += (colours - patch) * opacity

    def draw(self, rng: Generator, halves: tuple[int, int] | None) -> tuple[Array, Array]:
        """A face in RGBA, or with no halves a back. Also its pips, from -1 to 1 along it."""
        face = (self.divided if halves else self.blank).copy()
        pips = [np.zeros((0, 2))]
        for end, number in zip((-1, 1), halves or (), strict=False):
            gap = _least_gap(self.patterns[12 if self.same_radius and number < 12 else number])
            radius = min(self.radius, 0.46 * gap * min(self.reach, self.reach_along))
            stamp = self._stamp(radius, self.inks[number])
            middle = np.array([end * (0.5 + self.outward), 0])
            pips.append(self.patterns[number] * (self.reach_along, self.reach) + middle)
            for pip in pips[-1]:
                self._dot(face, pip, stamp)
        if not halves:
            self._decorate_back(rng, face)
        elif rng.random() < 0.15:
            speck = rng.random(2) * (2 * self.pixels, self.pixels)
            size = self.pixels * rng.uniform((0.01, 0.003), (0.08, 0.012))
            dirt = paint.stencil(face.shape, [paint.oval(speck, size, rng.uniform(0, 3))])
            paint.blend(face, colour(rng), dirt * rng.uniform(0.1, 0.5))
        wear = paint.clouds(rng, face.shape, self.pixels / 2, self.pixels / rng.uniform(1, 12))
        face = face * rng.uniform(0.94, 1.04) + paint.rgb(wear * self.grain)
        return cv2.merge([face, self.opacity.astype(np.float32)]), np.concatenate(pips)

    def _decorate_back(self, rng: Generator, face: Array) -> None:
        middle, size = np.array([self.pixels, self.pixels / 2]), self.pixels
        ink = pick(rng, [self.inks[0], self.face * 0.75, colour(rng)])
        if rng.random() < 0.5:
            logo = paint.lettering(rng, face.shape, middle, size * rng.uniform(0.2, 0.6), 5)
            paint.blend(face, ink, logo)
        if rng.random() < 0.4:
            long, short = size * rng.uniform((0.25, 0.2), (0.8, 0.42))
            rings = [
                paint.oval(middle, (long * share, short * share)) for share in (1, rng.random())
            ]
            outer, inner = (paint.stencil(face.shape, [ring]) for ring in rings)
            paint.blend(face, ink, outer - inner)
