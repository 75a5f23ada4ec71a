"""The chain in the order in which it lies, for every view that draws it."""

from companion.core.model.chain import DIRECTIONS, Chain, Laid
from companion.language import tr


def chain_lines(chain: Chain) -> dict[str, list[tuple[int, int]]]:
    """The main line from left to right, then each arm from the spinner outwards."""
    arms = {
        direction: [_halves(laid) for laid in chain.laid if laid.direction == direction]
        for direction in range(len(DIRECTIONS))
    }
    first = [
        _halves(laid) for laid in chain.laid if laid.direction is None and laid.leaves is not None
    ]
    lines = {
        "": [*(halves[::-1] for halves in reversed(arms[0])), *first, *arms[1]],
        tr("Up"): arms[2],
        tr("Down"): arms[3],
        tr("Also laid"): [_halves(laid) for laid in chain.laid if laid.leaves is None],
    }
    return {label: tiles for label, tiles in lines.items() if tiles}


def _halves(laid: Laid) -> tuple[int, int]:
    """The half that was matched, then the half left open."""
    leaves = laid.tile.low if laid.leaves is None else laid.leaves
    return laid.tile.other(leaves), leaves
