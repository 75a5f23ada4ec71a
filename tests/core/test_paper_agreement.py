"""The engine against the simulated table, after each entry of matches kept as on paper."""

import pytest

from companion import Match, load_rules, state_data
from tests.support.simulated_table import GAMES, NAMES, shown
from tests.support.table_paper import TEAMS, paper_hands
from tests.support.table_trains import SEATS, TRAIN_GAMES, TrainTable

SEEDS = range(6)
TEAM_GAMES = [
    *[(game, {}) for game in GAMES if GAMES[game].teams],
    ("all-fives", {"teams": True}),
    ("fives-and-threes", {"teams": True}),
    ("jamaican", {"bonus_after_one_all": 1, "bonus_after_tie": 1, "bonus_key": 1}),
    ("dominican", {"bonus_opening_pass": 25, "bonus_can_win": False, "double_blank": 25}),
    ("partners", {"rounding": "tens", "target": 20}),
]


def check_agrees(match, lines):
    """Gives the last JSON."""
    keyed = []
    for line in lines:
        keyed.append(line.text)
        data = state_data(match.enter(line.text))
        assert shown(data, line.expected) == line.expected, "; ".join(keyed)
    return data


def paper_lines(*args, **options):
    return [line for hand in paper_hands(*args, **options) for line in hand.lines]


@pytest.mark.sweep
@pytest.mark.parametrize("by", ["counts", "round"])
@pytest.mark.parametrize("highest", [6, 9, 12, 15])
@pytest.mark.parametrize("game", TRAIN_GAMES)
def test_train_games_with_latecomers_and_leavers(game, highest, by):
    for players in TRAIN_GAMES[game].deal:
        settings = {"highest": highest} | [{}, {"hands": 4}, {"double_blank": 25}][players % 3]
        table = TrainTable(game, players, 1, comings=0.25, **settings)
        match = Match(load_rules(game, **settings), SEATS[:players], game=game)
        assert check_agrees(match, table.lines(by))["phase"] == "over"


@pytest.mark.parametrize("game", TRAIN_GAMES)
def test_train_games_as_they_come(game):
    match = Match(load_rules(game), SEATS[:4], game=game)
    last = check_agrees(match, TrainTable(game, 4, 2).lines("counts"))
    assert (last["phase"], last["hand"]) == ("over", 13 if game == "mexican-train" else 10)


@pytest.mark.sweep
@pytest.mark.parametrize("by", ["won", "counts"])
@pytest.mark.parametrize(("game", "settings"), TEAM_GAMES, ids=str)
def test_two_named_teams(game, settings, by):
    for seed in SEEDS:
        lines = paper_lines(game, 4, seed, by=by, named_teams=True, max_hands=20, **settings)
        check_agrees(Match(load_rules(game, **settings), TEAMS, game=game), lines)


@pytest.mark.sweep
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game", ["all-fives", "muggins", "fives-and-threes"])
def test_points_marked_in_play(game, players):
    for seed in SEEDS:
        match = Match(load_rules(game, keyed="scores"), NAMES[:players], game=game)
        assert check_agrees(match, paper_lines(game, players, seed))["phase"] == "over"
