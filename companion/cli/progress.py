"""A line of progress on a terminal, for work that turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.language import tr

QUIET_SECONDS = 0.3


@contextmanager
def progress_line(
    doing: str, clock: Callable[[], float] = time.monotonic
) -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    shown, due = "", clock() + QUIET_SECONDS

    def report(done: int, total: int) -> None:
        nonlocal shown, due
        if clock() >= due:
            shown = tr("{doing}: {percent}%", doing=doing, percent=100 * done // max(total, 1))
            due = clock() + QUIET_SECONDS / 3
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
