"""The saved match is the match in memory, whichever process reads it."""

from random import Random

import pytest

from companion import Match, Refusal, Table, load_rules, state_data
from tests.support.hands import BLOCKED
from tests.support.simulated_table import NAMES, simulate


def reopened(home):
    with Table(home) as table:
        return state_data(table.state())


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "players"), [("pip-race", 3), ("jamaican", 4), ("hughie", 2)])
def test_a_fresh_reader_agrees_after_every_entry_undo_and_redo(home, game, players):
    match, rng = Match(load_rules(game), NAMES[:players], game), Random(1)
    with Table(home) as table:
        table.enter(f"new {game} {' '.join(NAMES[:players])}")
        for done, step in enumerate(simulate(game, players, 3, max_hands=3), 1):
            back = rng.randint(1, done)
            for line in [step.line, *[f"undo {back}", f"redo {back}"] * (done % 9 == 0)]:
                assert state_data(table.enter(line)) == state_data(match.enter(line))
                assert reopened(home) == state_data(match.state)
        assert match.state.number > 1


def test_a_correction_to_an_old_hand_outlives_later_hands_and_its_undoing(home):
    with Table(home) as table:
        table.enter("new pip-race Ada Ben --to 500 --set keyed=scores")
        for line in ["out Ada", "count 10"] * 3 + ["count --hand 1 Ben 40", "out Ben", "count 5"]:
            table.enter(line)
        assert [player["score"] for player in reopened(home)["players"]] == [60, 5]
        table.enter("undo 2")
        assert [player["score"] for player in reopened(home)["players"]] == [60, 0]
        table.enter("undo")
        assert [player["score"] for player in reopened(home)["players"]] == [30, 0]


def test_a_new_entry_drops_what_could_be_redone(home):
    with Table(home) as table:
        for line in ("new draw Ada Ben", "Ada: 6-6", "6-1", "1-2", "undo 2", "6-5"):
            table.enter(line)
        with pytest.raises(Refusal) as caught:
            table.enter("redo")
        assert caught.value.code == "nothing-to-redo"


def test_two_tables_follow_each_other(home):
    with Table(home) as one, Table(home) as other:
        for number, line in enumerate(BLOCKED):
            (one, other)[number % 2].enter(line)
        assert one.state().phase == other.state().phase == "counting"


def test_editing_a_game_file_never_rescores_a_match(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "ours.toml").write_text('based_on = "pip-race"')
    with Table(home) as table:
        for line in ("new ours Ada Ben", "blocked", "count 4 9"):
            table.enter(line)
    (home / "games" / "ours.toml").write_text('based_on = "draw"')
    assert reopened(home)["result"]["points"] == 5


def test_a_refusal_leaves_no_file_behind(home, domino):
    for line in ("status", "6-4", "new draw Ada", "resume 1", "rename Ada Ben"):
        assert domino(line).status == 1
    assert domino("history").status == domino("settle 4 9").status == 0
    assert not home.exists()
