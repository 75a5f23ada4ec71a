"""Databases with one bit changed. `python -m tests.store.bit_flips 1000` tries that many."""

import json
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from random import Random

from companion import Table
from companion.cli.main import execute
from tests.support.simulated_table import NAMES, simulate

QUESTIONS = ("status", "history", "stats", "sheet", "sheet 1", "export 2", "export 3")
REFUSALS = {"damaged-database", "newer-database"}


def played_home(home):
    """Enough entries for a tree of pages, a finished match, a correction and an undone entry."""
    with Table(home) as table:
        for game, players in (("pip-race", 3), ("partners", 4)):
            table.enter(f"new {game} {' '.join(NAMES[:players])}")
            for step in simulate(game, players, 1, max_hands=3):
                table.enter(step.line)
        table.enter("new pip-race José North --to 30 --set keyed=scores")
        for line in ("out José", "count 10", "out North", "count 7", "count --hand 1 North 40"):
            table.enter(line)
        table.enter("new pip-race North José --set keyed=scores")
        for line in (*["out North", "count 5"] * 3, "score José -5 late", "out José", "undo"):
            table.enter(line)
    return (home / "matches.db").read_bytes()


def ask(home, line):
    out = TextIOWrapper(BytesIO(), encoding="utf-8")
    with redirect_stdout(out):
        execute(["--home", str(home), "--json", *line.split()])
    out.flush()
    answer = json.loads(out.buffer.getvalue())
    # Damage may hide which match is current, which is no score.
    for match in answer.get("matches", []):
        del match["current"]
    return answer


def flips(whole, count, seed):
    """Seven in ten hit bytes in use, one the header or the schema, one a page's pointers."""
    rng = Random(seed)
    used = [at for at in range(len(whole)) if any(whole[max(at - 2, 0) : at + 3])]
    first_page = [at for at in used if at < 4096]
    pointers = [at for at in used if at % 4096 < 24]
    for _ in range(count):
        places = rng.choice([used] * 7 + [first_page, pointers, range(len(whole))])
        yield rng.choice(places), 1 << rng.randrange(8)


def try_flips(home, count, seed=0):
    """How many databases answered every question as before, and how many refused some."""
    whole = played_home(home)
    right = {line: ask(home, line) for line in QUESTIONS}
    assert all(answer["ok"] for answer in right.values())
    outcomes = Counter()
    for at, bit in flips(whole, count, seed):
        (home / "matches.db").write_bytes(whole[:at] + bytes([whole[at] ^ bit]) + whole[at + 1 :])
        refused = 0
        for line in QUESTIONS:
            answer = ask(home, line)
            if answer != right[line]:
                assert answer.get("error", {}).get("code") in REFUSALS, (at, bit, line, answer)
                refused += 1
        outcomes[{0: "same", len(QUESTIONS): "all refused"}.get(refused, "some refused")] += 1
    return outcomes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(dict(try_flips(Path(folder), *map(int, sys.argv[1:]))))
