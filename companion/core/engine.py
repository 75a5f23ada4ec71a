"""The fold: a state and an entry give the next state, or a refusal."""

from contextlib import suppress
from dataclasses import replace

from companion.core.model.entries import (
    Adjust,
    Amend,
    AsBefore,
    Blocked,
    Claim,
    Correction,
    Count,
    EndMatch,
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
    MendGlimpse,
    Move,
    Out,
    OutFor,
    PlainEntry,
    Play,
    Redeal,
    Round,
    Score,
    Strike,
    Substitute,
    Won,
    plain,
)
from companion.core.model.script import Script
from companion.core.notes import may_hold_more
from companion.core.play import pad
from companion.core.play.dispatch import applied
from companion.core.rules.choices import Finish
from companion.core.scoring.bonuses import is_earned_in_play
from companion.core.state import AnyState, Event, State
from companion.errors import Fact, Refusal

_OPENS_A_HAND = Play | Glimpse | Out | OutFor | Blocked | Redeal
_STARTS_A_HAND = _OPENS_A_HAND | Won | Round | Fill | MarkUp | Join | Leave
_CORRECTIONS = Count | Score | Claim | Fix | Mend | MendGlimpse | Amend | Substitute
_NEEDS_NO_CHAIN = Score | Won | Round | Strike | Adjust | MatchEntry


def apply(state: AnyState, entry: Entry) -> AnyState:
    """An entry that `needs_the_past` needs a `WholeState`."""
    if isinstance(entry, AsBefore):
        return _as_before(state, entry.entry)
    try:
        starts = _starts_a_hand(state, entry)
        _check_allowed(state, entry, starts)
        if _abandons_the_row(state, entry):
            raise _empty_places(state)
        ready = state.next_hand() if starts else state
        after = replace(_entered(ready, entry), last=Event(entry, ready.hand.turn))
        if state.rules.everyone_scores and _cost_a_place(state, entry, after):
            raise _empty_places(state)
        return after
    except Refusal as refusal:
        # A forgotten draw ends a hand too soon, and it is the next entry that is refused.
        seat = may_hold_more(state)
        if seat is not None and isinstance(entry, _OPENS_A_HAND) and state.result:
            refusal.asides += (Fact("maybe-not-out", name=state.names[seat]),)
        raise


def _as_before(state: AnyState, entry: PlainEntry) -> AnyState:
    """By the earlier rules. It is marked so only if today's would make something else of it."""
    from companion.core.format_2 import match as earlier

    if isinstance(entry, Move) and not state.sides_to_fill:
        return apply(state, entry)
    starts = earlier.starts_a_hand(state, entry)
    starts = _starts_a_hand(state, entry) if starts is None else starts
    _check_allowed(state, entry, starts)
    ready = state.next_hand() if starts else state
    then = earlier.entered(ready, entry) or _entered(ready, entry)
    with suppress(Refusal):
        if earlier.are_alike(then, now := apply(state, entry)):
            return now
    return replace(then, last=Event(entry, ready.hand.turn, as_before=True))


def reaches_back(entry: Entry) -> bool:
    """It names a hand by its number."""
    entry = plain(entry)
    return isinstance(entry, Correction) and entry.hand is not None


def needs_the_past(state: State, entry: Entry) -> bool:
    """It corrects an earlier hand, so a fold that starts from a standing will not do."""
    entry = plain(entry)
    return isinstance(entry, Correction) and 0 < (entry.hand or 0) < state.number


def _entered(state: AnyState, entry: PlainEntry) -> AnyState:
    if isinstance(entry, MatchEntry | Mend | MendGlimpse | Strike | Adjust) or (
        isinstance(entry, Correction) and entry.hand not in (None, state.number)
    ):
        # These are rare, and loading their rules would slow every play.
        from companion.core.edits import revised

        return revised(state, entry)
    return _in_this_hand(state, entry)


def _in_this_hand(state: AnyState, entry: HandEntry) -> AnyState:
    hand = applied(state.setup, state.start, state.hand, entry)
    afresh = isinstance(entry, Redeal)
    script = Script(hand) if afresh else state.script.plus(entry, state.hand, hand)
    return replace(state, hand=hand, script=script)


