"""The fold: a state and an entry give the next state, or a refusal."""

from typing import TypeVar, cast

from companion.core.model.entries import (
    Blocked,
    Claim,
    Count,
    Draw,
    Entry,
    Fix,
    Glimpse,
    Miss,
    Out,
    Pass,
    Play,
    Redeal,
    Score,
)
from companion.core.model.hand import Hand
from companion.core.model.marks import Mark, MarkKind
from companion.core.notes import may_hold_more
from companion.core.play import counts, declarations, fixes, laying, stacks, turns
from companion.core.rescoring import rescored
from companion.core.rules.choices import Finish
from companion.core.scoring import awards, bonuses
from companion.core.state import Event, State, WholeState
from companion.errors import Fact, Refusal

_STARTS_A_HAND = (Play, Glimpse, Out, Blocked, Redeal)
_NEEDS_PLAYS = (Play, Draw, Pass, Miss, Glimpse)
_CORRECTIONS = (Count, Score, Claim, Fix)


AnyState = TypeVar("AnyState", bound=State)


def apply(state: AnyState, entry: Entry) -> AnyState:
    """An entry that `reaches_back` needs a `WholeState`."""
    try:
        _check_allowed(state, entry)
        if isinstance(entry, Count) and entry.hand not in (None, state.number):
            assert isinstance(state, WholeState)
            return cast(AnyState, _recounted(state, entry))
        return _entered(state.next_hand() if _starts_a_hand(state, entry) else state, entry)
    except Refusal as refusal:
        # A forgotten draw ends a hand too soon, and it is the next entry that is refused.
        seat = may_hold_more(state)
        if seat is not None and isinstance(entry, _STARTS_A_HAND) and state.result:
            refusal.asides += (Fact("maybe-not-out", name=state.names[seat]),)
        raise


def _entered(state: AnyState, entry: Entry) -> AnyState:
    hand = _applied(state, state.hand._replace(notes=()), entry)
    return state.with_hand(hand, Event(entry, state.hand.turn))


def reaches_back(entry: Entry) -> bool:
    """The entry needs the earlier hands, so a fold that starts from a standing will not do."""
    return isinstance(entry, Count) and entry.hand is not None


def _check_allowed(state: State, entry: Entry) -> None:
    rules = state.rules
    if not rules.chain and not isinstance(entry, Score):
        raise Refusal.of("not-in-game.no-chain")
    if not isinstance(entry, _CORRECTIONS) and state.is_over and not _may_overshoot(state, entry):
        raise Refusal.of("match-over", names=state.match_winners)
    if not rules.follows_plays and (
        isinstance(entry, _NEEDS_PLAYS) or (isinstance(entry, Fix) and entry.ends)
    ):
        raise Refusal.of("not-keyed")


def _may_overshoot(state: State, entry: Entry) -> bool:
    """Where tiles are not followed, only `out` shows that the winning tile was one too many."""
    return (
        isinstance(entry, Out)
        and state.rules.finish == Finish.EXACT
        and not state.rules.follows_tiles
        and state.hand.ending is None
        and state.hand.last_layer == entry.seat
    )


def _starts_a_hand(state: State, entry: Entry) -> bool:
    if isinstance(entry, Score) and not state.rules.chain:
        # With no chain, a round lasts until somebody scores a second time.
        return any(mark.seat == entry.seat for mark in state.hand.marks)
    return isinstance(entry, _STARTS_A_HAND) and state.result is not None


def _applied(state: State, hand: Hand, entry: Entry) -> Hand:
    setup = state.setup
    match entry:
        case Play():
            return laying.play(setup, hand, entry, state.start.opening)
        case Draw():
            return turns.draw(setup, hand, entry)
        case Pass():
            return turns.pass_turn(setup, hand, entry)
        case Miss():
            return stacks.miss(setup, hand, entry)
        case Glimpse():
            return stacks.glimpse(setup, hand, entry)
        case Count():
            return counts.count(setup, hand, entry)
        case Blocked():
            return declarations.blocked(setup, hand, entry)
        case Out():
            return declarations.out(setup, hand, entry)
        case Score():
            return hand.marking(Mark(MarkKind.SCORE, entry.seat, entry.points, entry.reason))
        case Claim():
            return bonuses.claim(setup, hand, entry)
        case Fix():
            return fixes.fix(setup, hand, entry)
        case Redeal():
            return _redealt(state)


def _redealt(state: State) -> Hand:
    """A fresh deal. Penalties and other points given by `score` outlive the dropped hand."""
    marks, carried = state.hand.marks, state.hand.carried
    kept = carried.plus(
        *(
            mark._replace(tiles_down=0, after_the_end=False)
            for mark in marks.since(carried)
            if mark.kind == MarkKind.SCORE
        )
    )
    return Hand.dealt(state.setup, state.start.lead)._replace(marks=kept, carried=kept)


def _recounted(state: WholeState, entry: Count) -> WholeState:
    setup, number = state.setup, entry.hand or 0
    if not 1 <= number < state.number:
        raise Refusal.of("no-such-hand", hand=number, latest=state.number)
    hand = counts.count(setup, state.past.hands[number - 1]._replace(notes=()), entry)
    if needed := awards.counts_needed(setup, hand):
        raise Refusal.of("which-counts.earlier", hand=number, names=setup.names_of(needed))
    return rescored(state, number, hand, Event(entry, None))
