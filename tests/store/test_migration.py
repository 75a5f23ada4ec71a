"""Homes of format 1: whole, awkward, damaged, read-only, and killed half-way."""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from companion import Table, Tile
from companion.core.model import entries as e
from companion.core.model.chain import End
from companion.store.format_1 import read_entry
from tests.store.damage import code, replace_bytes, sql
from tests.store.test_released_formats import holds

RELEASE = Path(__file__).parents[1] / "released" / "format-1"
THEN = json.loads((RELEASE / "answers.json").read_text())
STRIDE = 700


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(RELEASE / "home", home)


def tables(home):
    return {name for (name,) in sql(home, "SELECT name FROM sqlite_master")}


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("P10: flip 4-6 on 6 --force", e.Play((4, 6), 6, None, 9, True, True)),
        ("6-4 up", e.Play((6, 4), direction=2)),
        ("P1: draw all", e.Draw(None, 0)),
        ("miss 5-1 --force", e.Miss(Tile(5, 1), force=True)),
        ("glimpse P2", e.Glimpse(1)),
        ("count", e.Count()),
        ("count --hand 2 P1 5-1 0-0", e.Count(0, tiles=(Tile(5, 1), Tile(0, 0)), hand=2)),
        ("count --total 0 --force", e.Count(total=0, force=True)),
        ("claim paso-corrido P2", e.Claim("paso-corrido", 1)),
        ("fix ends 6-6 4 opener P2 turn P1", e.Fix((End(6, True), End(4)), 0, opener=1)),
        (
            "fix unplayed 1-1 played 2-1 P1 tiles P1 3 discards P2 0",
            e.Fix((), None, ((0, 3),), ((Tile(2, 1), 0),), (Tile(1, 1),), ((1, 0),)),
        ),
        # The release wrote these, and could not read them back.
        ('score P1 -5 "-- misdeal"', e.Score(0, -5, "-- misdeal")),
        ("score P1 +5 --force", e.Score(0, 5, "--force")),
        ("score P1 +5 --by", e.Score(0, 5, "--by")),
        ('score P1 +5 "--by=P2"', e.Score(0, 5, "--by=P2")),
        ('score P1 +5 "--"', e.Score(0, 5, "--")),
        ('score P1 +5 "\u2014by"', e.Score(0, 5, "\u2014by")),
        (r'score P1 +5 "--\\ \"a\""', e.Score(0, 5, '--\\ "a"')),
        ("score P1 +12345678", e.Score(0, 12345678)),
        ("fix ends 6", e.Fix((End(6),))),
    ],
)
def test_a_line_of_format_1(line, entry):
    assert repr(read_entry(line, 10)) == repr(entry)


@pytest.mark.parametrize("line", ["", "P3: pass", "P1: redeal", "6-4 lefd", "64", "fix end 6"])
def test_any_other_line_is_damage(line):
    with pytest.raises(ValueError):
        read_entry(line, 2)


def test_a_home_that_a_reason_broke_opens_again(home, domino):
    ((position,),) = sql(home, "SELECT position FROM matches WHERE id = 7")
    sql(home, "DELETE FROM entries WHERE match_id = 7 AND position > ?", position)
    line = 'score P1 -5 "-- misdeal"'
    sql(home, "INSERT INTO entries VALUES (7, ?, ?, NULL)", position + 1, line)
    sql(home, "UPDATE matches SET position = position + 1 WHERE id = 7")
    assert domino("--json status").json["players"][0]["score"] == 32
    assert "-- misdeal" in domino("export").out
    assert sql(home, "PRAGMA user_version") == [(3,)]
    assert not any(name.startswith("format_1") for name in tables(home))


