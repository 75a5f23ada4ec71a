"""Mending a move, and the offer of the tile that was missed."""

import pytest

from companion import Refusal
from companion.core.engine import apply
from companion.core.format_2.moves import applied_as_released
from companion.core.model.entries import Fix, Glimpse, Mend, Play
from companion.core.tiles import Tile
from companion.keeper.keeper import Refused
from companion.keeper.slips import forgotten_passes, glimpses, insisting, with_end
from companion.views.data import moves_data
from tests.core.keying import key, keyed, refused
from tests.support.agreement import about_to_key
from tests.support.simulated_table import GAMES

SLIPPED = "North: 6-6; 6-1; 6-2; left 5"


def test_a_play_keyed_by_its_end_has_its_tile_worked_out_afresh():
    match = keyed("partners", 4, f"{SLIPPED}; mend before 3 1-4")
    assert match.state == keyed("partners", 4, "North: 6-6; 6-1; 1-4; 6-2; 4-5").state
    moves = moves_data(match.state)["moves"]
    assert [(m["player"], m["entry"], m["tile"]) for m in moves[-2:]] == [
        ("West", "6-2", "6-2"),
        ("North", "left 5", "5-4"),
    ]


@pytest.mark.parametrize(
    ("mend", "rightly"),
    [
        ("mend 2 6-3", "North: 6-6; 6-3; 6-2; 3-5"),
        ("mend drop 2", "North: 6-6; 6-2; 2-5"),
        ("mend before 2 pass", "North: 6-6; pass; 6-1; 6-2; 1-5"),
        ("mend 1 East: 6-6", "East: 6-6; 6-1; 6-2; 1-5"),
    ],
)
def test_each_kind_of_mend(mend, rightly):
    assert keyed("partners", 4, f"{SLIPPED}; {mend}").state == keyed("partners", 4, rightly).state


def test_points_follow_their_players_and_penalties_stay():
    match = keyed("muggins", 2, "5-5; score East -3; 5-0; mend before 2 draw; mend before 2 5-1")
    assert match.state == keyed("muggins", 2, "5-5; score East -3; 5-1; draw; 5-0").state


def test_a_mend_that_cannot_be_played_through_names_the_move():
    match = keyed("partners", 4, "North: 6-6; 6-1; 1-2")
    refusal = refused(match, "mend 2 6-3")
    assert (refusal.code, "move 3, `1-2`" in refusal.reason) == ("bad-mend", True)
    assert refused(match, "mend drop 4").code == "no-such-move"


def test_a_tile_that_does_not_fit_names_those_that_would_have_let_it():
    match = keyed("partners", 4, "North: 6-6; 6-1")
    missed = Refused(refused(match, "4-5")).missed
    assert [str(play.tile) for play in missed] == ["6-5", "6-4", "5-1", "4-1"]
    match.apply(missed[-1])
    assert key(match, "4-5")["ends"] == [5, 6]


@pytest.mark.parametrize(
    ("mend", "rightly"),
    [
        ("mend before 2 pass then 6-3", "North: 6-6; pass; 6-3; 6-1"),
        ("mend 2 6-2 then pass then 2-4", "North: 6-6; 6-2; pass; 2-4"),
        ("mend before 3 1-4 then 4-4", "North: 6-6; 6-1; 1-4; 4-4"),
    ],
)
def test_several_moves_go_in_as_one_mend(mend, rightly):
    match = keyed("partners", 4, f"North: 6-6; 6-1; {mend}")
    assert match.state == keyed("partners", 4, rightly).state
    key(match, "undo")
    assert match.state == keyed("partners", 4, "North: 6-6; 6-1").state


@pytest.mark.parametrize(
    ("mend", "code"),
    [
        ("mend 2 6-2 then", "usage"),
        ("mend 2 6-2 then undo", "usage"),
        ("mend 2 6-2 then 3-3", "no-fit"),
        ("mend before 4 1-4", "no-such-move"),
    ],
)
def test_several_moves_are_refused_together(mend, code):
    assert refused(keyed("partners", 4, "North: 6-6; 6-1"), mend).code == code


def test_a_missed_tile_has_its_end_only_where_just_one_would_do():
    match = keyed("all-fives", 2, "3-3; 3-1; 1-4; 4-3 on 4")
    assert Play((3, 2)) in Refused(refused(match, "2-6")).missed
    assert Play((3, 2), direction=1) in Refused(refused(match, "2-6 right")).missed


def refusal_of(state, entry):
    with pytest.raises(Refusal) as caught:
        apply(state, entry)
    return caught.value


