"""Entries that revise the match around the hand in play, or what was keyed before."""

from dataclasses import replace

from companion.core import seating
from companion.core.amending import amended
from companion.core.corrections import corrected
from companion.core.mending import mended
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
            return seating.substituted(state, entry)
        case Join():
            return seating.joined(state, entry)
        case Leave():
            return seating.gone(state, entry)
        case EndMatch():
            return replace(state, setup=state.setup._replace(finished=True))
