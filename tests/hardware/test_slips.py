"""Slips of the thumb, which must not become entries."""

import pytest

from tests.support.device import device_on_bench
from tests.support.hands import BLOCKED

pytestmark = pytest.mark.usefixtures("either_language")


def test_one_back_too_many_on_the_panel_lays_no_tile(home):
    with device_on_bench(home, "panel", ["new block Ada Ben", "Ada: 6-6"]) as bench:
        bench.menu("Scores")
        bench.press("b b b")
        assert (bench.screen, bench.state.ends) == ("table", (6, 6))
        bench.wait(2)
        bench.press("b")
        assert bench.state.ends == (6, 4)


def test_a_wobble_does_not_cut_a_hold_short(home):
    with device_on_bench(home, entries=["new all-fives Ada Ben", "66", "63", "61"]) as bench:
        bench.press("up")
        bench.edge("left", down=True)
        bench.press("up")
        bench.wait(1)
        bench.edge("left", down=False)
        assert bench.state.ends == (3, 1, 4, 6)


def test_no_match_after_half_a_tile_only_rubs_it_out(home):
    with device_on_bench(home, "keypad", ["new block Ada Ben", "Ada: 6-6"]) as bench:
        bench.press("6 enter")
        assert bench.state.turn == "Ben"


def test_a_keypads_menu_key_does_not_overrule(home):
    with device_on_bench(home, "keypad", [*BLOCKED, "count Ada 2", "count Ben 116"]) as bench:
        bench.press("9 enter menu")
        assert (bench.screen, bench.state.phase) == ("menu", "counting")
        bench.press("b 9 enter right")
        assert bench.state.hand.pips(2) == 9


def test_no_typed_digit_is_dropped(home):
    with device_on_bench(home, "keypad") as bench:
        bench.press("3 enter")
        bench.choose("Game", "tally", "Target")
        bench.press("0 enter")
        bench.choose("Start")
        bench.press("enter 1 2 5 0 enter")
        assert bench.state.scores == {"P1": 1250, "P2": 0, "P3": 0}


def test_second_thoughts_about_hands_bring_the_target_back(home):
    with device_on_bench(home, "keypad") as bench:
        bench.press("enter")
        for hands in "10":
            bench.choose("Hands")
            bench.press(f"{hands} enter")
        bench.choose("Names", "1", "Spell")
        bench.press("6 right 2 right 9 9 9 right enter b")
        bench.choose("Start")
        assert (bench.state.rules.target, bench.state.names[0]) == (50, "May")


def test_a_double_can_be_put_at_an_end_and_taken_from_it(home):
    with device_on_bench(
        home, entries=["new muggins Ada Ben", "6-4", "fix played 4-4 Ben"]
    ) as bench:
        for shown in ("6+4=10", "6+8=14"):
            bench.menu("Fix", "Open ends")
            bench.press("centre")
            bench.choose("right", "That is right", "Ben")
            assert shown in bench.text


def test_a_board_with_no_keys_shows_every_score(home):
    entries = ["new tally --players 10", "score P10 +35"]
    with device_on_bench(home, "pioled", entries) as bench:
        assert len(bench.words) == 11
        assert bench.words[-1].endswith("35")
