"""What a careless keyer's slips cost in extra entries."""

from collections.abc import Iterator

from scripts.benchmark.figures import Figure
from tests.support.careless_keyer import cost_of_slips

MATCHES = 40


def figures() -> Iterator[Figure]:
    for game, players in (("pip-race", 3), ("partners", 4), ("hughie", 4), ("all-fives", 3)):
        slips, extra = cost_of_slips(game, players, range(MATCHES))
        yield Figure(f"Extra entries for each slip, `{game}`", extra, detail=f"{slips} slips")
