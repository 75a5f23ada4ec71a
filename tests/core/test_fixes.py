"""Getting back in step: `fix`, `--force` and `out`; and keying less."""

import pytest

from companion import Refusal
from companion.core.engine import apply
from companion.core.model.entries import Fix
from companion.core.notes import may_hold_more
from companion.views.data import explain_data, hint_data
from tests.core.keying import SIXES_RUN_OUT, each, key, keyed, refused, result, screen
from tests.support.agreement import about_to_key
from tests.support.simulated_table import GAMES

STARTED = "North: 4-4; 4-3"
# By the record North is out, with two tiles each dealt.
SEEMS_OUT = "North: 4-4; 4-3; 3-1"


def test_clauses_combine_in_one_entry():
    data = screen("draw", 3, f"{STARTED}; fix played 3-1 South ends 1 4 turn North")
    assert (data["ends"], data["turn"], each(data, "tiles")) == ([1, 4], "North", [4, 4, 4])
    assert data["pips"] == {"chain": 19, "unplayed": 149}


def test_the_boneyard_makes_up_a_fix_of_tiles():
    data = screen("draw", 3, f"{STARTED}; fix tiles East 7")
    assert (each(data, "tiles"), data["boneyard"], data["turn"]) == ([4, 7, 5], 10, "South")


def test_a_tile_taken_off_the_chain_goes_back_to_its_player_and_can_be_laid():
    match = keyed("draw", 3, f"{STARTED}; fix unplayed 4-3")
    assert each(key(match, ""), "tiles") == [4, 5, 5]
    assert key(match, "4-3 on 4")["ends"] == [3, 4]


@pytest.mark.parametrize(
    ("script", "ends"),
    [
        ("fix unplayed 3-2", [2, 6]),
        ("fix unplayed 2-1 unplayed 3-2", [1, 6]),
        ("fix unplayed 6-6; fix unplayed 6-1", [3, 1]),
        ("fix unplayed 3-2 played 2-4 West", [4, 6]),
        ("fix unplayed 3-2 played 3-2 North", [3, 6]),
        ("fix unplayed 2-1 played 1-4 South played 4-2 West", [3, 6]),
        ("fix played 4-5 East played 3-4 North", [5, 6]),
        ("fix played 4-5 East played 3-4 North; fix unplayed 5-4", [4, 6]),
        ("fix unplayed 2-1 ends 3 6", [3, 6]),
        ("fix ends 5 6; fix unplayed 3-2", [5, 6]),
        ("fix ends 5 6; 5-4; fix unplayed 5-4", [5, 6]),
        ("fix ends 5 6; fix played 0-1 North", [5, 6]),
    ],
)
def test_the_ends_follow_the_tiles_of_a_fix(script, ends):
    assert screen("partners", 4, f"North: 6-6; 6-1; 1-2; 2-3; {script}")["ends"] == ends


@pytest.mark.parametrize(
    ("script", "fix"),
    [
        ("", "unplayed 2-1"),
        ("3-3", "unplayed 3-2"),
        ("", "played 6-3 North"),
        ("", "played 5-4 North"),
        ("fix ends 5 6", "played 5-4 North"),
    ],
)
def test_a_fix_whose_tiles_do_not_settle_the_ends_needs_them(script, fix):
    refusal = refused(keyed("partners", 4, f"North: 6-6; 6-1; 1-2; 2-3; {script}"), f"fix {fix}")
    assert refusal.fact.kind == "bad-fix.ends-unknown"


def test_with_its_only_tile_taken_off_a_hand_opens_again():
    data = screen("draw", 3, "East: 4-4; fix unplayed 4-4")
    assert (data["phase"], data["ends"], each(data, "tiles")) == ("opening", [], [5, 5, 5])
    assert screen("draw", 3, "East: 4-4; fix unplayed 4-4; 5-5")["turn"] == "South"


