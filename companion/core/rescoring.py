"""Scoring a match again after one of its earlier hands has changed."""

from collections.abc import Iterable
from dataclasses import replace

from companion.core.model.hand import Hand
from companion.core.model.standing import Standing
from companion.core.rules.choices import Finish
from companion.core.scoring import target
from companion.core.scoring.points import every_mark_is_paid
from companion.core.state import Past, Played, State, WholeState


def rescored(state: WholeState, number: int, changed: Hand) -> WholeState:
    """The match with that hand in place of its own, and the later ones kept."""
    played = state.past.hands[number - 1]._replace(hand=changed)
    hands = state.past.hands.replacing(number - 1, played)
    current = state.hand._replace(notes=changed.notes)
    if shifted := _shifted(state, number, played):
        start, ceiling = shifted
    else:
        again, won_in = _folded(state, 1, hands)
        again = again.as_played(Played(state.setup, current))
        start, ceiling = again.start, again.past.ceiling
        if won_in is not None:
            current = current.noting("reached-earlier", hand=won_in)
    script = state.script
    if not current.begun and current.turn == state.start.lead:
        current = current._replace(opener=start.lead, turn=start.lead)
        script = script._replace(first=script.first._replace(opener=start.lead, turn=start.lead))
    return replace(state, start=start, hand=current, script=script, past=Past(hands, ceiling))


def _folded(now: WholeState, first: int, hands: Iterable[Played]) -> tuple[WholeState, int | None]:
    """The hand after these, scored from 0; and the first of them to reach the target."""
    state = State.dealt(now.past.hands[first - 1].setup)
    state, won_in = replace(state, start=state.start._replace(number=first)), None
    for played in hands:
        state = state.as_played(played).next_hand()
        if won_in is None and target.target_reached(now.rules, state.start.scores):
            won_in = state.number - 1
    return state, won_in


def _shifted(state: WholeState, number: int, changed: Played) -> tuple[Standing, int] | None:
    """The new standing and ceiling, where the later hands need not be gone through.

    Short of the target, most games pay for a hand whatever the scores are. Then only its
    neighbours matter, for the bonus after a tie, and the rest move by the same amount.
    """
    rules, past = state.rules, state.past
    renumbered = rules.bonus_hands and (state.start.struck or changed.hand.struck)
    # An entry that changes the set-up makes a new one, even if it changes it back.
    same_throughout = past.hands[0].setup is state.setup and not past.hands[0].hand.changes.arrivals
    if (
        renumbered
        or rules.finish == Finish.LOVE
        or not (same_throughout and every_mark_is_paid(rules))
    ):
        return None
    numbers = range(_neighbour(past, number, -1), _neighbour(past, number, 1) + 1)
    were = [past.hands[each - 1] for each in numbers]
    are = [changed if each == number else past.hands[each - 1] for each in numbers]
    (old, _), (new, _) = _folded(state, numbers[0], were), _folded(state, numbers[0], are)
    ceiling = past.ceiling + new.past.ceiling - old.past.ceiling
    if state.setup.former or target.target_reached(rules, (ceiling, past.ceiling)):
        return None
    start = state.start.moved_by(new.start, old.start)
    if new.number == state.number:
        lead, opening, after_tie = new.start.lead, new.start.opening, new.start.after_tie
        start = start._replace(lead=lead, opening=opening, after_tie=after_tie)
    return start, ceiling


def _neighbour(past: Past, number: int, step: int) -> int:
    """The nearest hand that way which is not struck, or else the last one."""
    while 1 <= number + step <= len(past.hands):
        number += step
        if not past.hands[number - 1].hand.struck:
            break
    return number
