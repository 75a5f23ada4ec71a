"""Corrections that are easy to get wrong, with their right answers, at every front end."""

import pytest

from companion.core.model.chain import End
from companion.core.model.entries import Play, Score
from companion.core.tiles import Tile
from companion.keeper.dialogues import menus
from companion.keeper.dialogues.model import Offer, enter
from tests.keeper.dialogues.keyers import FRONT_ENDS, UNTOUCHED, keyer_at

TRAIN = "new mexican-train Mom Dad Sue"
TEAMS = "new dominican Us Them"


@pytest.fixture(params=FRONT_ENDS)
def keyer(request, home):
    with keyer_at(request.param, home) as found:
        yield found


def after(keyer, lines, *steps):
    for line in lines.split("; "):
        keyer.table.enter(line)
    return keyer.go(*steps)


@pytest.mark.parametrize(
    ("lines", "steps", "scores"),
    [
        ("new puerto-rican Us Them; won Us 35", ("change", "1", "won-0", UNTOUCHED), [135, 0]),
        ("new puerto-rican Us Them; won Us 35", ("change", "1", "won-0", [30]), [130, 0]),
        ("new puerto-rican Us Them; won Us 35", ("change", "1", "won-1", UNTOUCHED), [0, 135]),
        (f"{TRAIN}; round 12 30 0; score Dad 10", ("change", "1", "row", UNTOUCHED), [12, 40, 0]),
        (f"{TRAIN}; round 12 30 0; score Dad 10", ("change", "1", "row", [4, 30, 0]), [4, 40, 0]),
        (f"{TRAIN}; round 12 30 0; strike 1", ("change", "1", "row", UNTOUCHED), [12, 30, 0]),
        (f"{TRAIN}; round 1 2 3; fill Mom 7", ("change", "2", "row", [4]), [5, 2, 3]),
        (f"{TRAIN}; fill Mom 7", ("end-hand", "row", [9, 0]), [7, 9, 0]),
        (f"{TRAIN}; fill Mom 7 Dad 9", ("match", "finish", "yes", [30]), [7, 9, 30]),
        (f"{TRAIN}; fill Mom 7 Dad 9", ("match", "finish", "yes", UNTOUCHED), [7, 9, 0]),
        (f"{TRAIN}; round 12 30 0", ("hand", "penalty", [1, 10, ""]), [12, 40, 0]),
        (f"{TEAMS}; won Us 35", ("hand", "penalty", [0, 10, ""]), [25, 0]),
        (f"{TEAMS}; won Us 35; claim capicua", ("change", "1", "won-0", [30]), [55, 0]),
        (f"{TEAMS}; won Us 35; claim capicua", ("change", "1", "won-1", [35, None]), [0, 35]),
        (f"{TEAMS}; won Us 35; claim capicua", ("change", "1", "won-1", [35, "capicua"]), [0, 60]),
        (f"{TEAMS}; won Us 35; claim capicua", ("change", "1", "item-1", "drop"), [35, 0]),
        (f"{TEAMS}; won Us 35", ("claim", "capicua", "won-1", [20, "capicua"]), [35, 45]),
        (f"{TEAMS}; won Us 35", ("end-hand", "won-1", [20, "capicua"]), [35, 45]),
        (f"{TEAMS}; won Us 35", ("claim", "capicua", "ended"), [60, 0]),
        (f"{TEAMS}; won Us 5; won Them 9", ("change", "1", "claim", "capicua", "ended"), [30, 9]),
        (f"{TEAMS}; score Us -10; won Us 35", ("change", "1", "item-1", "points", [-5]), [30, 0]),
    ],
)
def test_a_correction_changes_what_it_names(keyer, lines, steps, scores):
    assert list(after(keyer, lines, *steps).side_scores) == scores


def test_a_bonus_earned_in_play_goes_on_the_hand_being_played(keyer):
    state = after(keyer, f"{TEAMS} --to 100; won Us 80; won Them 90", "claim", "paso-corrido", "0")
    assert (state.number, state.side_scores, state.is_over) == (3, (105, 90), False)