@pytest.mark.parametrize("game", GAMES)
def test_taking_off_the_latest_tiles_gives_the_ends_as_they_were(game):
    states, put_back = [], 0
    for match, step in about_to_key(game, max(GAMES[game].deal), 1, max_hands=3):
        if step.kind == "open":
            states = []
        elif step.kind == "play":
            now = match.state
            for then in states[-3:]:
                later = now.hand.chain.laid[len(then.hand.chain.laid) :]
                fixed = apply(now, Fix(unplayed=tuple(laid.tile for laid in later)))
                assert fixed.hand.chain == then.hand.chain
            if states and (last := now.hand.chain.laid[-1]).tile.high != last.tile.low:
                try:
                    fixed = apply(states[-1], Fix(played=((last.tile, last.seat),)))
                    assert sorted(fixed.ends) == sorted(now.ends)
                    put_back += 1
                except Refusal as refusal:
                    assert refusal.fact.kind == "bad-fix.ends-unknown"
                    assert len(states[-1].hand.chain.directions_for(last.tile)) > 1
            states.append(now)
    assert put_back


def test_discards_can_be_set():
    data = screen("hughie", 2, "6-5; fix discards North 2")
    assert (each(data, "stack"), each(data, "discards")) == ([4, 7], [2, 0])


def test_a_hand_under_way_can_be_joined():
    assert screen("draw", 3, "fix ends 2 5 turn South; 5-1")["ends"] == [2, 1]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("fix ends 7 1", "not-in-set"),
        ("fix played 9-9 East", "not-in-set"),
        ("fix unplayed 9-9", "not-in-set"),
        ("fix ends 1 2 3", "bad-fix"),
        ("fix tiles East 29", "bad-fix"),
        ("fix tiles East 18", "bad-fix"),
        ("fix tiles East 0 tiles North 0", "bad-fix"),
        ("fix unplayed 2-1", "bad-fix"),
        ("fix played 4-4 East", "already-played"),
        ("fix turn Zed", "unknown-player"),
        ("fix discards East 1", "not-in-game"),
        ("fix", "usage"),
    ],
)
def test_refused_fixes(line, code):
    assert refused(keyed("draw", 3, STARTED), line).code == code


@pytest.mark.parametrize("settings", [{}, {"target": 1}])
def test_a_fix_of_tiles_reopens_a_hand_and_even_the_match(settings):
    data = screen("draw", 2, f"{SEEMS_OUT}; fix tiles North 1", deal=2, **settings)
    assert (data["phase"], data["turn"], each(data)) == ("playing", "East", [0, 0])


@pytest.mark.parametrize(("settings", "code"), [({}, "bad-opening"), ({"target": 1}, "match-over")])
def test_the_next_refusal_after_seeming_out_names_that_fix(settings, code):
    refusal = refused(keyed("draw", 2, SEEMS_OUT, deal=2, **settings), "1-0")
    assert refusal.code == code
    assert "`fix tiles North N`" in refusal.way_on


@pytest.mark.parametrize("emptied", ["pass --force", "draw all; pass"])
def test_a_hand_reopens_though_the_forgotten_draw_was_given_to_another_player(emptied):
    match = keyed("pip-race", 2, f"North: 4-4; {emptied}; 4-3", deal=2)
    assert may_hold_more(match.state) == 0
    assert refused(match, "fix tiles North 26").code == "bad-fix"
    assert each(key(match, "fix tiles North 1")) == [0, 0]
    assert key(match, "pass; 3-1")["result"] == result("out", "North", 168 - 19)


def test_reopening_is_not_offered_in_a_game_without_drawing():
    assert may_hold_more(keyed("block", 2, SEEMS_OUT, deal=2).state) is None


@pytest.mark.parametrize("fix", ["turn South", "tiles North 2"])
def test_the_sum_and_the_closed_chain_survive_a_fix_that_leaves_the_chain_alone(fix):
    match = keyed("pip-race", 3, f"{SIXES_RUN_OUT}; fix {fix}")
    assert key(match, "blocked")["closed"]
    assert refused(match, "count 30 30 31").code == "count-mismatch"
    assert key(match, "count 29 30 31")["result"] == result("blocked", "North", 3)


def test_nothing_is_claimed_from_the_chain_after_a_fix_of_its_ends():
    data = screen("pip-race", 3, f"{SIXES_RUN_OUT}; fix ends 6 6; blocked; count 1 2 3")
    assert (data["closed"], data["result"]) == (False, result("blocked", "North", 3))


def test_a_fix_forgets_what_players_lack():
    match = keyed("block", 3, "North: 5-5; pass; fix turn North")
    assert each(hint_data(match.state), "lacks") == [[], [], []]


