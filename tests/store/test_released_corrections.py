"""Matches that releases stored, with every kind of correction in them, keep their scores.

Each folder was written by the release of its format, with the answers that it gave.
"""

import json
import shutil
from pathlib import Path

import pytest

from companion import Table, export_match, read_record, state_data
from companion.core.model.entries import AsBefore
from companion.store.database import Database
from companion.store.faults import explained
from companion.views.sheet import sheet_data
from tests.store.test_released_formats import holds

RELEASED = Path(__file__).parents[1] / "released"


def answers(folder):
    return json.loads((folder / "answers.json").read_text())


def agrees(now, then):
    """A note about an entry is no part of what it came to."""
    return holds(json.loads(json.dumps(now)), {k: v for k, v in then.items() if k != "notes"})


@pytest.fixture(params=["corrections-1", "corrections-2"])
def release(request, home):
    shutil.copytree(RELEASED / request.param / "home", home)
    return RELEASED / request.param


@pytest.fixture
def second(home):
    shutil.copytree(RELEASED / "corrections-2" / "home", home)
    with Table(home) as table:
        yield table


def test_a_home_opens_with_the_same_scores_and_can_redo(release, home):
    with Table(home) as table:
        for number, then in answers(release).items():
            assert agrees(sheet_data(table.whole_state(int(number))), then["sheet"]), number
            assert agrees(state_data(table.resume(int(number))), then["status"]), number
            if "redo" in then:
                assert agrees(state_data(table.enter(then["redo"])), then["redone"]), number


def test_a_home_that_cannot_be_written_is_read_with_the_same_scores(release, home, monkeypatch):
    def read_only(database):
        raise explained(database.path, PermissionError(13, "Permission denied"))

    monkeypatch.setattr(Database, "writing", read_only)
    with Table(home) as table:
        for number, then in answers(release).items():
            assert agrees(sheet_data(table.whole_state(int(number))), then["sheet"]), number
    assert (home / "matches.db").read_bytes() == (release / "home/matches.db").read_bytes()


@pytest.mark.parametrize("command", ["import", "run"])
def test_a_record_keeps_its_scores_through_another_export(release, command, domino, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    for number, then in answers(release).items():
        assert domino(f"--home {elsewhere} {command} {release}/record-{number}.txt").status == 0
        with Table(elsewhere) as table:
            exported = export_match(table)
        assert agrees(sheet_data(exported.state), then["sheet"]), number
        assert read_record(exported.record).match.state == exported.state


def test_an_old_record_is_known_for_the_match_that_was_migrated(release, domino):
    for number in answers(release):
        assert domino(f"import --update {release}/record-{number}.txt").status == 0
    assert len(domino("--json history").json["matches"]) == len(answers(release))


def test_only_entries_whose_outcome_would_differ_are_marked(second):
    assert export_match(second, 5).lines == [
        "won Us 80",
        "won Them 90",
        "as-before claim paso-corrido Us",
    ]
    marked = {
        type(entry.entry).__name__
        for number in answers(RELEASED / "corrections-2")
        for hand in export_match(second, int(number)).hands
        for entry in hand
        if isinstance(entry, AsBefore)
    }
    assert marked >= {"Won", "Round", "Fill", "Score", "Claim", "Join", "Redeal", "Fix", "Mend"}


def test_a_migrated_match_is_played_on_by_todays_rules(second):
    before = second.resume(6).side_scores
    after = second.enter("round Mom 5 --hand 1").side_scores
    assert after[:2] == (before[0] + 1, before[1])


def test_a_player_who_joined_by_the_earlier_rules_can_be_renamed(second, domino):
    assert domino("rename Di Dora --yes").status == 0
    assert "as-before join Dora" in export_match(second, 7).lines


def test_only_a_record_takes_the_mark(keyed, domino):
    keyed("new dominican Us Them")
    assert domino("as-before won Us 30").status != 0
