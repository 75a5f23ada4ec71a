"""How often one `mend` puts right a play that was forgotten at the joystick."""

from collections import Counter

from tests.benchmark.figures import Figure
from tests.support.forgotten_plays import mend_outcomes
from tests.support.simulated_table import GAMES

MATCHES = 36


def figures():
    by_game = [_outcomes(game) for game in GAMES]
    failed = max(100 * (1 - outcomes["true"] / _mends(outcomes)) for outcomes in by_game)
    detail = f"{len(by_game)} games, at least {min(map(_mends, by_game))} mends in each"
    yield Figure("Mends that miss the true state, in the worst game", failed, 5, "%", detail)
    total = sum(by_game, Counter())
    detail = f"of {_mends(total)}; in {total['noticed']} more, a later key was refused"
    yield Figure("Mends that are silently wrong", total["wrong"], 0, detail=detail)


def _outcomes(game):
    seatings = GAMES[game].deal
    seeds = range(MATCHES // len(seatings))
    return sum((mend_outcomes(game, players, seeds) for players in seatings), Counter())


def _mends(outcomes):
    return outcomes.total() - outcomes["noticed"]
