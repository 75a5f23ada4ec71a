"""Warnings and reminders that go with a state."""

from companion.core import offers
from companion.core.model import proof
from companion.core.model.hand import Note
from companion.core.rules.choices import Tie
from companion.core.state import State
from companion.phrases import listed, number_plural


def notes(state: State) -> list[Note]:
    found = list(state.hand.notes)
    if offers.block_is_likely(state):
        found.append(_block_note(state))
    seat = state.seat_in_turn
    if seat is not None and state.hand.holdings[seat].glimpsed and not state.hand.from_boneyard:
        tile = state.hand.holdings[seat].glimpsed_tile or "the tile"
        found.append(Note("glimpsed", f"{state.names[seat]} must turn {tile} glimpsed earlier."))
    result = state.result
    if (
        result
        and result.verdict.tied
        and state.rules.tie == Tie.LEADER
        and state.hand.opener is None
    ):
        found.append(Note("opener-unknown", "A tie goes to the opener, who has not been named."))
    return found


def _block_note(state: State) -> Note:
    if state.closed:
        return Note("closed", f"The chain is closed: {ran_out_words(state)}.")
    return Note("round-missed", "A full round was missed. If no tile held fits, it is blocked.")


def ran_out_words(state: State) -> str:
    numbers = proof.ran_out(state.setup, state.hand)
    return f"the {listed(map(number_plural, numbers))} ran out"
