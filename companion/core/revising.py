"""Entries that revise the match around the hand in play, or what was keyed before."""

from dataclasses import replace
from typing import cast

from companion.core import corrections, seating
from companion.core.amending import amended
from companion.core.mending import mended
from companion.core.model.entries import (
    Amend,
    Count,
    EndMatch,
    Join,
    Leave,
    MatchEntry,
    Mend,
    Round,
    Strike,
    Substitute,
    Won,
)
from companion.core.state import AnyState, State, WholeState


def revised(state: AnyState, entry: MatchEntry | Mend | Strike | Count | Won | Round) -> AnyState:
    """A count, a win or a round here is about an earlier hand."""
    if isinstance(entry, MatchEntry | Mend):
        state = state.with_hand(state.hand._replace(notes=()))
    match entry:
        case Strike():
            return cast(AnyState, corrections.struck(_whole(state), entry))
        case Count() | Won() | Round():
            return cast(AnyState, corrections.corrected(_whole(state), entry.hand or 0, entry))
        case Mend():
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


def _whole(state: State) -> WholeState:
    assert isinstance(state, WholeState)
    return state