def test_old_standings_and_summaries_are_not_believed(home, domino):
    sql(home, "UPDATE entries SET standing = replace(standing, '\"scores\": [', '\"scores\": [1')")
    sql(home, "UPDATE matches SET scores = '[1]', over = 1")
    sql(home, "UPDATE seats SET hands_won = 99")
    for line in ("status", "history", "stats"):
        assert holds(domino(f"--json {line}").json, THEN[line])


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET line = 'x' WHERE match_id = 3 AND position = 2",
        "UPDATE entries SET line = CAST(x'ff' AS TEXT) WHERE match_id = 3 AND position = 2",
        "UPDATE entries SET line = '9-9' WHERE match_id = 3 AND position = 2",
        "DELETE FROM entries WHERE match_id = 3 AND position = 2",
        "UPDATE matches SET rules = rules || 'x' WHERE id = 3",
        "UPDATE matches SET rules = replace(rules, 'fives', 'fivet') WHERE id = 3",
        "UPDATE matches SET names = '[]' WHERE id = 3",
        "DELETE FROM matches WHERE id = 3",
    ],
)
def test_a_damaged_match_neither_blocks_the_rest_nor_is_lost(home, domino, keyed, statement):
    sql(home, statement)
    lines = "SELECT position, hex(line) FROM {}entries WHERE match_id = 3"
    before = sql(home, lines.format(""))
    assert code(domino("--json sheet 3")) == "damaged-database"
    assert domino("--json history").json["damaged"] == [3]
    for line in ("sheet 2", "sheet 4", "status", "redo"):
        assert holds(domino(f"--json {line}").json, THEN[line])
    keyed("new draw Ada Ben", "Ada: 6-6")
    assert sql(home, lines.format("format_1_")) == before


def test_damage_to_an_undone_entry_costs_only_the_redo(home, domino):
    undone = "match_id = 7 AND position > (SELECT position FROM matches WHERE id = 7)"
    sql(home, f"UPDATE entries SET line = 'x' WHERE {undone}")
    assert holds(domino("--json status").json, THEN["status"])
    assert code(domino("--json redo")) == "nothing-to-redo"
    assert "format_1_entries" in tables(home)


def test_an_old_file_with_a_damaged_page_is_read_and_left_alone(home, domino):
    ((page,),) = sql(home, "SELECT rootpage FROM sqlite_master WHERE name = 'seats'")
    replace_bytes(home, (home / "matches.db").read_bytes()[(page - 1) * 4096 :][:4096], b"x" * 4096)
    before = (home / "matches.db").read_bytes()
    assert holds(domino("--json stats").json, THEN["stats"])
    assert code(domino("--json redo")) == "damaged-database"
    assert (home / "matches.db").read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="it changes the effective user")
def test_a_read_only_old_home_can_be_read(domino):
    lines = ("status", "history", "stats", "sheet 1", "export", "redo")
    # Everything is imported by these, while the source can still be read.
    migrated = [domino(f"--json {line}").json for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(RELEASE / "home" / "matches.db", folder)
        Path(folder, "matches.db").chmod(0o444)
        Path(folder).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)
        try:
            *answers, refused = [domino(f"--home {folder} --json {line}") for line in lines]
        finally:
            os.seteuid(user)
        assert sql(Path(folder), "PRAGMA user_version") == [(1,)]
    assert [answer.json for answer in answers] == migrated[:-1]
    assert code(refused) == "not-saved"


def migrate_and_die(home, steps):
    """In a child, which stops dead after that many of SQLite's steps. True if it got through."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 0
    connect = sqlite3.connect

    def doomed(*words, **options):
        connection, done = connect(*words, **options), count(1)
        connection.set_progress_handler(lambda: next(done) >= steps and os._exit(9), 1)
        return connection

    try:
        sqlite3.connect = doomed
        Table(home).version()
    finally:
        os._exit(0)


def everything(home):
    """Opening the file rolls back whatever was left half done."""
    with closing(sqlite3.connect(home / "matches.db")) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.slow
def test_killed_at_any_point_it_loses_nothing(home):
    old, before = (home / "matches.db").read_bytes(), everything(home)
    half_done = 0
    for steps in count(1, STRIDE):
        if migrate_and_die(home, steps):
            break
        half_done += (home / "matches.db-journal").exists()
        if everything(home) != before:
            break
    assert half_done >= 20
    after_the_kills = everything(home)
    (home / "matches.db").write_bytes(old)
    with Table(home) as table:
        table.version()
    assert after_the_kills == everything(home) != before


def test_a_backup_does_not_convert_it(home, keyed, tmp_path):
    keyed(f"backup {tmp_path / 'old.zip'}")
    shutil.unpack_archive(tmp_path / "old.zip", tmp_path / "restored")
    for folder in (home, tmp_path / "restored"):
        assert sql(folder, "PRAGMA user_version") == [(1,)]