@pytest.mark.parametrize(
    ("script", "closed_by"),
    [("fix played 1-1 East", None), ("blocked; fix played 1-1 East", "6-5")],
)
def test_a_tile_added_by_a_fix_is_not_said_to_have_closed_the_chain(script, closed_by):
    state = keyed("pip-race", 3, f"{SIXES_RUN_OUT}; {script}").state
    debrief = explain_data(state, state)
    assert debrief["ran_out"] == [6]
    assert debrief["closed_by"] == (closed_by and {"player": "North", "tile": closed_by})


@pytest.mark.parametrize(
    ("script", "ends", "end_count"),
    [
        ("6-4; fix played 4-4 East turn North", [6, 4], 14),
        ("6-4; fix played 4-4 East turn North; 4-1", [6, 1, 4, 4], 7),
        ("6-4; fix ends 6 4-4 turn North; 6-6; 4-1", [6, 1, 4, 4], 13),
        ("6-4; 4-4; fix played 4-1 North ends 6 1", [6, 1, 4, 4], 7),
        ("6-4; 4-4; 4-1; fix unplayed 4-1 ends 6 4-4", [6, 4], 14),
        ("6-4; 4-4; 4-1; fix unplayed 4-1", [6, 4], 14),
        ("6-4; 4-4; 4-1; 4-2; fix unplayed 4-2", [6, 1, 4, 4], 7),
        ("6-4; fix played 4-4 East turn North; 4-1; fix unplayed 4-1", [6, 4], 14),
        ("6-4; 4-4; fix unplayed 4-4", [6, 4], 10),
        ("6-4; 4-4; 4-1; fix ends 6 1 2 4", [6, 1, 2, 4], 9),
    ],
)
def test_the_spinner_and_its_arms_follow_a_fix(script, ends, end_count):
    data = screen("all-fives", 2, script)
    assert (data["ends"], data["end_count"]) == (ends, end_count)


def test_a_forced_pass_stands_for_the_draws_before_it():
    data = screen("draw", 3, f"{STARTED}; pass --force")
    assert (each(data, "tiles"), data["boneyard"], data["passes"]) == ([4, 4, 18], 0, 1)


def test_a_forced_play_moves_the_turn():
    assert screen("block", 3, f"{STARTED}; East: 3-1 --force")["turn"] == "South"
    assert each(screen("hughie", 3, "6-5; North: 5-1 --force"), "discards") == [0, 1, 1]


def test_a_forced_play_overrules_already_played_but_not_the_ends():
    match = keyed("block", 3, STARTED)
    assert refused(match, "South: 2-1 --force").code == "no-fit"
    assert key(match, "South: 4-3 on 3 --force")["ends"] == [4, 4]


@pytest.mark.parametrize("line", ["2-1", "4-1 left", "4-1 up"])
def test_any_tile_that_cannot_go_where_it_is_put_names_a_fix_of_the_ends(line):
    assert "`fix ends" in refused(keyed("all-fives", 2, "4-4; 4-3"), line).way_on


def test_out_ends_a_hand_whose_plays_were_not_all_keyed_and_proves_no_sum():
    match = keyed("international", 4, "6-5; out East")
    assert key(match, "")["counts_needed"] == ["North", "South", "West"]
    assert key(match, "count 1 2 3")["result"] == result("out", "East West", 6)


def test_with_plays_keyed_tiles_are_unknown_and_out_ends_the_hand():
    match = keyed("pip-race", 2, STARTED, keyed="plays")
    data = key(match, "")
    assert (data["boneyard"], each(data, "tiles")) == (None, [None, None])
    assert refused(match, "draw").code == "cannot-draw"
    assert key(match, "out East")["counts_needed"] == ["North"]


def test_with_plays_keyed_a_pass_means_an_empty_boneyard_and_so_proves_the_sum():
    data = screen("pip-race", 2, "North: 4-4; pass; 4-3; out North", keyed="plays")
    assert data["result"] == result("out", "North", 168 - 15)


@pytest.mark.parametrize("line", ["North: 6-6", "pass", "draw", "fix ends 1 2 turn North"])
def test_with_scores_keyed_there_are_no_plays(line):
    assert refused(keyed("pip-race", 2, keyed="scores"), line).code == "not-keyed"
