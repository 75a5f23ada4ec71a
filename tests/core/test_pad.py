"""Hands written down as on paper, and changes to a running match."""

import pytest

from companion import Match, load_rules, state_data
from companion.views.sheet import sheet_data
from tests.core.keying import each, key, keyed, refused, result, screen

SCORES = {"keyed": "scores"}


def teams(game, script="", **settings):
    match = Match(load_rules(game, **settings), ["Us", "Them"], game)
    key(match, script)
    return match


def test_two_names_are_the_teams_and_only_scores_are_kept():
    match = teams("dominican", "won Us 35; claim capicua")
    assert state_data(match.state)["result"] == result("won", "Us", 60)
    assert refused(match, "Us: 6-6").code == "not-keyed"
    assert refused(match, "set keyed=all").code == "not-keyed"


@pytest.mark.parametrize(
    ("game", "needed"), [("dominican", ["Us", "Them"]), ("partners", ["Them"])]
)
def test_the_winning_team_is_counted_only_if_its_pips_score(game, needed):
    assert state_data(teams(game, "out Us").state)["counts_needed"] == needed


def test_a_team_is_asked_for_where_the_lightest_hand_wins_a_block():
    match = teams("cuban")
    assert refused(match, "blocked").choices == ("Us", "Them")
    assert key(match, "Them: blocked; count 30")["result"] == result("blocked", "Them", 30)


def test_won_is_never_rounded_and_earns_the_hands_bonus():
    assert each(screen("all-fives", 2, "won North 13")) == [13, 0]
    assert teams("puerto-rican", "won Us 30; won Them 10").state.side_scores == (130, 85)


def test_points_may_be_left_out_only_where_a_hand_is_worth_one():
    assert teams("jamaican", "won Us; won Us").state.side_scores == (2, 0)
    assert refused(teams("partners"), "won Us").code == "usage"


def test_won_finishes_the_hand_in_progress_and_keeps_its_points():
    data = screen("all-fives", 2, "5-5; won East 20")
    assert (data["hand"], each(data)) == (1, [10, 20])


def test_a_hand_is_rewritten_however_it_was_keyed():
    script = "out North; count --total 20; out East; count --total 11; won East 20 --hand 1"
    assert each(screen("partners", 4, script, **SCORES)) == [0, 31, 0, 31]


def test_a_mark_starts_the_next_row_and_a_score_does_not():
    match = keyed("all-fives", 2, "out North; count 13; score East 5; mark East 15", **SCORES)
    assert [row["points"] for row in sheet_data(match.state)["hands"]] == [[15, 5], [0, 15]]


def test_a_struck_hand_keeps_its_number_and_uses_nothing_up():
    match = teams("puerto-rican", "won Us 10; won Them 20; strike 1", hands=2)
    assert (match.state.number, match.state.side_scores, match.state.phase) == (
        2,
        (0, 120),
        "settled",
    )
    assert [row["how"] for row in sheet_data(match.state)["hands"]] == ["struck", "won"]
    assert each(key(match, "won Us 10 --hand 1")) == [110, 95]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("strike 3", "no-such-hand"),
        ("won Us 5 --hand 0", "no-such-hand"),
        ("round 1 2 3", "bad-row"),
        ("round Us 1 Us 2", "bad-row"),
        ("won Others 5", "unknown-player"),
        ("set target=30", "already-passed"),
        ("set hands=1", "already-passed"),
        ("set tie=void", "bad-setting"),
        ("count 4 9", "which-counts"),
        ("mark Us 5", "not-in-game"),
        ("join Late", "not-in-game"),
        ("seat Us Them", "bad-name"),
    ],
)
def test_what_cannot_be_is_refused(line, code):
    assert refused(teams("dominican", "won Us 35; won Them 5"), line).code == code


