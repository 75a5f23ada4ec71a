"""A table that deals real tiles, sees them all and plays whole matches at random.

It is the check on the engine, so it and the `table_*` modules import nothing from `companion`.
"""

from random import Random

from tests.support.table_games import GAMES, SEATINGS
from tests.support.table_scores import Scoresheet
from tests.support.table_steps import NAMES, Habits, Step, shown
from tests.support.table_turns import BlindHand, OpenHand

__all__ = ["GAMES", "NAMES", "SEATINGS", "Step", "played_hands", "shown", "simulate"]


def simulate(game, players, seed, **options):
    """Yield a `Step` for each entry of one match among `NAMES[:players]`."""
    for _, steps in played_hands(game, players, seed, **options):
        yield from steps


def played_hands(
    game,
    players,
    seed,
    *,
    misses="unnamed",
    counts="each",
    varied=False,
    max_hands=None,
    **settings,
):
    """Yield each hand of one match as it lies at its end, with its steps.

    `settings` are the game's, as for `load_rules`; `Habits` describes the keyer's options.
    The table stops after `max_hands`: by default 4 where nothing ends the match, and otherwise
    60, since six love can go on for ever.
    """
    rules = GAMES[game]._replace(**settings)
    sheet = Scoresheet(rules, players)
    rng = Random(f"{game} {players} {seed}")
    habits = Habits(misses, counts, varied)
    last = max_hands or (60 if rules.target or rules.hands else 4)
    number = 1
    while number <= last and not sheet.champions:
        hand = (BlindHand if rules.blind else OpenHand)(sheet, number, rng, habits)
        yield hand, list(hand.steps())
        number += hand.phase != "opening"
