"""Killed writers, crowds of them, and homes that cannot be used."""

import json
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion import Table
from tests.support.processes import run_domino, start_domino

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX limits and users")


@pytest.mark.slow
def test_killed_at_random_it_keeps_each_entry_that_it_answered(home, keyed, tmp_path):
    keyed("new draw Ada Ben")
    lines = tmp_path / "lines.txt"
    lines.write_text("score Ada +1\n" * 5000)
    rng, saved = Random(7), 0
    for _ in range(12):
        with start_domino("--json", "run", str(lines)) as writer:
            answers = [writer.stdout.readline() for _ in range(rng.randint(1, 6))]
            time.sleep(rng.uniform(0, 0.01))
            writer.kill()
            answers += writer.stdout.readlines()
        answered = [json.loads(line) for line in answers if line.endswith(b"\n")]
        last = answered[-1]["players"][0]["score"]
        assert last == saved + len(answered)
        with Table(home) as table:
            saved = table.state().scores["Ada"]
        assert saved in (last, last + 1)
    with closing(sqlite3.connect(home / "matches.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.slow
def test_eighteen_processes_draw_fourteen_tiles(keyed):
    keyed("new draw Ada Ben", "Ada: 6-6")
    drawers = [start_domino("--json", "draw") for _ in range(18)]
    answers = [json.loads(drawer.communicate()[0]) for drawer in drawers]
    assert sorted(answer["boneyard"] for answer in answers if answer["ok"]) == list(range(14))
    assert [a["error"]["code"] for a in answers if not a["ok"]] == ["cannot-draw"] * 4


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return spoil


def overwrite(start, data):
    def spoil(path):
        whole = path.read_bytes()
        path.write_bytes(whole[:start] + data + whole[start + len(data) :])

    return spoil


SPOILT = {
    "text": (lambda path: path.write_text("Shopping: eggs"), "damaged-database"),
    "one byte": (lambda path: path.write_text("x"), "damaged-database"),
    "header": (overwrite(0, b"\xff" * 32), "damaged-database"),
    "a page": (overwrite(3 * 4096, b"\xff" * 4096), "damaged-database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged-database"),
    "another program's": (sql("PRAGMA application_id = 7"), "damaged-database"),
    "newer": (sql("PRAGMA user_version = 99"), "newer-database"),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_database_that_cannot_be_trusted_is_left_alone(home, keyed, domino, fault):
    keyed("new draw Ada Ben", "Ada: 6-6")
    spoil, code = SPOILT[fault]
    spoil(home / "matches.db")
    before = (home / "matches.db").read_bytes()
    for line in ("6-1", "new block Cy Di", "undo"):
        answer = domino(f"--json {line}")
        assert (answer.status, answer.json["error"]["code"]) == (1, code)
        assert "matches.db" in answer.json["error"]["message"]
    assert (home / "matches.db").read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    ["DELETE FROM entries", "UPDATE entries SET entry = 'x'", "UPDATE matches SET setup = '['"],
)
def test_spoilt_rows_are_reported_and_other_matches_can_start(home, keyed, domino, statement):
    keyed("new draw Ada Ben", "Ada: 6-6")
    sql(statement)(home / "matches.db")
    assert domino("--json status").json["error"]["code"] == "damaged-database"
    keyed("new block Cy Di", "Cy: 6-6")


@posix_only
def test_a_full_disk_changes_nothing(keyed, domino):
    import resource

    keyed("new draw Ada Ben", "Ada: 6-6")
    refused = run_domino(
        "6-1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)), text=True
    )
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Not saved: the disk is full" in refused.stderr
    assert domino("--json status").json["ends"] == [6, 6]


@pytest.mark.skipif(sys.platform != "linux", reason="it changes the effective user")
def test_a_read_only_home_can_be_read_and_says_why_it_saves_nothing(domino):
    with tempfile.TemporaryDirectory() as home:
        for line in ("new draw Ada Ben", "Ada: 6-6", "status", "--json status"):
            domino(f"--home {home} {line}")
        Path(home, "matches.db").chmod(0o444)
        Path(home).chmod(0o555)
        user = os.geteuid()
        # Root may write anywhere, so it stands in as somebody else.
        os.seteuid(user or 65534)
        try:
            refused, status = domino(f"--home {home} 6-1"), domino(f"--home {home} --json status")
        finally:
            os.seteuid(user)
    assert (refused.status, status.json["ends"]) == (1, [6, 6])
    assert "read-only" in refused.err
    assert "--home" in refused.err


def test_a_home_that_is_a_file(home, domino):
    home.write_text("")
    answer = domino("new draw Ada Ben")
    assert answer.status == 1
    assert "not a folder" in answer.err.replace("\n", " ")
