"""The fold: a state and an entry give the next state, or a refusal."""

from dataclasses import replace

from companion.core.model.entries import (
    Amend,
    Blocked,
    Claim,
    Count,
    Entry,
    Fill,
    Fix,
    Glimpse,
    HandEntry,
    Join,
    Leave,
    MarkUp,
    MatchEntry,
    Mend,
    Move,
    Out,
    OutFor,
    Play,
    Redeal,
    Round,
    Score,
    Strike,
    Substitute,
    Won,
)
from companion.core.model.script import Script
from companion.core.notes import may_hold_more
from companion.core.play import pad
from companion.core.play.dispatch import applied
from companion.core.rules.choices import Finish
from companion.core.state import AnyState, Event, State
from companion.errors import Fact, Refusal

_OPENS_A_HAND = Play | Glimpse | Out | OutFor | Blocked | Redeal
_STARTS_A_HAND = _OPENS_A_HAND | Won | Round | Fill | MarkUp | Join | Leave
_CORRECTIONS = Count | Score | Claim | Fix | Mend | Strike | Amend | Substitute
_NEEDS_NO_CHAIN = Score | Won | Round | Strike | MatchEntry


def apply(state: AnyState, entry: Entry) -> AnyState:
    """An entry that `reaches_back` needs a `WholeState`."""
    try:
        _check_allowed(state, entry)
        ready = _next_hand(state) if _starts_a_hand(state, entry) else state
        return replace(_entered(ready, entry), last=Event(entry, ready.hand.turn))
    except Refusal as refusal:
        # A forgotten draw ends a hand too soon, and it is the next entry that is refused.
        seat = may_hold_more(state)
        if seat is not None and isinstance(entry, _OPENS_A_HAND) and state.result:
            refusal.asides += (Fact("maybe-not-out", name=state.names[seat]),)
        raise


def reaches_back(entry: Entry) -> bool:
    """The entry needs the earlier hands, so a fold that starts from a standing will not do."""
    return isinstance(entry, Count | Won | Round | Strike) and entry.hand is not None


def _entered(state: AnyState, entry: Entry) -> AnyState:
    if isinstance(entry, MatchEntry | Mend | Strike) or (
        isinstance(entry, Count | Won | Round) and entry.hand not in (None, state.number)
    ):
        # These are rare, and loading their rules would slow every play.
        from companion.core.revising import revised

        return revised(state, entry)
    return _in_this_hand(state, entry)


def _in_this_hand(state: AnyState, entry: HandEntry) -> AnyState:
    hand = applied(state.setup, state.start, state.hand, entry)
    afresh = isinstance(entry, Redeal)
    script = Script(hand) if afresh else state.script.plus(entry, state.hand, hand)
    return replace(state, hand=hand, script=script)


def _check_allowed(state: State, entry: Entry) -> None:
    if not state.rules.chain and not isinstance(entry, _NEEDS_NO_CHAIN):
        raise Refusal.of("not-in-game.no-chain", sides=len(state.setup.sides_seated))
    corrects = isinstance(entry, _CORRECTIONS) or reaches_back(entry)
    if not corrects and state.is_over and not _may_overshoot(state, entry):
        raise Refusal.of("match-over", names=state.match_winners, rules=state.rules)
    if isinstance(entry, Join | Leave) and (objection := why_not_come_and_go(state)):
        raise objection
    needs_plays = isinstance(entry, Move | Glimpse | Mend) or (
        isinstance(entry, Fix) and entry.ends
    )
    if needs_plays and not state.rules.follows_plays:
        starts_keying = _starts_a_hand(state, entry) and state.ahead.rules.follows_plays
        if not starts_keying:
            raise Refusal.of("not-keyed", setup=state.setup)


def why_not_come_and_go(state: State) -> Refusal | None:
    if state.rules.teams:
        return Refusal.of("not-in-game.teams")
    if state.rules.follows_plays or state.hand.changes.then_keyed:
        return Refusal.of("not-in-game.dealt")
    if state.hand.under_way and state.result is None:
        return Refusal.of("wrong-phase.mid-hand")
    return None


def _may_overshoot(state: State, entry: Entry) -> bool:
    """Where tiles are not followed, only `out` shows that the winning tile was one too many."""
    return (
        isinstance(entry, Out)
        and state.rules.finish == Finish.EXACT
        and not state.rules.follows_tiles
        and not state.setup.finished
        and state.hand.ending is None
        and state.hand.last_layer == entry.seat
    )


def _starts_a_hand(state: State, entry: Entry) -> bool:
    if reaches_back(entry):
        return False
    filled = pad.sides_filled(state.setup, state.hand)
    if not state.rules.chain and isinstance(entry, Score):
        # A row lasts until somebody scores a second time. After the last, it is a penalty.
        last = state.setup.finished or state.hands_played == state.rules.length
        return not last and (state.result is not None or state.setup.side_of(entry.seat) in filled)
    if not isinstance(entry, _STARTS_A_HAND):
        return False
    if isinstance(entry, Fill) and filled & {state.setup.side_of(seat) for seat in entry.seats}:
        return True
    return state.result is not None or (not state.rules.chain and bool(filled))


def _next_hand(state: AnyState) -> AnyState:
    following = state.next_hand()
    if state.sides_to_fill and following.start.played == state.rules.length:
        names = tuple(state.names[side] for side in state.sides_to_fill)
        raise Refusal.of("match-over.last-row", names=names, hand=state.number)
    return following