def test_a_tile_whose_number_is_no_longer_open_is_not_moved_to_its_other():
    match = keyed("partners", 4, "North: 6-6; 6-2; 6-1; 2-1 on 2")
    assert refused(match, "mend before 4 2-5").code == "bad-mend"
    assert key(match, "mend before 4 2-5 --end 4=right")["ends"] == [5, 2]


def test_ends_that_show_one_number_and_differ_are_asked_for_unless_the_keyer_chose():
    match = keyed("muggins", 2, "3-3; 3-1; 1-2; 3-5 right")
    asked = refused(match, "mend before 4 2-3 on 2").fact.values
    assert (asked["move"], [place.end.double for place in asked["places"]]) == (4, [False, True])
    chosen = keyed("muggins", 2, "3-3; 3-1; 1-2; 2-3 on 2; 3-5 right; mend before 5 draw")
    assert chosen.state.ends == (3, 5)


@pytest.mark.parametrize(
    "mend",
    [
        Mend(3, Play((6, 2)), before=True),
        Mend(3, Play((6, 2)), then=(Play((2, 1)),)),
    ],
)
def test_the_question_about_any_move_of_a_mend_can_be_answered(mend):
    state = keyed("partners", 4, "North: 6-6; 6-1; 1-2").state
    assert apply(state, with_end(mend, refusal_of(state, mend), 1)).ends == (1, 1)


@pytest.mark.parametrize(
    ("option", "code"),
    [
        ("--end", "usage"),
        ("--end 3", "usage"),
        ("--end x=left", "usage"),
        ("--end 3=left --end 3=right", "usage"),
        ("--end 2=left", "no-such-move"),
        ("--end 3=up", "bad-mend"),
    ],
)
def test_an_end_that_cannot_be_meant_is_refused(option, code):
    match = keyed("partners", 4, "North: 6-6; 6-1; 1-2")
    assert refused(match, f"mend before 3 6-2 {option}").code == code


@pytest.mark.parametrize(
    ("first", "later", "ends"),
    [("6-6", "right 4", [6, 4]), ("6-3", "right 4", [3, 4]), ("1-1", "left 4", [4, 1])],
)
def test_a_forgotten_first_tile_leaves_the_joystick_its_left_and_right(first, later, ends):
    match = keyed("hughie", 2, f"6-1; {later}")
    assert key(match, f"mend before 1 East: {first}")["ends"] == ends


def test_a_pass_is_offered_before_every_tile_and_never_forced():
    state = keyed("partners", 4, "North: 6-6; 6-1; pass; 1-2; 2-3; 3-4; 4-5").state
    assert [mend.number for mend in forgotten_passes(state)] == [7, 6, 5, 4, 2]
    state = keyed("draw", 3, "North: 6-6; 6-1; draw; 1-2").state
    mend = forgotten_passes(state)[0]
    refusal = refusal_of(state, mend)
    assert (mend.number, refusal.fact.kind, refusal.overrulable) == (4, "must-draw", True)
    assert apply(state, insisting(mend, refusal)).hand.boneyard == 0


def test_only_a_players_latest_glimpse_is_mended():
    start = "6-4; glimpse North 4-1; miss; 4-1"
    match = keyed("hughie", 2, f"{start}; glimpse North 5-5; glimpse East; mend glimpse North 3-3")
    assert glimpses(match.state) == [Glimpse(0, Tile(3, 3)), Glimpse(1)]
    assert refused(match, "mend glimpse North 4-1").code == "already-played"
    assert refused(match, "mend drop glimpse North 3-3").code == "usage"
    key(match, "mend drop glimpse North")
    assert match.state == keyed("hughie", 2, f"{start}; glimpse East").state


@pytest.mark.parametrize("game", GAMES)
def test_a_move_mended_to_what_it_was_changes_nothing(game):
    for match, step in about_to_key(game, max(GAMES[game].deal), 2, max_hands=1, varied=True):
        moves = match.state.script.moves if step.kind == "play" else []
        for number in range(1, len(moves) + 1, 5):
            assert apply(match.state, Mend(number, moves[number - 1].entry)) == match.state


def test_a_mend_stored_in_format_2_keeps_a_tile_in_its_direction():
    state = keyed("pip-race", 3, "North: 6-6; 6-2 left; 2-1 left").state
    mend = Mend(2, Play((6, 1), direction=0), before=True)
    assert (applied_as_released(state, mend).ends, apply(state, mend).ends) == ((2, 2), (1, 1))


def test_a_fix_stored_in_format_2_leaves_the_ends_even_when_it_is_played_again():
    state = keyed("partners", 4, "North: 6-6; 6-1; 1-2; 2-3").state
    fixed = applied_as_released(state, Fix(unplayed=(Tile(3, 2),)))
    assert fixed.ends == apply(fixed, Mend(1, Play((6, 6), by=1))).ends == (3, 6)
