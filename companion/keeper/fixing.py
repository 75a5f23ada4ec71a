"""What a table has to be asked to get the record back in step, and the fix that comes of it."""

from collections.abc import Sequence

from companion.core.model.chain import End
from companion.core.model.entries import Fix, Play
from companion.core.rules.choices import EndScoring
from companion.core.state import Phase, State, WholeState
from companion.core.tiles import Tile
from companion.keeper.questions import recounts_wanted


def as_latest_play(state: State, tile: Tile, seat: int) -> Play | None:
    """The entry for a forgotten tile, if it can have been the last one laid."""
    chain = state.hand.chain
    if state.phase != Phase.PLAYING or tile in chain.tiles or not chain.directions_for(tile):
        return None
    return Play(tile, by=seat, force=True)


def likely_ends(state: State, numbers: Sequence[int]) -> list[End]:
    """Each is a double only if the record has that double there."""
    recorded = dict(enumerate(state.hand.chain.ends))
    return [End(n, recorded.get(direction) == End(n, True)) for direction, n in enumerate(numbers)]


def doubles_matter(state: State) -> bool:
    return state.rules.end_scoring != EndScoring.NONE


def fix_of_ends(state: State, ends: Sequence[End], played: tuple[tuple[Tile, int], ...]) -> Fix:
    """Ends that are right already are left out where they can be: giving them stops the checks."""
    are_right = tuple(end.number for end in ends) == state.ends and not doubles_matter(state)
    return Fix(ends=() if played and are_right else tuple(ends), played=played)


def turn_matters(state: State) -> bool:
    return state.hand.ending is None


def hands_to_recount(state: WholeState) -> list[State]:
    return [each for each in state.hands() if recounts_wanted(each)]
