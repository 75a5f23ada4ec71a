"""How often Blind Hughie's suggestion of a block is false, and how many blocks it misses."""

from collections import Counter
from collections.abc import Iterator

from scripts.benchmark.figures import Figure
from tests.support.simulated_table import GAMES
from tests.support.suggested_blocks import BLIND_GAMES, block_counts

# For each number of players. Double-nine hands are long, and block often.
HANDS = {"hughie-nine": 150, "hughie-boneyard": 100}
USUAL_HANDS = 600
KINDS = ("foreseen", "unforeseen", "closed", "at-once")


def figures() -> Iterator[Figure]:
    named = Counter[str]()
    for game in BLIND_GAMES:
        seeds, unnamed = range(HANDS.get(game, USUAL_HANDS)), Counter[str]()
        for players in GAMES[game].deal:
            unnamed += block_counts(game, players, seeds, "unnamed")
            named += block_counts(game, players, seeds, "named")
        yield from _figures(f"`{game}`", unnamed)
    # Too few are suggested to give a share for each game.
    yield from _figures("misses named", named)


def _figures(label: str, counts: Counter[str]) -> Iterator[Figure]:
    if counts["all"]:
        shares = {kind: 100 * counts[f"false-{kind}"] / counts[kind] for kind in ("all", "first")}
        detail = "; ".join(f"{kind}: {shares[kind]:.0f}% of {counts[kind]}" for kind in shares)
        yield Figure(
            f"False suggestions of a block, {label}", max(shares.values()), 30, "%", detail
        )
    # Closed chains need no estimate, so they do not flatter it.
    blocks = sum(counts[kind] for kind in KINDS if kind != "closed")
    missed = 100 * counts["unforeseen"] / max(blocks, 1)
    detail = ", ".join(f"{counts[kind]} {kind}" for kind in KINDS if counts[kind])
    yield Figure(f"Blocks played on unforeseen, {label}", missed, 50, "%", detail)
