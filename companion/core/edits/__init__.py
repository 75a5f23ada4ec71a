"""Entries that revise the match around the hand in play, or what was keyed before."""

from dataclasses import replace

from companion.core.edits import seats
from companion.core.edits.moves import mended
from companion.core.edits.past_hands import corrected
from companion.core.edits.settings import amended
from companion.core.model.entries import (
    Amend,
    Correction,
    EndMatch,
    Join,
    Leave,
    MatchEntry,
    Mend,
    MendGlimpse,
    Substitute,
)
from companion.core.state import AnyState


def revised(state: AnyState, entry: MatchEntry | Mend | MendGlimpse | Correction) -> AnyState:
    if isinstance(entry, Correction):
        return corrected(state, entry)
    state = state.with_hand(state.hand._replace(notes=()))
    match entry:
        case Mend() | MendGlimpse():
            return mended(state, entry)
        case Amend():
            return amended(state, entry)
        case Substitute():
            return seats.substituted(state, entry)
        case Join():
            return seats.joined(state, entry)
        case Leave():
            return seats.gone(state, entry)
        case EndMatch():
            return replace(state, setup=state.setup._replace(finished=True))
