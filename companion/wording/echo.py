"""The last entry, told back so that a slip is seen."""

from companion.core.model.entries import (
    Blocked,
    Claim,
    Count,
    Draw,
    Fix,
    Glimpse,
    Miss,
    New,
    Out,
    Pass,
    Play,
    Redeal,
    Score,
    Step,
)
from companion.core.state import State
from companion.keeper.table import Change
from companion.language import tr, trn
from companion.notation.write import write
from companion.wording.results import gain_line


def _in_turn(state: State) -> str:
    return "" if state.last is None or state.last.seat is None else state.names[state.last.seat]


def echo(state: State) -> str:
    """A sentence on the entry that led to this state."""
    if state.last is None:
        return ""
    entry, name, laid = state.last.entry, _in_turn(state), state.hand.chain.laid
    match entry:
        case Play() if laid and laid[-1].tile == entry.tile:
            return tr("{name} laid {tile}.", name=state.names[laid[-1].seat], tile=entry.tile)
        case Play() | Miss() if entry.tile:
            return tr("{name} missed with {tile}.", name=name, tile=entry.tile)
        case Miss():
            return tr("{name} missed.", name=name)
        case Draw():
            drawn = state.hand.drawn
            return trn(
                "{name} has drawn {n} tile.", "{name} has drawn {n} tiles.", drawn, name=name
            )
        case Pass():
            return tr("{name} passed.", name=name)
        case Blocked():
            return tr("The table declared a block.")
        case Redeal():
            return tr("Hand {number} is dealt again.", number=state.number)
        case Score():
            return gain_line(state, state.gain(-1))
        case Claim() if not state.hand.claims:
            return gain_line(state, state.gain(-1))
    return tr("Keyed `{entry}`.", entry=write(entry, state.names))


def brief_echo(state: State) -> str:
    """The same in one short row, with nothing that would be typed."""
    if state.last is None:
        return ""
    entry, name, laid = state.last.entry, _in_turn(state), state.hand.chain.laid
    match entry:
        case Play() if laid and laid[-1].tile == entry.tile:
            return tr("{name} laid {tile}", name=state.names[laid[-1].seat], tile=entry.tile)
        case Play() | Miss():
            missed = tr("{name} missed", name=name)
            return f"{missed} {entry.tile}" if entry.tile else missed
        case Draw():
            return tr("{name} drew {tiles}", name=name, tiles=state.hand.drawn)
        case Pass():
            return tr("{name} passed", name=name)
        case Glimpse(seat):
            return tr("{name} glimpsed a tile", name=state.names[seat])
        case Count():
            return tr("A count")
        case Blocked():
            return tr("Blocked")
        case Out(seat):
            return tr("{name} went out", name=state.names[seat])
        case Redeal():
            return tr("Dealt again")
        case Score(seat, points):
            return f"{state.names[seat]} {points:+}"
        case Claim():
            return tr("A bonus")
        case Fix():
            return tr("Record fixed")


def headline(change: Change, brief: bool = False) -> str:
    """What an accepted command did."""
    command, told = change.command, brief_echo if brief else echo
    if isinstance(command, New):
        return "" if brief else tr("A new match.")
    if not isinstance(command, Step) or change.before is None:
        return told(change.state)
    if command.entries > 0:
        return trn(
            "Redid: {entry}",
            "Redid {n} entries, the last: {entry}",
            command.entries,
            entry=told(change.state),
        )
    return trn(
        "Undid: {entry}",
        "Undid {n} entries, the last: {entry}",
        -command.entries,
        entry=told(change.before),
    )
