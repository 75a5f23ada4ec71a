"""The Caribbean bonuses, found from the plays or claimed."""

import pytest

from tests.core.keying import each, key, keyed, refused, screen

# Each has one tile left, with ends 2 and 5 and North to play.
TWO_AND_FIVE = "North: 6-6; 6-1; 1-2; 6-5"
BLANK_AND_FIVE = "North: 6-6; 6-1; 1-0; 6-5"
FIVES = "North: 6-6; 6-1; 1-5; 6-5 on 6"
# Sixteen tiles: the ends are 0 and 1, and of all blanks and ones only 1-0 is left.
ONLY_ONE_FITS = (
    "North: 6-6; 6-0; 0-0; 0-2; 2-1; 1-1; 1-3; 3-0; 0-4; 4-1; 1-5; 5-0;6-5; 5-4; 4-6; 6-1"
)


def bonus_for(game, script, **settings):
    """What the winners get beyond the 30 pips that are left."""
    data = screen(game, 4, f"{script}; count --total 30 --force", deal=2, **settings)
    return data["result"]["points"] - 30


def test_the_first_four_puerto_rican_hands_carry_a_bonus():
    match = keyed("puerto-rican", 4)
    points = [key(match, "out North; count --total 10")["result"]["points"] for _ in range(5)]
    assert points == [110, 85, 60, 35, 10]


@pytest.mark.parametrize(
    ("script", "bonus"),
    [
        (f"{TWO_AND_FIVE}; 5-2", 100),
        (f"{TWO_AND_FIVE}; 5-3", 0),
        (f"{FIVES}; 5-3", 0),
        (f"{FIVES}; 5-5", 0),
        (f"{BLANK_AND_FIVE}; 0-0", 100),
    ],
)
def test_capicu_and_chuchazo(script, bonus):
    assert bonus_for("puerto-rican", script, bonus_hands=[]) == bonus


def test_a_double_blank_that_only_blocks_earns_nothing():
    script = "North: 6-6; 6-0; 0-0; blocked; count 3 3 3 9"
    assert screen("puerto-rican", 4, script, deal=2, bonus_hands=[])["result"]["points"] == 18


@pytest.mark.parametrize(("settings", "bonus"), [({}, 25), ({"bonus_capicua": 30}, 30)])
def test_capicua(settings, bonus):
    assert bonus_for("dominican", f"{TWO_AND_FIVE}; 2-5", **settings) == bonus


@pytest.mark.parametrize(("passes", "scores"), [(3, [25, 0, 25, 0]), (2, [0, 0, 0, 0])])
def test_paso_corrido_is_scored_as_the_player_lays_again(passes, scores):
    assert each(screen("dominican", 4, "North: 6-6;" + "pass;" * passes + "6-1")) == scores


@pytest.mark.parametrize(("settings", "points"), [({}, 1), ({"bonus_key": 1}, 2)])
def test_a_key_scores_two_where_the_table_says_so(settings, points):
    data = screen("jamaican", 4, f"{ONLY_ONE_FITS}; 1-0", deal=5, **settings)
    assert data["result"]["points"] == points


def test_a_tile_that_fits_both_ends_is_no_key_while_others_fit():
    data = screen("jamaican", 4, f"{TWO_AND_FIVE}; 2-5", deal=2, bonus_key=1)
    assert data["result"]["points"] == 1


@pytest.mark.parametrize(("settings", "scores"), [({}, 2), ({"bonus_after_tie": 1}, 3)])
def test_only_the_hand_after_a_tie_scores_two(settings, scores):
    script = "blocked; count 4 4 9 9; out North; out North"
    assert each(screen("jamaican", 4, script, **settings))[0] == scores


def test_a_table_that_keys_no_plays_claims_its_bonuses():
    match = keyed("dominican", 4, "out East; claim paso corrido North", keyed="scores")
    assert each(key(match, "count --total 30; claim capicua")) == [25, 55, 25, 55]


@pytest.mark.parametrize(
    ("script", "line", "code"),
    [
        (f"{TWO_AND_FIVE}; 2-5", "claim capicu", "already-claimed"),
        ("out East; claim capicu", "claim capicu", "already-claimed"),
        ("out East", "claim capicu North", "wrong-phase"),
        ("blocked", "claim chuchazo", "wrong-phase"),
        ("out East", "claim key", "unknown-bonus"),
    ],
)
def test_refused_claims(script, line, code):
    assert refused(keyed("puerto-rican", 4, script, deal=2), line).code == code


@pytest.mark.parametrize(("last", "bonus"), [("5-2", 100), ("5-3", 0)])
def test_a_tile_added_after_the_end_is_not_taken_for_the_last_one(last, bonus):
    script = f"{TWO_AND_FIVE}; {last}; fix played 0-0 East tiles East 1"
    assert bonus_for("puerto-rican", script, bonus_hands=[]) == bonus


def test_a_last_tile_taken_off_the_record_earns_nothing():
    script = "North: 6-6; out North; fix unplayed 6-6 tiles North 0"
    assert bonus_for("puerto-rican", script, bonus_hands=[]) == 0


def test_a_bonus_claimed_after_the_hand_is_judged_by_the_score_in_play():
    ending = "won North 47; claim paso-corrido North --hand 2"
    paid = screen("dominican", 4, f"won North 138; {ending}", bonus_can_win=False)
    withheld = screen("dominican", 4, f"won North 190; {ending}", bonus_can_win=False)
    assert (each(paid)[0], each(withheld)[0]) == (138 + 25 + 47, 190 + 47)
