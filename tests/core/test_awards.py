"""Who wins a hand, for how much, who leads the next, and how matches end."""

import pytest

from tests.core.keying import each, key, keyed, refused, result, screen

NS, EW = "North South", "East West"


@pytest.mark.parametrize(
    ("game", "counts", "settings", "winners", "points"),
    [
        ("draw", "8 3 20", {}, "East", 1),
        ("draw", "3 3 20", {}, "North East", 1),
        ("pip-race", "4 9 12", {}, "North", 13),
        ("pip-race", "4 4 12", {}, "", 0),
        ("hughie", "6 9 6", {}, "North South", 1),
        ("hughie-scored", "6 9 7", {}, "North", 16),
        ("hughie-scored", "6 9 6", {}, "", 0),
        ("hughie-teams", "1 9 20 10", {}, EW, 1),
        ("partners", "1 9 20 10", {}, EW, 21),
        ("partners", "1 9 18 10", {}, "", 0),
        ("international", "1 9 20 10", {}, EW, 40),
        ("cuban", "1 9 20 10", {}, NS, 19),
        ("cuban", "2 9 2 10", {}, NS, 19),  # partners who tie still win
        ("cuban", "2 2 5 10", {}, "", 0),
        ("jamaican", "1 9 20 10", {}, NS, 1),
        ("all-fives", "2 6 6", {}, "North", 10),
        ("all-fives", "2 7 7", {}, "North", 15),  # added first: not 5 + 5
        ("all-fives", "2 3 3", {}, "North", 5),
        ("all-fives", "2 7 7", {"rounding": "down"}, "North", 10),
    ],
)
def test_a_blocked_hand(game, counts, settings, winners, points):
    data = screen(game, len(counts.split()), f"blocked; count {counts}", **settings)
    assert data["result"] == result("blocked", winners, points)
    assert each(data) == [points * (name in winners) for name in each(data, "name")]


@pytest.mark.parametrize(
    ("game", "needed", "points"),
    [
        ("draw", "", 1),
        ("pip-race", "East South West", 21),
        ("partners", "East West", 14),
        ("international", "East South West", 21),
        ("all-fives", "East South West", 20),
        ("jamaican", "", 1),
    ],
)
def test_going_out_asks_only_for_the_counts_that_matter(game, needed, points):
    match = keyed(game, 4)
    assert key(match, "out North")["counts_needed"] == needed.split()
    data = key(match, ";".join(f"count {name} 7" for name in needed.split()))
    assert data["result"]["points"] == points


@pytest.mark.parametrize(("opener", "winners"), [("East", EW), ("South", NS)])
def test_a_dominican_tie_goes_to_the_side_that_opened(opener, winners):
    data = screen("dominican", 4, f"blocked; fix opener {opener}; count 5 4 5 6")
    assert data["result"] == result("blocked", winners, 20)


def test_a_tie_that_the_opener_is_not_part_of_goes_to_nobody():
    data = screen("draw", 3, "blocked; fix opener South; count 5 5 9", tie="leader")
    assert data["result"] == result("blocked", "", 0)


def test_a_block_may_be_settled_between_the_blocker_and_the_next_player():
    match = keyed("dominican", 4, block_winner="blocker-or-next")
    assert refused(match, "blocked").code == "who-blocked"
    assert key(match, "West: blocked; count 9 1 30 10")["result"] == result("blocked", NS, 50)


def test_only_those_two_are_counted_when_the_award_is_one_point():
    match = keyed("jamaican", 4, block_winner="blocker-or-next")
    assert key(match, "West: blocked")["counts_needed"] == ["North", "West"]
    assert key(match, "count 9 8")["result"] == result("blocked", EW, 1)


def opener_after(game, players, script, **settings):
    return screen(game, players, f"{script}; redeal", **settings)["turn"]


@pytest.mark.parametrize(
    ("game", "script", "opener"),
    [
        ("draw", "out East", None),
        ("hughie", "out West", "East"),
        ("hughie", "South: 1-2; out West", "West"),
        ("partners", "West: 6-6; out East; count 5 5", "North"),
        ("puerto-rican", "out West; count 5 5 5", "West"),
        ("puerto-rican", "blocked; count 9 5 9 4", "West"),
        ("cuban", "South: 1-2; blocked; count 9 9 20 20 --force", "South"),
        ("jamaican", "out East", "East"),
        ("jamaican", "out East; blocked; count 4 4 9 9", None),
        ("jamaican", "out East; out North", None),
    ],
)
def test_who_is_expected_to_open_the_next_hand(game, script, opener):
    assert opener_after(game, 4, script) == opener


def test_the_winners_partner_may_lead_instead_and_with_any_tile():
    assert screen("jamaican", 4, "out East; West: 2-1")["turn"] == "North"


@pytest.mark.parametrize("script", ["out East; out North", "out East; blocked; count 4 4 9 9"])
def test_double_six_opens_after_six_love_is_broken_or_a_tie(script):
    assert refused(keyed("jamaican", 4, script), "North: 5-5").code == "bad-opening"


def test_six_love_is_won_while_some_side_has_none():
    match = keyed("cut-throat", 3, "out East;" + "out North;" * 5)
    assert (each(key(match, "")), match.state.phase) == ([5, 1, 0], "settled")
    assert key(match, "out North")["match_winners"] == ["North"]


def test_six_love_starts_again_once_every_side_has_won():
    assert each(screen("cut-throat", 3, "out East;" + "out North;" * 5 + "out South")) == [0, 0, 0]


def test_a_match_ends_only_after_the_hand_in_which_the_target_is_reached():
    match = keyed("pip-race", 2, "North: 3-3; score East +60")
    assert match.state.phase == "playing"
    assert key(match, "out North; count 61")["match_winners"] == ["North"]


def test_equal_scores_share_a_match_of_so_many_hands():
    assert screen("draw", 3, "out North; out South", hands=2)["match_winners"] == ["North", "South"]


def test_a_replayed_block_needs_no_count_and_uses_up_no_hand():
    match = keyed("hughie", 2, "blocked", block_winner="nobody", hands=1)
    assert (key(match, "")["result"], match.state.phase) == (result("blocked", "", 0), "settled")
    data = key(match, "out East")
    assert (data["hand"], data["match_winners"]) == (2, ["East"])


def test_undo_goes_back_into_a_match_that_was_won():
    assert screen("hughie", 2, "out East; undo", target=1)["phase"] == "opening"


def test_a_score_entry_counts_for_the_side():
    data = screen("partners", 4, "score South +10; score North -25 misdeal")
    assert each(data) == [-15, 0, -15, 0]


@pytest.mark.parametrize(("wins", "winner"), [("highest", "East"), ("lowest", "North")])
def test_a_tally_ends_at_its_target(wins, winner):
    match = keyed("tally", 2, "score North 12; score East 30; score North 8", target=50, wins=wins)
    assert (key(match, "")["hand"], match.state.match_winners) == (2, [])
    assert key(match, "score East 20")["match_winners"] == [winner]


@pytest.mark.parametrize("line", ["6-6", "pass", "blocked", "out North", "count North 3", "redeal"])
def test_a_tally_takes_only_scores(line):
    assert refused(keyed("tally", 1), line).code == "not-in-game"
