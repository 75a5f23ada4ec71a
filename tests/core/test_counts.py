"""Counts, and what the record proves about them."""

import pytest

from companion.core.play.counts import offered_count
from companion.views.data import explain_data, hint_data
from tests.core.keying import SIXES_RUN_OUT, each, key, keyed, note_codes, refused, result, screen


@pytest.fixture
def blocked():
    """North holds 1 tile, East 15 and South 2. Together they have 90 pips, and no six."""
    return keyed("pip-race", 3, f"{SIXES_RUN_OUT}; blocked", target=500)


def lacks(match):
    return each(hint_data(match.state), "lacks")


def test_a_closed_chain_is_announced_with_who_closed_it():
    match = keyed("pip-race", 3, SIXES_RUN_OUT)
    data = explain_data(match.state, match.state)
    assert (data["closed"], note_codes(data), data["ran_out"]) == (True, ["closed"], [6])
    assert data["closed_by"] == {"player": "North", "tile": "6-5"}
    assert refused(match, "out East").code == "chain-closed"


def test_blocked_gives_the_boneyard_to_the_player_in_turn(blocked):
    data = key(blocked, "")
    assert (each(data, "tiles"), data["boneyard"], data["passes"]) == ([1, 15, 2], 0, 3)
    assert "took-boneyard" in note_codes(data)


def test_a_wrong_sum_is_refused_with_both_figures(blocked):
    refusal = refused(blocked, "count 4 77 11")
    assert refusal.code == "count-mismatch"
    assert "92" in refusal.reason
    assert "90" in refusal.reason


def test_the_table_may_overrule_the_sum(blocked):
    assert key(blocked, "count 4 77 11 --force")["result"] == result("blocked", "North", 80)


def test_the_last_count_is_offered_but_not_assumed(blocked):
    assert key(blocked, "count North 4; count East 75")["counts_needed"] == ["South"]
    assert each(key(blocked, "count"), "pips") == [4, 75, 11]


def test_a_last_count_that_the_tiles_cannot_make_is_not_offered(blocked):
    key(blocked, "count North 4; count East 85")
    assert offered_count(blocked.state.setup, blocked.state.hand) is None
    assert refused(blocked, "count").code == "which-counts"
    assert refused(blocked, "count South 11").code == "count-mismatch"
    assert each(key(blocked, "count --force"), "pips") == [4, 85, 1]


def test_a_count_given_again_replaces_the_first(blocked):
    data = key(blocked, "count North 8; count North 4; count 75 11")
    assert data["result"] == result("blocked", "North", 71 + 7)


def test_counts_may_be_tiles(blocked):
    assert each(key(blocked, "count South 5-5 1-1"), "pips") == [None, None, 12]
    assert refused(blocked, "count North 1-1").code == "impossible-count"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("count North 11", "impossible-count"),  # no one tile without a six
        ("count North 1", "impossible-count"),  # 1-0 is on the chain
        ("count 11 75 11", "impossible-count"),  # the sum is wrong too
        ("count North 169", "impossible-count"),
        ("count North 169 --force", "impossible-count"),
        ("count South 5-5 5-5", "impossible-count"),
        ("count South 5-5", "impossible-count"),
        ("count North 5-4", "already-played"),
        ("count North 8-1", "not-in-set"),
        ("count North -4", "bad-number"),
        ("count North lots", "bad-number"),
        ("count Zed 4", "unknown-player"),
        ("count 4 86", "which-counts"),
        ("count", "which-counts"),
        ("count --total 90", "which-counts"),
        ("count --hand 2 North 4", "no-such-hand"),
        ("count --hand 0 North 4", "no-such-hand"),
    ],
)
def test_refused_counts(blocked, line, code):
    assert refused(blocked, line).code == code


def test_a_count_leaves_out_the_tiles_that_a_player_lacks():
    match = keyed("block", 2, "North: 5-5; 5-6; pass; pass", deal=2)
    assert refused(match, "count North 9").code == "impossible-count"
    assert refused(match, "count North 6-0").code == "impossible-count"
    assert key(match, "count North 8")["counts_needed"] == ["East"]


def test_with_tiles_undealt_the_counts_need_not_reach_the_sum():
    data = screen("block", 3, f"{SIXES_RUN_OUT}; blocked; count 4 9 11")
    assert data["result"] == result("blocked", "North", 1)


def test_going_out_with_the_boneyard_empty_needs_no_count():
    data = screen("pip-race", 2, "North: 1-1; draw all; pass; 1-0", deal=2)
    assert (data["result"], data["phase"]) == (result("out", "North", 165), "over")


def test_going_out_with_tiles_undrawn_takes_the_others_counts_or_their_total():
    match = keyed("pip-race", 3, "North: 1-1; 1-2; 2-3; 1-0", deal=2)
    data = key(match, "")
    assert (data["counts_needed"], each(data, "pips")) == (["East", "South"], [0, None, None])
    assert refused(match, "count North 3").code == "impossible-count"
    assert refused(match, "count --total 24").code == "impossible-count"
    assert key(match, "count --total 23")["result"] == result("out", "North", 23)


def test_not_everyone_can_pass_while_a_held_tile_must_fit():
    match = keyed("partners", 4, "North: 6-6; pass; pass; pass")
    assert refused(match, "pass").code == "false-block"
    assert refused(match, "blocked").code == "false-block"
    assert key(match, "pass --force")["phase"] == "counting"


def test_a_pass_shows_both_open_numbers_to_be_lacking():
    assert lacks(keyed("block", 3, "North: 5-5; 5-2; pass")) == [[], [], [2, 5]]


def test_a_draw_shows_nothing_until_the_turn_is_over():
    match = keyed("draw", 2, "North: 5-5; draw")
    assert lacks(match) == [[], []]
    key(match, "5-2")
    assert lacks(match) == [[], [5]]


@pytest.mark.parametrize(("draws", "lacking"), [(1, [2, 3, 5]), (2, [2, 3])])
def test_keeping_a_drawn_tile_cancels_what_was_known(draws, lacking):
    match = keyed("draw", 2, f"North: 5-5; draw; 5-2; 5-3; draw {draws}")
    assert lacks(match) == [[], []]
    key(match, "3-0")
    assert lacks(match) == [[], lacking]


def test_an_earlier_hand_is_rescored_and_the_later_ones_kept():
    match = keyed("pip-race", 2, "out North; count 20; out East; count 7; East: 3-3")
    data = key(match, "count --hand 1 East 12")
    assert (each(data), data["hand"], data["ends"]) == ([12, 7], 3, [3, 3])


def test_a_correction_reopens_a_match_that_is_no_longer_won():
    match = keyed("pip-race", 2, "out North; count 30; out North; count 25")
    assert refused(match, "North: 3-3").code == "match-over"
    assert key(match, "count --hand 1 East 13")["match_winners"] == []
    assert key(match, "North: 3-3")["hand"] == 3


def test_a_correction_can_show_that_the_match_was_won():
    data = screen("pip-race", 2, "out North; count 15; North: 3-3; count --hand 1 --total 51")
    assert (data["phase"], data["match_winners"]) == ("over", ["North"])


def test_an_earlier_hand_is_still_held_to_its_sum(blocked):
    key(blocked, "count 4 75 11; North: 1-1")
    assert refused(blocked, "count --hand 1 North 5").code == "count-mismatch"
    assert each(key(blocked, "count --hand 1 10 77 3")) == [0, 0, 7 + 74]
