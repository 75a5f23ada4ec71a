"""Keying the simulated table's matches into the product."""

from companion import Match, load_rules
from tests.support.simulated_table import NAMES, simulate

_KEYER_OPTIONS = ("misses", "counts", "varied", "max_hands")


def match_for(game, players, **options):
    """An empty match with the rules that `simulate` would play by, given the same options."""
    settings = {key: value for key, value in options.items() if key not in _KEYER_OPTIONS}
    return Match(load_rules(game, **settings), NAMES[:players], game=game)


def about_to_key(game, players, seed, **options):
    """Yield the match and each step just before the step is entered."""
    match = match_for(game, players, **options)
    for step in simulate(game, players, seed, **options):
        yield match, step
        match.enter(step.line)
