"""The device's memory, and its cost when idle. Each is measured in a process of its own."""

import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from scripts.benchmark.figures import Figure, memory_mib

IDLE_SECONDS = 20
LIMIT_MIB = 55
WARM_UP, PRESSES = 4_000, 10_000
# The allocator moves by a few pages even when nothing is kept.
NOISE_MIB = 0.5


def idle(home: str, board_name: str) -> dict[str, float]:
    """The real `domino device`, with its threads, left alone."""
    from companion.cli.main import execute
    from hardware.boards import load_board
    from tests.support.bus import recorded_bus
    from tests.support.pins import mock_pins

    found: dict[str, float] = {}

    def watch() -> None:
        time.sleep(3)
        bus.reset_counts()
        cpu = time.process_time()
        time.sleep(IDLE_SECONDS)
        found.update(cpu=100 * (time.process_time() - cpu) / IDLE_SECONDS, bytes=bus.bytes)
        found.update(lit=bus.lit, peak=memory_mib("VmHWM"))
        os.kill(os.getpid(), signal.SIGTERM)

    from companion import Table

    with Table(home) as table:
        table.enter("new pip-race Ada Ben")
        table.enter("Ada: 6-6")
    board = load_board(board_name, None)
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    with mock_pins(board), recorded_bus(board) as bus:
        threading.Thread(target=watch).start()
        assert execute(["--home", home, "device", "--board", board_name]) == 0
    assert found["lit"]
    return found


def growth(home: str, language: str) -> dict[str, float]:
    from companion.language import use_language
    from tests.support.device import device_on_bench
    from tests.support.simulated_table import simulate
    from tests.support.thumbs import key_step

    use_language(language)
    sizes: list[tuple[int, float, int]] = []
    with device_on_bench(Path(home)) as bench:
        for seed in count():
            bench.table.enter("new pip-race North East South")
            bench.wait(0.2)
            for step in simulate("pip-race", 3, seed):
                key_step(bench, step)
            # The first presses fill the caches of glyphs and statements.
            if bench.presses >= WARM_UP and (not sizes or bench.presses - sizes[0][0] >= PRESSES):
                gc.collect()
                sizes.append((bench.presses, memory_mib("VmRSS"), sys.getallocatedblocks()))
            if len(sizes) == 2:
                break
    presses, grew, blocks = (after - before for before, after in zip(*sizes, strict=True))
    return {"presses": presses, "grew": grew, "blocks": blocks, "peak": memory_mib("VmHWM")}


def in_a_process(*words: str) -> Any:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", __name__, words[0], home, *words[1:]]
        return json.loads(subprocess.check_output(command))


def figures() -> Iterator[Figure]:
    for board in ("adafruit-bonnet", "keypad"):
        found = in_a_process("idle", board)
        yield Figure(f"Idle, `{board}`: share of a core", found["cpu"], 2, "%")
        yield Figure(f"Idle, `{board}`: bus traffic", found["bytes"], 0, "bytes")
    grown = in_a_process("growth", "en")
    peak = max(found["peak"], grown["peak"])
    yield Figure("The device's peak memory", peak, LIMIT_MIB, "MiB", "with the mocks in it")
    yield Figure("The same in Spanish", in_a_process("growth", "es")["peak"], LIMIT_MIB, "MiB")
    yield Figure(
        "Its growth",
        grown["grew"],
        NOISE_MIB,
        "MiB",
        f"over {grown['presses']:,} presses; {grown['blocks']:+} live blocks",
    )


if __name__ == "__main__":
    print(json.dumps({"idle": idle, "growth": growth}[sys.argv[1]](*sys.argv[2:])))