def _check_allowed(state: State, entry: PlainEntry, starts_a_hand: bool) -> None:
    if not state.rules.chain and not isinstance(entry, _NEEDS_NO_CHAIN):
        raise Refusal.of("not-in-game.no-chain", sides=len(state.setup.sides_seated))
    corrects = isinstance(entry, _CORRECTIONS) or reaches_back(entry)
    if isinstance(entry, Claim) and starts_a_hand:
        corrects = False
    if not corrects and state.is_over and not _may_overshoot(state, entry):
        raise Refusal.of("match-over", names=state.match_winners, rules=state.rules)
    if isinstance(entry, Join | Leave) and (objection := why_not_come_and_go(state)):
        raise objection
    needs_plays = isinstance(entry, Move | Glimpse | Mend | MendGlimpse) or (
        isinstance(entry, Fix) and entry.ends
    )
    if needs_plays and not state.rules.follows_plays:
        starts_keying = starts_a_hand and state.ahead.rules.follows_plays
        if not starts_keying:
            raise Refusal.of("not-keyed", setup=state.setup)


def why_not_come_and_go(state: State) -> Refusal | None:
    if state.rules.teams:
        return Refusal.of("not-in-game.teams")
    if state.rules.follows_plays or state.hand.changes.then_keyed:
        return Refusal.of("not-in-game.dealt")
    if state.hand.under_way and state.result is None and not state.sides_to_fill:
        return Refusal.of("wrong-phase.mid-hand")
    return None


def _may_overshoot(state: State, entry: PlainEntry) -> bool:
    """Where tiles are not followed, only `out` shows that the winning tile was one too many."""
    return (
        isinstance(entry, Out)
        and state.rules.finish == Finish.EXACT
        and not state.rules.follows_tiles
        and not state.setup.finished
        and state.hand.ending is None
        and state.hand.last_layer == entry.seat
    )


def _starts_a_hand(state: State, entry: PlainEntry) -> bool:
    if reaches_back(entry):
        return False
    filled = pad.sides_filled(state.setup, state.hand)
    if not state.rules.chain and isinstance(entry, Score):
        # A row lasts until somebody scores a second time. After the last, it is a penalty.
        last = state.setup.finished or state.hands_played == state.rules.length
        return not last and (state.result is not None or state.setup.side_of(entry.seat) in filled)
    if isinstance(entry, Claim):
        return state.result is not None and is_earned_in_play(entry.bonus)
    if not isinstance(entry, _STARTS_A_HAND):
        return False
    full = not state.rules.chain and bool(filled) and not state.sides_to_fill
    return state.result is not None or full


def _abandons_the_row(state: State, entry: PlainEntry) -> bool:
    """It would leave a place empty for good. `round` and `fill` look to that themselves."""
    setup, rules = state.setup, state.rules
    if not rules.everyone_scores or reaches_back(entry):
        return False
    if isinstance(entry, EndMatch):
        return bool(pad.empty_sides(setup, state.hand))
    if not state.sides_to_fill:
        return False
    if isinstance(entry, Score) and not rules.chain:
        again = setup.side_of(entry.seat) not in state.sides_to_fill
        return again and not (rules.scores_at_any_time or setup.finished)
    return isinstance(entry, Join | Leave | Redeal | Play) or (
        isinstance(entry, Won) and not rules.chain
    )


def _cost_a_place(state: State, entry: PlainEntry, after: State) -> bool:
    """It turned out to lose a number of the open row, or to end the match before the rest."""
    if not state.sides_to_fill:
        return False
    if isinstance(entry, Out | OutFor | Blocked):
        were, are = (pad.places(each.setup, each.hand) for each in (state, after))
        return not were.items() <= are.items()
    from_outside = isinstance(entry, Amend) or needs_the_past(state, entry)
    return from_outside and after.is_over and not (state.is_over or after.rules.scores_at_any_time)


def _empty_places(state: State) -> Refusal:
    return pad.empty_places(state.setup, state.number, pad.empty_sides(state.setup, state.hand))
