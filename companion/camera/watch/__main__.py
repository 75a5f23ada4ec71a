"""The device's camera, in a process of its own: `python -m companion.camera.watch HOME [LANGUAGE]`.

It prints one line of JSON, with its `port` or the `trouble` that stops it, and watches until its
standard input is closed.
"""

import json
import os
import signal
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.camera.photos import check_installed
from companion.errors import Refusal
from companion.keeper.keeper import Keeper
from companion.keeper.table import Table
from companion.language import ENGLISH, use_language

_NICENESS = 10


def main(home: Path, language: str = ENGLISH) -> int:
    use_language(language)
    if hasattr(os, "nice"):
        # The buttons come first, and then the phones.
        os.nice(_NICENESS)
    try:
        check_installed()
        with suppress(KeyboardInterrupt), Table(home) as table:
            _watch(Keeper(table))
    except Refusal as refusal:
        print(json.dumps({"trouble": refusal.reason}), flush=True)
        return 1
    return 0


def _watch(keeper: Keeper) -> None:
    from companion.camera.live import Camera
    from companion.camera.watch.post import Post

    camera = Camera()

    def stop_with_the_device() -> None:
        os.read(sys.stdin.fileno(), 1)
        camera.stop()

    # Leaving in good order also ends the program that a Pi's camera is read through.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=stop_with_the_device, daemon=True).start()
    with Post(keeper) as post, closing(camera.frames()) as frames:
        print(json.dumps({"port": post.news and post.news.port}), flush=True)
        for _ in post.watch(frames):
            pass


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:3]))
