"""All Fives, Muggins, and Fives and Threes."""

import pytest

from tests.core.keying import each, key, keyed, refused, result, screen


def end_counts(game, script, **settings):
    match = keyed(game, 2, **settings)
    return [key(match, line)["end_count"] for line in script.split(";")]


@pytest.mark.parametrize(
    ("script", "counts"),
    [
        ("6-6; 6-3; 6-1; 1-2", [12, 15, 4, 5]),
        ("1-1; 1-3; 1-2; 1-4 up", [2, 5, 5, 9]),
        ("6-4; 4-4; 6-6; 4-0", [10, 14, 20, 12]),
        ("2-2; 2-3; 2-4; 2-5; 2-6; 6-6", [4, 7, 7, 12, 18, 24]),
    ],
)
def test_all_fives_end_counts(script, counts):
    assert end_counts("all-fives", script) == counts


def test_multiples_of_five_score_at_once():
    assert each(screen("all-fives", 2, "6-6; 6-3; 6-1; 1-2")) == [0, 20]


def test_arms_open_once_both_sides_of_the_spinner_are_covered():
    match = keyed("all-fives", 2, "6-6; 6-3")
    assert refused(match, "6-1 up").code == "no-fit"
    assert key(match, "6-1")["ends"] == [3, 1, 6, 6]


def test_only_the_first_double_is_a_spinner():
    assert screen("all-fives", 2, "6-4; 4-4; 6-6; 6-1")["ends"] == [1, 4]


def test_arms_may_be_set_to_open_at_once():
    data = screen("all-fives", 2, "6-6; 6-3 up", arms_open="at-once")
    assert (data["ends"], data["end_count"]) == ([6, 6, 3, 6], 15)


def test_muggins_has_no_arms():
    match = keyed("muggins", 2, "6-6; 6-3; 6-1")
    assert (refused(match, "6-2").code, match.state.ends) == ("no-fit", (3, 1))


def test_equal_numbers_are_asked_about_when_one_is_a_double():
    match = keyed("muggins", 2, "3-3; 3-1; 1-2; 2-3 on 2")
    assert refused(match, "3-4").choices == ("left", "right")
    assert key(match, "3-4 left")["end_count"] == 10


def test_a_last_tile_is_asked_about_only_where_the_score_depends_on_it():
    assert refused(keyed("muggins", 2, "5-1; 1-2", deal=2), "5-2").code == "which-end"
    assert screen("muggins", 2, "4-1; 1-2; 4-2", deal=2)["phase"] == "counting"


def test_a_least_first_score():
    match = keyed("muggins", 2, least_first_score=10)
    assert each(key(match, "4-1; 1-6")) == [0, 10]
    assert each(key(match, "6-0; 4-5")) == [0, 15]


def test_all_fives_is_won_the_moment_the_target_is_reached():
    match = keyed("all-fives", 2, "score North 190; 5-5")
    data = key(match, "")
    assert (data["phase"], data["result"], data["match_winners"]) == ("over", None, ["North"])
    assert refused(match, "5-0").code == "match-over"


def test_a_penalty_that_undoes_a_win_with_the_last_tile_lets_the_hand_be_scored():
    match = keyed("muggins", 2, "score North 195; 1-1; draw all; pass; 1-3", deal=2)
    assert (match.state.phase, match.state.result) == ("over", None)
    data = key(match, "score North -190")
    assert (data["phase"], each(data)) == ("settled", [10 + 160, 0])


@pytest.mark.parametrize(
    ("script", "points"), [("6-6; 6-3", 8), ("6-1; 1-3", 3), ("6-2; 2-1", 0), ("6-1; 1-4", 2)]
)
def test_fives_and_threes_scores_the_quotients(script, points):
    assert each(screen("fives-and-threes", 2, script))[1] == points


@pytest.mark.parametrize(("start", "end", "phase"), [(58, 61, "over"), (59, 59, "playing")])
def test_the_match_ends_on_exactly_sixty_one(start, end, phase):
    data = screen("fives-and-threes", 2, f"score North {start}; 6-3")
    assert (each(data)[0], data["phase"]) == (end, phase)


# North goes out with an end count of 9, which is worth 3.
OUT_ON_NINE = "6-1; 1-2; 2-3"


@pytest.mark.parametrize(
    ("start", "end", "points", "phase"),
    [(0, 4, 1, "settled"), (57, 61, 1, "over"), (58, 58, 0, "settled"), (60, 60, 0, "settled")],
)
@pytest.mark.parametrize(("how", "then"), [("all", ""), ("plays", "out North")])
def test_the_last_tile_and_going_out_score_together(how, then, start, end, points, phase):
    script = f"score North {start}; {OUT_ON_NINE}; {then}"
    data = screen("fives-and-threes", 2, script, deal=2, keyed=how)
    assert (each(data)[0], data["phase"]) == (end, phase)
    assert data["result"] == result("out", "North", points)


def test_they_still_score_together_after_the_chain_is_corrected():
    script = f"score North 58; {OUT_ON_NINE}; fix played 1-1 East tiles East 1"
    assert each(screen("fives-and-threes", 2, script, deal=2)) == [58, 0]


def test_both_partners_must_go_out_and_one_who_is_out_is_skipped():
    match = keyed("fives-and-threes", 4, "0-1; 1-2; pass; pass; 2-4", teams=True, deal=2)
    assert key(match, "pass; 4-4; pass")["turn"] == "East"
    data = key(match, "pass; 4-1")
    assert (data["result"], each(data)) == (result("out", "North South", 1), [1, 0, 1, 0])
