"""The deal, the first tile, the choice of an end, drawing and passing."""

import pytest

from tests.core.keying import each, key, keyed, note_codes, refused, result, screen


@pytest.mark.parametrize(
    ("game", "players", "tiles", "boneyard", "pips"),
    [
        ("draw", 2, 7, 14, 168),
        ("draw", 3, 5, 13, 168),
        ("draw", 4, 4, 12, 168),
        ("block", 2, 7, 0, 168),
        ("hughie", 5, 4, 0, 168),
        ("hughie-boneyard", 3, 5, 13, 168),
        ("hughie-nine", 5, 8, 0, 495),
        ("cuban", 4, 10, 0, 495),
        ("cut-throat", 2, 14, 0, 168),
        ("cut-throat", 3, 9, 0, 168),
        ("all-fives", 2, 9, 10, 168),
        ("fives-and-threes", 4, 5, 0, 168),
    ],
)
def test_the_deal(game, players, tiles, boneyard, pips):
    data = screen(game, players)
    assert (each(data, "tiles"), data["boneyard"]) == ([tiles] * players, boneyard)
    assert (data["phase"], data["ends"], data["pips"]["unplayed"]) == ("opening", [], pips)


def test_the_first_tile_lies_as_it_was_typed():
    data = screen("hughie", 2, "2-5")
    assert (data["ends"], data["turn"]) == ([2, 5], "East")


def test_a_double_leaves_its_end_as_it_was():
    assert screen("hughie", 2, "2-5; 5-5")["ends"] == [2, 5]


@pytest.mark.parametrize(
    ("game", "line", "code"),
    [
        ("draw", "North: 5-4", "bad-opening"),
        ("draw", "5-5", "who-opens"),
        ("partners", "North: 5-5", "bad-opening"),
        ("partners", "6-6", "who-opens"),
        ("draw", "North: 7-7", "not-in-set"),
        ("draw", "draw", "wrong-phase"),
        ("block", "pass", "wrong-phase"),
        ("hughie", "miss", "wrong-phase"),
    ],
)
def test_refused_before_the_first_tile(game, line, code):
    assert refused(keyed(game, 4), line).code == code


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("2-1", "no-fit"),
        ("4-1 on 3", "no-fit"),
        ("4-1 left", "no-fit"),
        ("4-1 up", "no-fit"),
        ("4-3", "already-played"),
        ("4-7", "not-in-set"),
        ("North: 4-1", "wrong-turn"),
        ("East: draw", "wrong-turn"),
        ("pass", "must-draw"),
        ("draw 14", "cannot-draw"),
        ("miss", "not-in-game"),
        ("flip 4-1", "not-in-game"),
        ("glimpse East", "not-in-game"),
        ("count North 5", "wrong-phase"),
        ("redo", "nothing-to-redo"),
        ("undo 3", "nothing-to-undo"),
    ],
)
def test_refused_in_play(line, code):
    assert refused(keyed("draw", 3, "North: 4-4; 4-3"), line).code == code


def test_three_at_cut_throat_play_without_the_double_blank():
    assert refused(keyed("cut-throat", 3, "North: 6-6; 6-0"), "0-0").code == "not-in-set"
    assert screen("cut-throat", 4, "North: 6-6; 6-0; 0-0")["ends"] == [0, 6]


@pytest.mark.parametrize("tile", ["1-3", "3-1"])
def test_the_order_of_the_halves_chooses_no_end(tile):
    refusal = refused(keyed("block", 2, "North: 3-3; 3-2; 2-1"), tile)
    assert (refusal.code, refusal.choices) == ("which-end", ("on 1", "on 3"))


@pytest.mark.parametrize(("where", "ends"), [("on 1", 3), ("left", 3), ("on 3", 1), ("right", 1)])
def test_an_end_is_named_by_number_or_side(where, ends):
    assert screen("block", 2, f"North: 3-3; 3-2; 2-1; 1-3 {where}")["ends"] == [ends, ends]


def test_between_equal_ends_the_left_is_taken():
    assert screen("block", 2, "North: 3-3; 3-2")["ends"] == [2, 3]


def test_a_last_tile_is_not_asked_about():
    data = screen("block", 2, "North: 3-3; 3-2; 2-1; pass; 1-3", deal=3)
    assert (data["result"], each(data)) == (result("out", "North", 1), [1, 0])


def test_the_boneyard_is_drawn_to_its_last_tile_before_a_pass():
    match = keyed("draw", 2, "North: 2-2; draw 13")
    assert refused(match, "pass").code == "must-draw"
    assert each(key(match, "draw"), "tiles") == [6, 21]
    assert refused(match, "draw").code == "cannot-draw"
    assert key(match, "pass")["passes"] == 1


def test_the_reserve_is_never_drawn():
    data = screen("draw", 2, "North: 2-2; draw all; pass", reserve=2)
    assert (each(data, "tiles"), data["turn"]) == ([6, 19], "North")


def test_nobody_draws_in_block():
    assert refused(keyed("block", 2, "North: 2-2"), "draw").code == "cannot-draw"


def test_a_play_restarts_the_passes_and_a_full_round_blocks():
    match = keyed("block", 3, "North: 2-2; pass; pass; 2-4")
    assert key(match, "")["passes"] == 0
    assert key(match, "pass; pass")["phase"] == "playing"
    data = key(match, "pass")
    assert (data["phase"], data["turn"], data["passes"]) == ("counting", None, 3)
    assert refused(match, "4-4").code == "wrong-phase"


def test_a_tile_that_the_player_seemed_to_lack_is_accepted_with_a_note():
    data = screen("block", 2, "North: 2-2; pass; 2-4; 2-5")
    assert (data["ends"], note_codes(data)) == ([4, 5], ["could-have-played"])


def test_a_redeal_drops_the_hand_and_its_points_but_not_a_penalty():
    data = screen("all-fives", 2, "5-5; score East -3; redeal")
    assert (data["hand"], data["phase"], each(data)) == (1, "opening", [0, -3])


def test_a_redeal_after_a_settled_hand_keeps_that_hand():
    data = screen("draw", 2, "out East; redeal")
    assert (data["hand"], data["phase"], each(data)) == (2, "opening", [0, 1])
