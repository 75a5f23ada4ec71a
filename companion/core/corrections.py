"""Recounting, rewriting or striking a hand that is named by its number."""

from companion.core.model.entries import Count, Round, Strike, Won
from companion.core.play.dispatch import applied
from companion.core.rescoring import rescored
from companion.core.scoring import awards
from companion.core.state import WholeState
from companion.errors import Refusal


def corrected(state: WholeState, number: int, entry: Count | Won | Round) -> WholeState:
    """For a hand before the current one."""
    _check_exists(state, number)
    setup, hand = state.past.hands[number - 1]
    if hand.struck and isinstance(entry, Count):
        raise Refusal.of("no-such-hand.struck", hand=number, everyone=setup.rules.everyone_scores)
    hand = applied(setup, state.start, hand, entry)
    if needed := awards.counts_needed(setup, hand):
        raise Refusal.of("which-counts.earlier", hand=number, names=setup.names_of(needed))
    return rescored(state, number, hand)


def struck(state: WholeState, entry: Strike) -> WholeState:
    number = entry.hand
    if number == state.number and state.hand.has_a_row:
        return state.with_hand(state.hand._replace(struck=True)).next_hand()
    _check_exists(state, number)
    setup, hand = state.past.hands[number - 1]
    if hand.struck:
        raise Refusal.of("no-such-hand.struck", hand=number, everyone=setup.rules.everyone_scores)
    return rescored(state, number, hand._replace(struck=True, notes=()))


def _check_exists(state: WholeState, number: int) -> None:
    if not 1 <= number < state.number:
        latest = state.number - (not state.hand.has_a_row)
        raise Refusal.of("no-such-hand", hand=number, latest=latest)
