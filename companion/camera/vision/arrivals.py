"""When a tile came, by the glances between two looks. This orders tiles that are read together."""

import cv2
import numpy as np

from companion.camera.vision.geometry import Array
from companion.camera.vision.stillness import Glance

# Summed over the colours, and as a share of the most that a place has differed by.
MOST_UNLIKE, MOST_SHARE = 30, 0.25


class Arrivals:
    def __init__(self, glances: list[Glance], size: Array) -> None:
        self._glances, self._scale = glances, glances[-1].pixels.shape[1::-1] / size

    def of(self, corners: Array) -> tuple[int, int]:
        """When a place first looked as it does now, and when it had last looked as it did."""
        outline, moments = corners * self._scale, [each.moment for each in self._glances]
        left, top, across, down = cv2.boundingRect(np.maximum(outline, 0).astype(np.float32))
        places = [each.pixels[top : top + down, left : left + across] for each in self._glances]
        inside = np.zeros(places[0].shape[:2], np.uint8)
        if not inside.size:
            return moments[-1], 0
        cv2.fillConvexPoly(inside, np.round(outline - (left, top) - 0.5).astype(np.int32), 1)

        def moments_like(sought: Array) -> list[int]:
            unlike = [sum(cv2.mean(cv2.absdiff(place, sought), inside)) for place in places]
            near = min(max(unlike) * MOST_SHARE, MOST_UNLIKE)
            return [moment for moment, gap in zip(moments, unlike, strict=True) if gap <= near]

        since = moments_like(places[-1])[0]
        return since, max((each for each in moments_like(places[0]) if each < since), default=0)