def test_a_tally_ends_after_its_rows_however_they_are_keyed():
    match = keyed(
        "tally", 2, "round 5 9; score North 1; score East 2; score East 1", hands=3, wins="lowest"
    )
    assert refused(match, "score East 4").code == "bad-row"
    data = key(match, "score North 0")
    assert (data["hand"], data["match_winners"]) == (3, ["North"])


def test_a_new_target_reopens_a_match_and_moves_no_points():
    match = keyed("fives-and-threes", 2, "mark North 60; mark North 8; mark North 1", **SCORES)
    assert match.state.is_over
    data = key(match, "set target=121")
    assert (each(data), data["match_winners"]) == ([61, 0], [])


def test_keying_less_starts_at_once_and_keying_more_with_the_next_hand():
    match = keyed("pip-race", 2, "North: 6-6; set keyed=scores; set keyed=all")
    assert refused(match, "6-1").code == "not-keyed"
    assert each(key(match, "won East 9; North: 5-5"), "tiles") == [6, 7]


def test_a_hand_is_credited_to_whoever_ended_it():
    state = keyed(
        "draw", 2, "won North; seat North Sub; East: 6-6; seat East Other; won Other"
    ).state
    after = state.scored.after
    assert state.scores == {"Sub": 1, "Other": 1}
    assert [(c.hands, c.hands_won) for c in (*after.credits, *after.former)] == [
        (1, 0),
        (1, 1),
        (1, 1),
        (1, 0),
    ]


def test_a_latecomer_starts_from_the_worst_score_even_after_a_rewrite():
    match = keyed("mexican-train", 2, "round 10 30; join Late; round 1 2 3")
    assert each(key(match, "round 50 30 --hand 1")) == [51, 32, 53]
    assert refused(match, "round Late 4 --hand 1").code == "not-seated"


def test_one_who_leaves_has_no_place_in_later_rows_and_cannot_win():
    data = screen("mexican-train", 3, "round 0 20 30; leave North; round 4 5; finish")
    assert (each(data), each(data, "left"), data["match_winners"]) == (
        [0, 24, 35],
        [True, False, False],
        ["East"],
    )


def test_each_round_of_a_train_game_starts_from_the_next_double():
    match = keyed(
        "chickenfoot", 2, "out North; count East 0-0 2-1; round 1 1; strike 2; fill East 4"
    )
    data = state_data(match.state)
    assert (data["starting_double"], each(data), match.state.rules.length) == ("8-8", [0, 57], 10)
    assert key(match, "fill North 2")["result"] == result("round", "", 0)


@pytest.mark.parametrize(
    ("rounding", "pips", "points"),
    [("up", 1, 5), ("up", 0, 0), ("tens", 4, 1), ("tens", 34, 3), ("tens", 35, 4), ("tens", 0, 0)],
)
def test_further_roundings(rounding, pips, points):
    assert each(screen("pip-race", 2, f"out North; count {pips}", rounding=rounding))[0] == points


def test_further_bonuses():
    assert each(screen("international", 4, "1-3; pass; pass", bonus_opening_pass=30))[:2] == [30, 0]
    corrido = "score North 190; North: 6-6; pass; pass; pass; 6-1"
    assert each(screen("dominican", 4, corrido, bonus_can_win=False))[0] == 190
    assert teams(
        "jamaican", "won Us; won Them; won Them", bonus_after_one_all=1
    ).state.side_scores == (0, 2)


def test_a_row_of_noughts_is_a_tie_where_a_tie_scores_nothing():
    after_a_tie = keyed("jamaican", 4, "round 0 0; won North", bonus_after_tie=1)
    after_a_row = keyed("jamaican", 4, "round 1 0; won North", bonus_after_tie=1)
    assert (after_a_tie.state.result.points, after_a_row.state.result.points) == (2, 1)


def test_a_redeal_does_not_give_the_lead_back_to_somebody_who_left():
    match = keyed("hughie", 3, "set keyed=scores; leave North; redeal")
    assert match.state.turn == "East"
