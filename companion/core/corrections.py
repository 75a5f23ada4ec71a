"""Correcting or striking a hand that is named by its number."""

from dataclasses import replace

from companion.core import items
from companion.core.model.entries import Adjust, Claim, Correction, Count, Strike
from companion.core.model.hand import Hand
from companion.core.play.dispatch import applied
from companion.core.rescoring import rescored
from companion.core.scoring import awards
from companion.core.state import AnyState, Played, State, WholeState
from companion.errors import Refusal


def corrected(state: AnyState, entry: Correction) -> AnyState:
    """The entries that a hand takes by itself come here only for an earlier hand."""
    if entry.hand == state.number and state.hand.has_a_row:
        if isinstance(entry, Strike):
            return state.with_hand(state.hand._replace(struck=True)).next_hand()
        if isinstance(entry, Adjust):
            hand = items.adjusted(state.setup, state.hand, entry)
            script = items.adjusted_script(state.setup, state.hand, state.script, entry)
            return replace(state, hand=hand, script=script)
    played = earlier_hand(state, entry.hand or 0)
    return rescored(state, played.start.number, changed_hand(played, entry))


def earlier_hand(state: State, number: int) -> Played:
    if not 1 <= number < state.number:
        latest = state.number - (not state.hand.has_a_row)
        raise Refusal.of("no-such-hand", hand=number, latest=latest)
    assert isinstance(state, WholeState)
    return state.past.hands[number - 1]


def changed_hand(played: Played, entry: Correction) -> Hand:
    setup, start, hand = played
    if hand.struck and isinstance(entry, Count | Claim | Strike):
        everyone = setup.rules.everyone_scores
        raise Refusal.of("no-such-hand.struck", hand=start.number, everyone=everyone)
    if isinstance(entry, Strike):
        return hand._replace(struck=True, notes=())
    if isinstance(entry, Adjust):
        return items.adjusted(setup, hand, entry)
    hand = applied(setup, start, hand, entry)
    if needed := awards.counts_needed(setup, hand):
        raise Refusal.of("which-counts.earlier", hand=start.number, names=setup.names_of(needed))
    return hand