def test_a_rewritten_hand_gives_its_winner_the_lead(keyer):
    lines = "new muggins Ada Ben Cy --set keyed=scores; won Cy 5; round 0 0 0"
    assert after(keyer, lines, "change", "1", "won-1", [20]).ahead.turn == "Ben"


@pytest.mark.parametrize(("answer", "former"), [("same", ()), ("another", ("Jhon",))])
def test_a_new_name_is_a_spelling_or_a_substitute(keyer, answer, former):
    state = after(keyer, "new draw Jhon Ann; won Jhon", "match", "seat", [0, "John"], answer)
    assert (state.names, state.setup.former) == (("John", "Ann"), former)


@pytest.mark.parametrize(
    ("steps", "boneyard", "turn"),
    [(("all",), 0, "Ada"), (("drew", [2]), 11, "Cy"), (("no",), 13, "Cy")],
)
def test_a_forgotten_pass_takes_the_boneyard_only_if_the_table_says_so(
    keyer, steps, boneyard, turn
):
    state = after(keyer, "new pip-race Ada Ben Cy; Ada: 6-6; 6-2", "forgotten-pass", "2", *steps)
    assert (state.boneyard, state.turn) == (boneyard, turn)


def test_a_pass_of_two_rounds_ago_can_be_put_in(keyer):
    lines = "new block Ada Ben; Ada: 6-6; 6-1; 1-2; 2-3; 3-4; 4-5"
    state = after(keyer, lines, "forgotten-pass", "2")
    assert (state.tiles(0), state.tiles(1), state.turn) == (3, 5, "Ben")


def test_a_forgotten_first_tile_can_be_put_in(keyer):
    lines = "new hughie Ada Ben; Ben: 6-4; 4-1"
    state = after(keyer, lines, "moves", "1", "before", [0, Tile(6, 2)])
    assert (sorted(state.ends), state.tiles(0), state.turn) == ([1, 2], 5, "Ben")


def test_a_hand_can_be_mended_after_the_one_that_let_it_open_freely_is_struck(keyer):
    lines = "new dominican A B C D; won B 20; 3-2; 2-1; 1-4; strike 1"
    assert after(keyer, lines, "moves", "3", "drop").ends == (3, 1)


def test_a_wrong_glimpse_can_be_mended(keyer):
    lines = "new hughie Ada Ben; 6-4; glimpse Ben 3-2"
    state = after(keyer, lines, "fix", "glimpse-1", "another", [Tile(5, 1)])
    assert state.hand.holdings[1].glimpsed_tile == Tile(5, 1)
    assert not keyer.go("fix", "glimpse-1", "drop").hand.holdings[1].glimpsed


def test_a_later_tile_that_could_now_lie_on_either_end_is_asked_about(keyer):
    lines = "new block Ada Ben Cy; Ada: 6-6; 6-2; 2-1"
    state = after(keyer, lines, "moves", "2", "before", [Play((6, 1), direction=0)], "right")
    assert state.ends == (1, 1)


def test_a_tile_inside_the_chain_is_taken_off_with_the_ends_that_the_table_gives(keyer):
    lines = "new partners A B C D; A: 6-6; 6-1; 1-2; 2-3"
    assert after(keyer, lines, "fix", "unplayed", "3-2").ends == (2, 6)
    assert keyer.go("fix", "unplayed", "6-1", [End(2), End(5), 0]).ends == (2, 5)


def test_a_new_menu_item_needs_no_change_to_any_front_end(keyer, monkeypatch):
    this_hand = menus.this_hand

    def with_one_more(moment):
        menu = this_hand(moment)
        misdeal = Offer("misdeal", "Misdeal", enter(Score(0, -10, "misdeal")))
        return menu._replace(offers=[*menu.offers, misdeal])

    monkeypatch.setattr(menus, "this_hand", with_one_more)
    assert after(keyer, TEAMS, "hand", "misdeal").side_scores == (-10, 0)
