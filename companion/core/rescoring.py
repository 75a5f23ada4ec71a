"""Scoring a match again after one of its earlier hands has changed."""

from collections.abc import Iterable

from companion.core.model.hand import Hand
from companion.core.model.standing import Standing
from companion.core.rules import Setup
from companion.core.rules.choices import Finish
from companion.core.scoring import target
from companion.core.scoring.points import every_mark_is_paid
from companion.core.state import Event, Past, State, WholeState


def rescored(state: WholeState, number: int, changed: Hand, last: Event) -> WholeState:
    """The match with that hand in place of its own, and the later ones kept."""
    setup, hands = state.setup, state.past.hands.replacing(number - 1, changed)
    current = state.hand._replace(notes=changed.notes)
    if shifted := _shifted(state, number, changed):
        start, ceiling = shifted
    else:
        again, won_in = _folded(setup, 1, hands)
        start, ceiling = again.start, again.past.ceiling
        if won_in is not None:
            current = current.noting("reached-earlier", hand=won_in)
    if not current.begun and current.turn == state.start.lead:
        current = current._replace(opener=start.lead, turn=start.lead)
    return WholeState(setup, start, current, last, Past(hands, ceiling))


def _folded(setup: Setup, first: int, hands: Iterable[Hand]) -> tuple[WholeState, int | None]:
    """The hand after these, scored from 0; and the first of them to reach the target."""
    opening = State.dealt(setup)
    state = WholeState(setup, opening.start._replace(number=first), opening.hand, None, Past())
    won_in = None
    for hand in hands:
        state = state.with_hand(hand).next_hand()
        if won_in is None and target.target_reached(setup.rules, state.start.scores):
            won_in = state.number - 1
    return state, won_in


def _shifted(state: WholeState, number: int, changed: Hand) -> tuple[Standing, int] | None:
    """The new standing and ceiling, where the later hands need not be gone through.

    Short of the target, most games pay for a hand whatever the scores are. Then only its
    neighbours matter, for the bonus after a tie, and the rest move by the same amount.
    """
    setup, rules, past = state.setup, state.rules, state.past
    if not every_mark_is_paid(rules) or rules.finish == Finish.LOVE:
        return None
    numbers = range(max(number - 1, 1), min(number + 2, state.number))
    were = [past.hands[each - 1] for each in numbers]
    are = [changed if each == number else past.hands[each - 1] for each in numbers]
    (old, _), (new, _) = _folded(setup, numbers[0], were), _folded(setup, numbers[0], are)
    ceiling = past.ceiling + new.past.ceiling - old.past.ceiling
    if target.target_reached(rules, (ceiling, past.ceiling)):
        return None
    # Who leads follows from the latest hand alone.
    latest = new.start if new.number == state.number else state.start
    return latest.totalling(state.start, new.start, less=old.start), ceiling
