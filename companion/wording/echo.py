"""The last entry, told back so that a slip is seen."""

from companion.core.model.entries import Blocked, Claim, Draw, Miss, Pass, Play, Redeal, Score
from companion.core.state import State
from companion.notation.write import write
from companion.phrases import counted
from companion.wording.results import gain_line


def echo(state: State) -> str:
    """A sentence on the entry that led to this state."""
    if state.last is None:
        return ""
    entry, seat = state.last
    name = "" if seat is None else state.names[seat]
    laid = state.hand.chain.laid
    match entry:
        case Play() if laid and laid[-1].tile == entry.tile:
            return f"{state.names[laid[-1].seat]} laid {entry.tile}."
        case Play() | Miss():
            return f"{name} missed{f' with {entry.tile}' if entry.tile else ''}."
        case Draw():
            return f"{name} has drawn {counted(state.hand.drawn, 'tile')}."
        case Pass():
            return f"{name} passed."
        case Blocked():
            return "The table declared a block."
        case Redeal():
            return f"Hand {state.number} is dealt again."
        case Score():
            return gain_line(state, state.scored.gains[-1])
        case Claim() if not state.hand.claims:
            return gain_line(state, state.scored.gains[-1])
    return f"Keyed `{write(entry, state.names)}`."
