"""Importing a record of a match that is here already."""

import pytest

from companion import Table, export_match, history
from companion.records.history import rename
from tests.store.pad_matches import enter_all

START = "new draw Ada Ben Cy --set keyed=scores; won Ada 5; join Di; leave Ben"
OLD = "domino-record 1\nstarted 2020-02-02 20:00\nnew draw Ada Ben --set keyed=scores\nout Ada\n"


@pytest.fixture
def away(tmp_path):
    with Table(tmp_path / "away") as table:
        enter_all(table, START)
        yield table


@pytest.fixture
def here(home):
    with Table(home) as table:
        yield table


@pytest.fixture
def bring(away, domino, tmp_path):
    """Import this text, or else the match as it stands away."""

    def run(options="--update", text=None):
        (tmp_path / "match.txt").write_text(text or export_match(away).record)
        return domino(f"--json import {tmp_path / 'match.txt'} {options}").json

    return run


def how(answer):
    return answer["imported"]["how"] if answer["ok"] else answer["error"]["code"]


def test_a_later_copy_updates_and_an_earlier_one_changes_nothing(away, here, bring):
    earlier = export_match(away).record
    assert how(bring()) == "added"
    enter_all(away, "won Di 7; strike 1")
    here.enter("new block X Y")
    version = here.version()
    assert bring("--update --dry-run")["ok"] and here.version() == version
    assert bring()["imported"] == {"id": 1, "how": "updated", "copy_of": None}
    assert export_match(here).record == export_match(away).record
    here.resume(2)
    version = here.version()
    assert [how(bring()), how(bring(text=earlier))] == ["unchanged"] * 2
    assert (here.version(), len(history(here))) == (version, 2)


def test_the_first_difference_is_named_and_both_ways_on_work(away, here, bring):
    bring()
    enter_all(here, "won Ada 9; won Cy 1")
    enter_all(away, "won Cy 9; won Cy 2")
    version, error = here.version(), bring()["error"]
    assert (error["code"], here.version()) == ("records-differ", version)
    assert 'entry 4 is "won Cy 9", and here it is "won Ada 9"' in error["message"]
    assert how(bring("--update --dry-run")) == "records-differ"
    assert bring("")["imported"] == {"id": 2, "how": "added", "copy_of": 1}
    here.delete(2)
    here.delete(1)
    assert "`domino restore 1`" in bring()["error"]["message"]
    away.enter("won Cy 3")
    assert bring("")["imported"] == {"id": 3, "how": "added", "copy_of": None}
    assert bring()["imported"] == {"id": 3, "how": "unchanged", "copy_of": None}


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('target = "none"', "target = 90", "`target`"),
        ("Ada Ben Cy", "Ben Ada Cy", "Ben, Ada and Cy"),
    ],
)
def test_other_rules_or_seats_are_a_difference(away, bring, old, new, named):
    bring()
    assert named in bring(text=export_match(away).record.replace(old, new))["error"]["message"]


def test_players_keep_the_names_that_they_have_here(away, here, bring):
    bring()
    rename(here, "Ben", "Benny")
    rename(here, "Di", "Diana")
    enter_all(away, "join Ben; won Ben 4; won Di 2")
    assert how(bring()) == "updated"
    assert here.state().scores == {"Ada": 5, "Benny": 4, "Cy": 0, "Diana": 2}
    away.enter("seat Cy Diana")
    assert how(bring()) == "records-differ"


def test_a_record_with_no_identity_is_known_by_its_date_and_players(here, bring):
    texts = (OLD, OLD + "count 5\n", OLD, OLD + "count 6\n", OLD.replace("Ben", "Cy"))
    hows = ["added", "updated", "unchanged", "records-differ", "added"]
    assert [how(bring(text=text)) for text in texts] == hows


def test_an_exact_copy_of_a_deleted_match_restores_it(here, bring):
    bring()
    here.delete(1)
    assert how(bring("")) == "restored"
    assert [(match.id, match.current) for match in history(here)] == [(1, True)]


@pytest.fixture
def answering(monkeypatch):
    """Put commands on a terminal, where this is typed at any question."""

    def answer(typed):
        for module in ("commands.players", "commands.transfer"):
            monkeypatch.setattr(f"companion.cli.{module}.can_ask", lambda context: True)
        monkeypatch.setattr("builtins.input", lambda question: typed)

    return answer


@pytest.mark.parametrize(
    ("typed", "option", "matches"), [("", "", 1), ("y", "", 2), ("n", "--yes", 2)]
)
def test_a_terminal_is_asked_before_a_second_copy(
    away, here, bring, answering, typed, option, matches, domino, tmp_path
):
    bring()
    away.enter("won Cy 1")
    (tmp_path / "later.txt").write_text(export_match(away).record)
    answering(typed)
    answer = domino(f"import {tmp_path / 'later.txt'} {option}")
    assert "second copy of match 1" in " ".join(answer.out.split())
    assert (answer.status, len(history(here))) == (2 - matches, matches)


def test_a_terminal_is_asked_before_two_records_are_joined(keyed, answering, domino):
    keyed("new draw Nando Ada", "new draw Nando Ben", "new draw Luis Ada")
    answering("no")
    answer = domino("rename Nando Luis")
    assert (answer.status, "renames Nando in 2 matches" in answer.out) == (1, True)
    keyed("rename Nando Fernando", "rename fernando FERNANDO", "rename Ben Luis --yes")
    assert domino("rename Fernando Luis").status == 1
    keyed("delete 2")
    answering("Yes")
    assert "Renamed in 1 match." in keyed("rename Fernando Luis").out
