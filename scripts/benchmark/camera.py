"""Reading a 12-megapixel photo in a running process, against Pillow merely decoding it."""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from companion.core.tiles import Tile, tile_set
from scripts.benchmark.figures import Figure, memory_mib

SIZE = (4000, 3000)
HANDS = (7, 25)
PHONES_QUALITY = 95
ROUNDS = 15
LIMIT_TIMES, LIMIT_MIB = 5, 250


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(file: str) -> None:
    """Run in a process of its own, so that the memory is the reader's alone."""
    from PIL import Image

    from companion.camera.vision.picture import open_picture
    from companion.camera.vision.reader import read_tiles

    photo = Path(file).read_bytes()

    def read() -> list[Tile]:
        return [each.tile for each in read_tiles(open_picture(photo)).tiles]

    for _ in range(3):
        tiles = sorted(read())
    peak = memory_mib("VmHWM")
    pairs = [
        (seconds_of(read), seconds_of(lambda: Image.open(io.BytesIO(photo)).load()))
        for _ in range(ROUNDS)
    ]
    print(json.dumps([tiles, peak, *map(median, zip(*pairs, strict=True))]))


def figures() -> Iterator[Figure]:
    from tests.camera.vision.scenes import Shot, saved

    for count in HANDS:
        hand = sorted(tile_set(12))[-3::-3][:count]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "hand.jpg"
            photo = saved(Shot(hand, size=SIZE).image(), "JPEG", quality=PHONES_QUALITY)
            megabytes = file.write_bytes(photo) / 1e6
            answer = subprocess.check_output([sys.executable, "-m", __name__, file])
        tiles, peak, reading, decoding = json.loads(answer)
        if list(map(tuple, tiles)) != sorted(hand):
            raise SystemExit(f"The photo of {count} tiles was misread.")
        what = f"Reading {count} tiles in 12 megapixels, against decoding them"
        detail = f"{reading * 1000:.0f} ms against {decoding * 1000:.0f}; {megabytes:.1f} MB"
        yield Figure(what, reading / decoding, LIMIT_TIMES, "times", detail)
        yield Figure(f"Peak memory reading {count} tiles", peak, LIMIT_MIB, "MiB")


if __name__ == "__main__":
    measure(sys.argv[1])
