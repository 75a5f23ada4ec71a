"""Damage is mended from the entries, or reported for the match that has it."""

import pytest

from companion import Table, stats
from tests.store.bit_flips import try_flips
from tests.store.damage import code, replace_bytes, sql

QUESTIONS = ("status", "sheet", "history", "stats", "sheet 1")


@pytest.fixture
def answers(keyed, domino):
    keyed("new pip-race Cy Di --to 5", "blocked", "count 1 9")
    keyed("new pip-race Ada Ben", "blocked", "count 4 9", "out Ben", "count 3", "redeal")
    return lambda: [domino(f"--json {line}").json for line in QUESTIONS]


@pytest.mark.slow
def test_one_changed_bit_never_shows_as_a_score(home):
    outcomes = try_flips(home, 60)
    assert outcomes["same"] and outcomes["some refused"]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE checkpoints SET standing = replace(standing, '\"scores\":[5', '\"scores\":[7')",
        "UPDATE checkpoints SET position = position - 1",
        "DELETE FROM checkpoints",
        "DROP TABLE checkpoints",
        "UPDATE summaries SET outcome = replace(outcome, '[5,', '[7,')",
        "UPDATE summaries SET seats = replace(seats, '1', '2')",
        "UPDATE summaries SET deleted = 1",
        "DELETE FROM summaries WHERE match_id = 1",
        "DELETE FROM summaries WHERE match_id = 2",
        "DROP TABLE summaries",
    ],
)
def test_what_follows_from_the_entries_is_made_again(home, answers, statement):
    before, whole = answers(), (home / "matches.db").read_bytes()
    sql(home, statement)
    assert (home / "matches.db").read_bytes() != whole
    assert answers() == before


def test_a_summary_that_was_made_again_is_kept(home, answers):
    before = sql(home, "SELECT * FROM summaries")
    sql(home, "DELETE FROM summaries")
    answers()
    assert sql(home, "SELECT * FROM summaries") == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET entry = replace(entry, 'redeal', 'blocked') WHERE match_id = 2",
        "DELETE FROM entries WHERE match_id = 2 AND position = 5",
        "UPDATE matches SET position = 4 WHERE id = 2",
        "UPDATE matches SET setup = replace(setup, '50', '10') WHERE id = 2",
        "DELETE FROM matches WHERE id = 2",
    ],
)
def test_one_damaged_match_leaves_the_others_usable(home, answers, domino, keyed, statement):
    before = answers()
    sql(home, statement)
    for line in ("status", "sheet 2", "export", "resume 2", "undo", "out Ada"):
        answer = domino(f"--json {line}")
        assert code(answer) == "damaged-database"
        assert "Match 2 " in answer.json["error"]["message"]
    assert answers()[2:] == before[2:]
    keyed("new draw Eve Flo", "Eve: 6-6", "resume 1", "undo", "rename Ada Ann")
    assert [match["id"] for match in domino("--json history").json["matches"]] == [3, 2, 1]


def test_a_match_with_nothing_sound_left_is_named_and_keeps_its_id(home, answers, domino):
    replace_bytes(home, b"Ada", b"Adb")
    for line in ("history", "stats"):
        assert domino(f"--json {line}").json["damaged"] == [2]
        assert "Match 2 is damaged" in domino(line).out
        assert "Ben" not in domino(line).out
    with Table(home) as table:
        with pytest.warns(UserWarning, match="Match 2"):
            assert [each.name for each in stats(table).players] == ["Cy", "Di"]
        assert table.take(["new", "draw", "Eve", "Flo"], table.version()).version[0] == 3


@pytest.mark.parametrize("statement", ["UPDATE home SET current = 1", "DELETE FROM home"])
@pytest.mark.parametrize(("way_on", "current"), [("resume 2", 2), ("new draw Eve Flo", 3)])
def test_a_damaged_pointer_shows_no_other_match(home, answers, domino, statement, way_on, current):
    sql(home, statement)
    assert code(domino("--json status")) == "damaged-database"
    assert [each["current"] for each in domino("--json history").json["matches"]] == [False] * 2
    assert domino(way_on).status == 0
    assert domino("--json history").json["matches"][0]["id"] == current
    assert domino("status").status == 0
