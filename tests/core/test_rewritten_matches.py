"""A match whose hands were rewritten or struck ends as the same match keyed rightly at first."""

from collections import Counter
from random import Random

import pytest

from companion import Match, load_rules, state_data
from companion.views.sheet import sheet_data
from tests.support.agreement import match_for
from tests.support.simulated_table import GAMES, NAMES, played_hands
from tests.support.table_paper import PaperHand, paper_hands
from tests.support.table_trains import SEATS, TRAIN_GAMES, TrainTable

SEEDS = range(6)


def standing(match):
    data = state_data(match.state)
    scores = [(player["name"], player["score"]) for player in data["players"]]
    return scores, data["match_winners"], sheet_data(match.state)["totals"]


def key_with_false_hands(new_match, hands, false_row, rng):
    """Key wrong rows and false starts, and put them right some hands later. Counts those."""
    right, match, owed, made = new_match(), new_match(), [], Counter()

    def put_right():
        rng.shuffle(owed)
        while owed:
            made[owed[-1].split()[0]] += 1
            match.enter(owed.pop())

    def enter(text):
        if match.state.is_over:
            put_right()
        match.enter(text)

    for hand in hands:
        if rng.random() < 0.25:
            enter(false_row(match))
            owed.append(f"strike {match.state.number}")
        if hand.in_play or hand.claims:
            put_right()  # whether these points are paid may depend on the score
        for line in hand.in_play:
            enter(line.text)
        if hand.row and not hand.claims and rng.random() < 0.4:
            enter(false_row(match))
            owed.append(f"{hand.row} --hand {match.state.number}")
        else:
            for line in hand.ending:
                enter(line.text)
        for line in hand.claims:
            match.enter(line.text)
        for line in hand.lines:
            right.enter(line.text)
        if rng.random() < 0.3 or hand is hands[-1]:
            put_right()
        if not owed:
            assert standing(match) == standing(right), match.entries
    return made


def any_row(rng, match, most):
    seated = [each["name"] for each in state_data(match.state)["players"] if not each.get("left")]
    verb = "round" if rng.random() < 0.3 else "won"
    return f"{verb} {rng.choice(seated)} {rng.randint(1, most)}"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        *[(game, {}) for game in GAMES],
        ("jamaican", {"bonus_after_one_all": 1, "bonus_after_tie": 1}),
        ("puerto-rican", {"hands": 5, "target": 2000}),
    ],
    ids=str,
)
def test_hands_kept_by_scores(game, settings):
    rng, made = Random(game), Counter()
    most = max(1, (GAMES[game].target or 1) // 4)
    for seed in SEEDS:
        players = rng.choice(list(GAMES[game].deal))
        made += key_with_false_hands(
            lambda players=players: match_for(game, players, keyed="scores", **settings),
            list(paper_hands(game, players, seed, max_hands=12, **settings)),
            lambda match: any_row(rng, match, most),
            rng,
        )
    assert made["strike"] and made["won"]


@pytest.mark.parametrize("game", [*TRAIN_GAMES, "tally"])
def test_rows_where_everyone_scores(game):
    rng, made = Random(game), Counter()
    rules = load_rules(game, hands=10)
    for seed in SEEDS:
        table = TrainTable(game.replace("tally", "chickenfoot"), 4, seed, comings=0.2, hands=10)
        hands = [
            PaperHand([], [line], [], line.text if line.text.startswith("round") else None)
            for line in table.lines("round")
        ]
        made += key_with_false_hands(
            lambda: Match(rules, SEATS[:4], game=game),
            hands,
            lambda match: (
                "round " + " ".join(str(rng.randrange(90)) for _ in match.state.setup.seated)
            ),
            rng,
        )
    assert made["strike"] and made["round"]


def first_hand_then_rows(game, players, first, rows):
    match = match_for(game, players, target=5000, finish="after-hand")
    for line in [*first, *rows]:
        match.enter(line)
    return match


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_a_hand_whose_plays_were_keyed(game):
    rng, rewritten = Random(game), 0
    for seed in SEEDS:
        players = rng.choice(list(GAMES[game].deal))
        hands = played_hands(game, players, seed, target=5000, finish="after-hand")
        steps = next(steps for hand, steps in hands if hand.result)
        played = [step.line for step in steps]
        truth, *rows = (f"won {rng.choice(NAMES[:players])} {rng.randrange(60)}" for _ in range(5))

        match = first_hand_then_rows(game, players, played, [*rows, "strike 1"])
        assert standing(match) == standing(first_hand_then_rows(game, players, [], rows))

        # `won` must take the place of the last entry, which can be done if that scored nothing.
        scores_in_play = GAMES[game].end_scoring != "none" or "paso-corrido" in steps[-1].events
        keeps_a_bonus = any(name in steps[-1].events for name in ("capicu", "capicua", "chuchazo"))
        if (steps[-1].tile is None or not scores_in_play) and not keeps_a_bonus:
            match = first_hand_then_rows(game, players, played, [*rows, f"{truth} --hand 1"])
            right = first_hand_then_rows(game, players, [*played[:-1], truth], rows)
            assert standing(match) == standing(right)
            rewritten += 1
    assert rewritten
