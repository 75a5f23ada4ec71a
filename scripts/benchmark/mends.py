"""How often one `mend` puts right a forgotten play, for each way of keying."""

from collections import Counter
from collections.abc import Iterator

from scripts.benchmark.figures import Figure
from tests.support.forgotten_plays import KEYERS, mend_outcomes
from tests.support.simulated_table import GAMES

MATCHES = 36


def figures() -> Iterator[Figure]:
    for keyer in KEYERS:
        by_game = [_outcomes(game, keyer) for game in GAMES]
        total = sum(by_game, Counter[str]())
        refused = max(100 * outcomes["refused"] / _mends(outcomes) for outcomes in by_game)
        detail = f"{len(by_game)} games, at least {min(map(_mends, by_game))} mends in each"
        yield Figure(
            f"True mends refused, by {keyer}, in the worst game", refused, 0.2, "%", detail
        )
        detail = (
            f"of {_mends(total)}, of which {total['asked']} asked for an end; "
            f"in {total['noticed']} more, a later move could not be keyed"
        )
        yield Figure(f"Mends that are silently wrong, by {keyer}", total["wrong"], 0, detail=detail)


def _outcomes(game: str, keyer: str) -> Counter[str]:
    seatings = GAMES[game].deal
    seeds = range(MATCHES // len(seatings))
    each = (mend_outcomes(game, players, seeds, keyer=keyer) for players in seatings)
    return sum(each, Counter[str]())


def _mends(outcomes: Counter[str]) -> int:
    return outcomes.total() - outcomes["noticed"]
