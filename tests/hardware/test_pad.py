"""The score pad, mending and the changes to a match, all from the buttons."""

import pytest

from tests.support.device import device_on_bench
from tests.support.errands import ERRANDS
from tests.support.thumbs import key_number, spell

pytestmark = pytest.mark.usefixtures("either_language")
TEAMS = ["new dominican Us Them", "won Us 35", "won Them 20"]
TRAIN = ["new mexican-train Ada Ben Cy", "round 12 30 0"]


@pytest.mark.parametrize("errand", ERRANDS)
@pytest.mark.parametrize(("board", "column"), [("adafruit-bonnet", 1), ("keypad", 2)])
def test_everyday_jobs_take_few_presses(home, errand, board, column):
    assert errand(home, board) <= ERRANDS[errand][column]


def test_from_an_empty_home_to_two_named_teams_and_a_series(home):
    with device_on_bench(home) as bench:
        bench.choose("Jamaican", "2 teams", "1")
        spell(bench, "Us")
        bench.choose("2")
        spell(bench, "Them")
        bench.choose("Use these", "Start")
        for _ in range(2):
            bench.press("left centre " * 6)
            assert (bench.screen, "Us win!" in bench.words) == ("won", True)
            won = bench.text
            bench.press("centre centre")
        assert "Matches 2-0" in won
        assert (bench.screen, bench.state.side_scores) == ("scoreboard", (0, 0))


@pytest.mark.parametrize(
    ("entries", "rows", "keys", "typed"),
    [
        (TEAMS, ("Change a hand", "1", "Them won"), "up centre", "won Them 45 --hand 1"),
        (TEAMS, ("Change a hand", "1", "Strike"), "", "strike 1"),
        (TEAMS, ("Claim", "Capic", "Add to"), "", "claim capicua"),
        (TEAMS, ("This match", "Target"), "up right centre", "set target=215"),
        (TEAMS, ("This match", "Hands"), "up centre", "set hands=10"),
        (TEAMS, ("This match", "End the match", "End it"), "", "finish"),
        (TEAMS, ("This match", "Change a player", "Us"), "centre a down centre", "seat Us A"),
        (TEAMS, ("This match", "Change a player", "Us"), "centre a centre", "seat Us A --same"),
        (TRAIN, ("This match", "Somebody joins"), "centre a centre", "join A"),
        (TRAIN, ("This match", "Somebody leaves", "Ben"), "", "leave Ben"),
        (
            TRAIN,
            ("Change a hand", "1", "Write"),
            "centre down centre centre",
            "round 12 20 0 --hand 1",
        ),
        (
            ["new draw Ada Ben", "Ada: 66"],
            ("This match", "Keying", "Scores"),
            "",
            "set keyed=scores",
        ),
        (["new draw Ada Ben", "Ada: 66"], ("End the hand", "Ben won"), "centre", "won Ben"),
        (
            ["new block Ada Ben", "Ada: 66", "61", "pass"],
            ("Fix a move", "3", "It never"),
            "",
            "mend drop 3",
        ),
        (["new block Ada Ben", "Ada: 66", "61"], ("Fix a move", "2", "It was"), "a", "mend 2 pass"),
        (
            ["new block Ada Ben", "Ada: 66"],
            ("Fix a move", "1", "It was another", "Ben"),
            "centre",
            "mend 1 Ben: 66",
        ),
    ],
)
def test_the_buttons_make_the_entries_that_would_be_typed(home, entries, rows, keys, typed):
    with device_on_bench(home, entries=entries) as bench:
        before = bench.state
        bench.menu(*rows)
        bench.press(keys)
        from_the_menu = bench.state
        bench.table.enter("undo")
        assert before != from_the_menu == bench.table.enter(typed)


def test_where_everyone_scores_each_is_asked_in_turn_and_back_returns_to_the_last(home):
    with device_on_bench(home, "keypad", TRAIN) as bench:
        bench.press("enter 5 enter 9 enter b 8 enter enter")
        assert (bench.state.side_scores, bench.screen) == ((17, 38, 0), "scoreboard")


def test_with_three_sides_up_and_down_choose(home):
    with device_on_bench(home, entries=["new pip-race Ada Ben Cy --set keyed=scores"]) as bench:
        bench.press("up centre")
        key_number(bench, 23)
        assert bench.state.side_scores == (0, 0, 23)


def test_a_missed_tile_is_offered_and_one_choice_lays_both(home):
    with device_on_bench(home, "keypad", ["new block Ada Ben Cy", "Ada: 66", "61"]) as bench:
        bench.press("4 5 menu")
        bench.choose("4-1 was missed")
        assert (bench.state.ends, bench.state.turn) == ((5, 6), "Ben")


def test_a_house_rule_is_set_on_the_buttons(home):
    with device_on_bench(home, entries=["new all-fives Ada Ben"]) as bench:
        bench.menu("New match", "House rules", "Rounding", "down", "Teams", "on")
        bench.press("b")
        bench.choose("Start")
        assert (bench.state.rules.rounding, len(bench.state.names)) == ("down", 4)


def test_a_match_is_deleted_and_restored(home):
    with device_on_bench(home, entries=TEAMS) as bench:
        bench.menu("Other matches", "Delete")
        bench.press("centre")
        bench.choose("Delete it")
        assert bench.screen == "welcome"
        bench.menu("Other matches", "Restore")
        bench.press("centre")
        bench.menu("Other matches", "Resume")
        assert "Us 35 Them 20" in bench.words
        bench.press("centre")
        assert bench.state.side_scores == (35, 20)


def test_a_bonus_that_goes_with_its_winner_is_said_to_before_and_after(home):
    with device_on_bench(home, entries=[*TEAMS[:1], "won Us 35", "claim capicua"]) as bench:
        bench.menu("Change a hand", "1", "Them won")
        assert "Capicúa is dropped" in bench.words
        bench.press("centre")
        assert "Capicúa dropped" in bench.text
