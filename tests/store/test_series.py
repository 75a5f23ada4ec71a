"""The evening's series, and deleting and restoring matches."""

import pytest

from companion import Refusal, Table, export_match, history, stats
from companion.records.history import recent_names, rename
from tests.store.damage import code, sql
from tests.store.pad_matches import enter_all
from tests.support.device import device_on_bench

NEW = "new draw {} --to 10 --set keyed=scores"


@pytest.fixture
def table(home):
    """Ada wins two matches and Ben one, and a fourth is under way."""
    with Table(home) as table:
        for names, winner in (("Ada Ben", "Ada"), ("ben ADA", "Ben"), ("Ada Ben", "Ada")):
            enter_all(table, f"{NEW.format(names)}; won {winner} 10")
        table.enter(NEW.format("Ben Ada"))
        yield table


def test_every_state_of_a_rematch_has_the_series(table, domino):
    lines = ("won Ben 3", "won Ben 3", "won Ada 1 --hand 1", "undo", "won Ben 4")
    assert [table.enter(line).series for line in lines] == [[1, 2]] * 4 + [[2, 2]]
    states = (table.state(), table.look()[0], table.whole_state(), export_match(table).state)
    assert [state.series for state in states] == [[2, 2]] * 4
    assert domino("--json status").json["series"] == [2, 2]
    assert [table.whole_state(n).series for n in (1, 2, 3)] == [None, [1, 1], [2, 1]]


def test_it_follows_what_happens_to_earlier_matches(table):
    table.resume(1)
    table.enter("won Ben 10 --hand 1")
    assert table.whole_state(4).series == table.resume(4).series == [2, 1]
    table.resume(2)
    table.enter("undo")
    assert table.resume(4).series == [1, 1]
    version = table.version()
    table.delete(3)
    assert (table.state().series, table.version() != version) == ([1, 0], True)
    table.restore(3)
    assert table.state().series == [1, 1]


def test_a_false_start_does_not_end_it(table):
    table.enter("new block Cy Di")
    table.delete(5)
    assert table.enter(NEW.format("Ada Ben")).series == [2, 1]


@pytest.mark.parametrize("line", ["new block Ada Ben", "new draw Ada Cy", "new draw Ada Ben Cy"])
def test_another_game_or_other_sides_end_it(table, line):
    assert table.enter(line).series is None
    assert table.enter(NEW.format("Ada Ben")).series is None


def test_partners_must_be_the_same_and_a_tie_is_nobodys(table):
    enter_all(table, "new partners A B C D --to 5; won B 5; new partners D C B A; finish")
    assert table.enter("new partners C D A B").series == [0, 1]
    assert table.enter("new partners A C B D").series is None


def test_it_goes_with_those_seated_at_the_end(table):
    enter_all(table, "join Cy; leave Ben; won Cy 10")
    assert table.enter(NEW.format("Cy Ada")).series == table.whole_state(5).series == [1, 2]
    table.resume(1)
    assert table.resume(5).series == [1, 2]


@pytest.mark.parametrize(("started", "series"), [("08:00", [1, 0]), ("07:59", None)])
def test_more_than_twelve_hours_start_a_new_evening(home, monkeypatch, started, series):
    with Table(home) as table:
        for now in (started, "20:00"):
            monkeypatch.setattr("time.strftime", lambda _, now=now: f"2024-05-01 {now}:00")
            state = table.enter(NEW.format("Ada Ben"))
            table.enter("won Ada 10")
    assert state.series == series


def test_a_rename_can_join_a_series(table):
    assert table.enter(NEW.format("Ada Benn")).series is None
    rename(table, "Benn", "Ben")
    assert table.state().series == [2, 1]


def test_a_damaged_match_is_as_far_back_as_it_goes(home, table):
    sql(home, "DELETE FROM entries WHERE match_id = 2")
    table.resume(1)
    assert table.resume(4).series == [0, 1]


def test_a_deleted_match_is_out_of_everything_until_restored(table, domino):
    enter_all(table, "new block Cy Di; won Cy 5")
    table.resume(4)
    questions = ("history", "stats", "export --all --format csv")
    before = list(map(domino, questions))
    assert domino("--json delete 5").json == {"ok": True, "deleted": 5, "current": 4}
    assert not any("Cy" in domino(question).out for question in questions)
    assert recent_names(table) == ["Ben", "Ada"]
    assert [match["id"] for match in domino("--json history --deleted").json["matches"]] == [5]
    assert "Cy 5" in domino("history --deleted").out
    for line in ("resume 5", "delete 5"):
        assert "`domino restore 5`" in domino(line).err
    assert domino("restore 5").status == 0
    assert list(map(domino, questions)) == before
    assert [code(domino(f"--json {line}")) for line in ("restore 5", "delete 9")] == [
        "no-match"
    ] * 2


def test_deleting_the_current_match_leaves_none(table, domino):
    table.delete(4)
    assert table.look() == (None, None)
    for line in ("status", "undo", "sheet"):
        assert code(domino(f"--json {line}")) == "no-match"
    with pytest.raises(Refusal):
        table.enter("won Ada 5")
    assert not any(match.current for match in history(table))
    table.restore(4)
    assert table.state().series == [1, 2]


def test_a_deletion_outlives_a_lost_summary(home, table):
    table.delete(1)
    sql(home, "DELETE FROM summaries")
    assert [record.matches for record in stats(table).players] == [2, 2]


def test_the_device_offers_a_new_match(home, tmp_path):
    with device_on_bench(tmp_path / "unused") as bench:
        welcome = bench.screen
    with device_on_bench(home, entries=["new draw Ada Ben"]) as bench, Table(home) as shell:
        assert bench.screen != welcome
        shell.delete(1)
        bench.wait(1)
        assert bench.screen == welcome
        bench.press("centre centre centre centre")
        bench.choose("Start")
        assert bench.table.version()[0] == 2
