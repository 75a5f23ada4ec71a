"""The two trained networks, run by OpenCV."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.camera.vision.geometry import (
    OUTSIDE,
    PIP_STRIDE,
    SHAPE,
    TILE_STRIDE,
    Array,
    as_input,
)

WEIGHTS = Path(__file__).parent / "weights"
# A network holds its input and its working memory, so only one thread may use it at a time.
_running = threading.Lock()


@cache
def _network(name: str) -> Any:
    # From bytes, since OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer((WEIGHTS / name).read_bytes(), np.uint8))


def _run(name: str, pictures: Array, outputs: list[str]) -> list[Array]:
    with _running:
        network = _network(name)
        network.setInput(np.ascontiguousarray(as_input(pictures)))
        return [np.array(output) for output in network.forward(outputs)]


def _chance(logits: Array) -> Array:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def find(pixels: Array) -> tuple[Array, Array]:
    """The map of pips and the maps of tiles, which may reach a little past the picture."""
    below, right = (-side % 16 for side in pixels.shape[:2])
    padded = cv2.copyMakeBorder(pixels, 0, below, 0, right, cv2.BORDER_CONSTANT, value=OUTSIDE)
    (pips,), (tiles,) = _run("finder.onnx", padded[None], ["pips", "tiles"])
    tiles[: SHAPE.start] = _chance(tiles[: SHAPE.start])
    finer, (rows, columns) = TILE_STRIDE // PIP_STRIDE, pips.shape[1:]
    pips = pips.reshape(finer, finer, rows, columns).transpose(2, 0, 3, 1)
    return _chance(pips.reshape(rows * finer, columns * finer)), tiles


def classify(halves: list[Array]) -> Array:
    """For each straightened half, the chance of each number and of each of `Seen`."""
    (logits,) = _run("halves.onnx", np.stack(halves), ["classes"])
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))
