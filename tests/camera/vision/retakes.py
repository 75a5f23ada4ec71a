"""Drawn pictures of a chain that is then spoiled, or seen from another place."""

import cv2
import numpy as np
from PIL import Image

from companion.core.tiles import Tile
from tests.camera.vision.scenes import saved
from tests.camera.vision.studio import Studio
from tests.camera.watch.tabletop import Tabletop


class Take:
    """A chain of these plays, with other tiles `around` it. One seed is one table and one set."""

    def __init__(self, *plays, seed=1, around=(), slid=0):
        self._studio, top = Studio(seed, size=(960, 640), width=34), Tabletop(*plays)
        top.slide(slid)
        self.places = top.snake.places
        self._studio.set([*self.places.values(), *around])
        self.pixels = self._studio.frame()

    def _outline(self, tile, margin):
        place = self.places[Tile.of(*map(int, tile.split("-")))]
        return self._studio.pixels_of(place.corners(margin)).astype(np.int32)

    def _paint(self, tile, margin, paint):
        inside = cv2.fillConvexPoly(
            np.zeros_like(self.pixels), self._outline(tile, margin), (1,) * 3
        )
        self.pixels = np.where(inside, paint, self.pixels).astype(np.uint8)
        return self

    def smear(self, tile):
        return self._paint(tile, 0, cv2.GaussianBlur(self.pixels, (0, 0), 5))

    def wipe(self, tile):
        """Leave it no bar, no pips and no seam, so that the finder outlines nothing."""
        inside = cv2.fillConvexPoly(np.zeros_like(self.pixels[..., 0]), self._outline(tile, 0), 1)
        return self._paint(tile, 0.06, np.median(self.pixels[inside > 0], axis=0))

    def cover(self, tile):
        return self._paint(tile, 0.12, (200, 30, 160))

    def move(self, degrees=0, by=(0, 0), zoom=1):
        """The camera's move. `by` is in tiles' widths."""
        size = self._studio.size
        warp = cv2.getRotationMatrix2D((size / 2).tolist(), degrees, zoom)
        warp[:, 2] += np.multiply(by, self._studio.width)
        bare = np.median(self.pixels, axis=(0, 1)).tolist()
        self.pixels = cv2.warpAffine(self.pixels, warp, size.tolist(), borderValue=bare)
        return self

    def jpeg(self):
        return saved(Image.fromarray(self.pixels), "JPEG", quality=90)
