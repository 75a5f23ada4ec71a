"""Matches in which an entry could cost more, the longer they grow."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from companion import Table, import_record, read_record, state_data
from scripts.benchmark.figures import Figure

SIZES = (100, 1000)
ROUNDS = 5


def corrected(hands: int) -> Iterator[str]:
    yield "new pip-race Ada Ben --to 1000000 --set keyed=scores"
    for hand in range(1, hands + 1):
        yield from ("out Ada", "count 10")
        if hand % 5 == 0:
            yield f"count --hand {hand - 3} Ben 12"


def redealt(times: int) -> Iterator[str]:
    yield "new pip-race Ada Ben --to 1000000"
    yield from ["score Ada +1", "redeal"] * times


def six_love(hands: int) -> Iterator[str]:
    """Sides win by turns, so the match never ends."""
    yield "new jamaican Us Them"
    for hand in range(1, hands + 1):
        yield f"won {('Us', 'Them')[hand % 2]}"
        if hand % 10 == 0:
            yield f"won {('Them', 'Us')[hand // 10 % 2]} --hand {hand - 5}"


def tally_after_a_seat(size: int) -> Iterator[str]:
    """Of 130 rows, and of 1,300."""
    yield from ("new tally Ada Ben", "round 1 2", "seat Ben Cy")
    for row in range(2, size * 13 // 10 + 1):
        yield "round 1 2"
        if row % 10 == 0:
            yield f"round 3 4 --hand {row // 10}"


CASES: dict[str, Callable[[int], Iterator[str]]] = {
    "a `count --hand` every fifth hand": corrected,
    "`score` then `redeal`": redealt,
    "six love, corrected every tenth hand": six_love,
    "a `tally` after a `seat`, corrected every tenth row": tally_after_a_seat,
}


def seconds(home: Path, text: str) -> dict[str, float]:
    """In this process, since a command's start would hide the smaller size."""
    shutil.rmtree(home, ignore_errors=True)
    with Table(home) as table:
        table.enter("new draw Cy Di")
        started = time.perf_counter()
        import_record(table, read_record(text))
    imported = time.perf_counter()
    with Table(home) as table:
        state_data(table.state())
    return {"import": imported - started, "status": time.perf_counter() - imported}


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for case, lines in CASES.items():
            small, large = (list(lines(size)) for size in SIZES)
            rounds = [
                [seconds(Path(folder, "home"), "\n".join(each)) for each in (small, large)]
                for _ in range(ROUNDS)
            ]
            for command in ("status", "import"):
                few, many = (1000 * min(each[n][command] for each in rounds) for n in (0, 1))
                yield Figure(
                    f"`{command}` with {case}: time an entry, at ten times the size",
                    (many / len(large)) / (few / len(small)),
                    1.5,
                    "times",
                    f"{len(large) - 1:,} entries in {many:.0f} ms, {len(small) - 1} in {few:.0f}",
                )
