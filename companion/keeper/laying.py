"""The tiles to offer where each can be a button of its own."""

from typing import NamedTuple

from companion.core.model import proof
from companion.core.model.chain import End
from companion.core.model.entries import Play
from companion.core.play.laying import as_told_apart
from companion.core.state import State
from companion.core.tiles import Tile
from companion.keeper.questions import opening_wanted


class OpenEnd(NamedTuple):
    """Ends that are alike. `plays` has a place for each number left open; None if it is gone."""

    end: End
    directions: list[int]
    plays: list[Play | None]


def open_ends(state: State) -> list[OpenEnd]:
    """A tile that fits two of them is under both, so that choosing it also chooses the end."""
    alike: dict[End, list[int]] = {}
    for direction, end in enumerate(state.hand.chain.ends):
        alike.setdefault(as_told_apart(state.setup, end), []).append(direction)
    unplayed = proof.unplayed(state.setup, state.hand)

    def play(number: int, leaves: int, direction: int) -> Play | None:
        is_left = Tile.of(number, leaves) in unplayed
        return Play((number, leaves), direction=direction) if is_left else None

    numbers = range(state.rules.highest + 1)
    return [
        OpenEnd(end, directions, [play(end.number, leaves, directions[0]) for leaves in numbers])
        for end, directions in alike.items()
    ]


def opening_plays(state: State) -> list[Play]:
    """For a hand that is about to open."""
    wanted = opening_wanted(state)
    tiles = [wanted.tile] if wanted.tile else sorted(state.setup.tiles)
    return [Play(tile) for tile in tiles if tile.is_double or not wanted.must_be_double]


def tiles_to_count(state: State) -> list[Tile]:
    """Those that a player may be holding when the hand ends."""
    setup, hand = state.setup, state.hand
    if not proof.chain_is_known(hand):
        return sorted(setup.tiles)
    return sorted(proof.unplayed(setup, hand))
