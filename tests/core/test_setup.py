"""Settings and players that cannot make a match."""

import pytest

from companion import Match, Refusal, load_rules


def refusal_of(game, players, **settings):
    with pytest.raises(Refusal) as caught:
        Match(load_rules(game, **settings), [f"P{seat}" for seat in range(players)], game=game)
    return caught.value


@pytest.mark.parametrize(
    ("game", "players"),
    [("draw", 1), ("draw", 5), ("hughie", 6), ("hughie-teams", 3), ("tally", 0), ("tally", 11)],
)
def test_a_number_of_players_that_the_game_does_not_seat(game, players):
    assert refusal_of(game, players).code == "bad-players"


@pytest.mark.parametrize(
    ("game", "players", "settings", "both"),
    [
        ("draw", 3, {"teams": True}, ["teams", "3"]),
        ("draw", 4, {"deal": 8}, ["deal=8", "highest=6"]),
        ("draw", 2, {"reserve": 15}, ["reserve=15", "deal=7"]),
        ("muggins", 2, {"arms_open": "at-once"}, ["arms_open", "spinner"]),
        ("draw", 2, {"least_first_score": 10}, ["least_first_score", "end_scoring"]),
        ("hughie-boneyard", 2, {"keyed": "plays"}, ["no_match", "keyed"]),
        ("tally", 2, {"spinner": True}, ["spinner", "chain"]),
    ],
)
def test_a_contradiction_names_both_sides(game, players, settings, both):
    reason = refusal_of(game, players, **settings).message
    assert [words for words in both if words in reason] == both


@pytest.mark.parametrize(
    "settings",
    [
        {"highest": 7},
        {"target": 0},
        {"reserve": -1},
        {"reserve": True},
        {"teams": "maybe"},
        {"deal": 0},
        {"bonus_hands": ["many"]},
    ],
)
def test_a_value_that_a_setting_cannot_take(settings):
    assert refusal_of("draw", 2, **settings).code == "bad-setting"


@pytest.mark.parametrize(
    ("game", "settings", "nearest"),
    [
        ("draw", {"taget": 5}, "target"),
        ("draw", {"tie": "viod"}, "void"),
        ("hughy", {}, "hughie"),
    ],
)
def test_a_misspelling_gets_the_nearest_name(game, settings, nearest):
    assert f"Did you mean {nearest}?" in refusal_of(game, 2, **settings).message
