"""The fold: a state and an entry give the next state, or a refusal."""

from companion.core import offers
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
from companion.core.model.trail import Trail
from companion.core.play import counts, declarations, fixes, laying, stacks, turns
from companion.core.scoring import awards, bonuses, target
from companion.core.state import Event, State
from companion.errors import Refusal
from companion.phrases import listed

_STARTS_A_HAND = (Play, Glimpse, Out, Blocked, Redeal)
_NEEDS_PLAYS = (Play, Draw, Pass, Miss, Glimpse)
_CORRECTIONS = (Count, Score, Claim, Fix)


def apply(state: State, entry: Entry) -> State:
    _check_allowed(state, entry)
    if isinstance(entry, Count) and entry.hand not in (None, state.number):
        return _corrected(state, entry)
    if not _starts_a_hand(state, entry):
        return _entered(state, entry)
    try:
        return _entered(state.next_hand(), entry)
    except Refusal as refusal:
        way_on = refusal.way_on + _if_not_out(state)
        raise Refusal(refusal.code, refusal.reason, way_on, refusal.choices) from None


def _entered(state: State, entry: Entry) -> State:
    hand = _applied(state, state.hand._replace(notes=()), entry)
    return State(state.setup, state.start, hand, state.past, Event(entry, state.hand.turn))


def reaches_back(entry: Entry) -> bool:
    """The entry needs the earlier hands, so a fold that starts from a standing will not do."""
    return isinstance(entry, Count) and entry.hand is not None


def _check_allowed(state: State, entry: Entry) -> None:
    rules = state.rules
    if not rules.chain and not isinstance(entry, Score):
        raise Refusal("not-in-game", "This game keeps only scores.", "Key `score NAME +N`.")
    if not isinstance(entry, _CORRECTIONS) and state.is_over and not _may_overshoot(state, entry):
        raise Refusal(
            "match-over",
            f"The match is over: {listed(state.match_winners)} won.",
            f"`new` starts another; `undo` goes back into this one.{_if_not_out(state)}",
        )
    if not rules.follows_plays and (
        isinstance(entry, _NEEDS_PLAYS) or (isinstance(entry, Fix) and entry.ends)
    ):
        raise Refusal(
            "not-keyed",
            "This match is kept by scores alone.",
            "Key `out NAME` or `blocked` when the hand ends, then the counts.",
        )


def _may_overshoot(state: State, entry: Entry) -> bool:
    """Where tiles are not followed, only `out` shows that the winning tile was one too many."""
    return (
        isinstance(entry, Out)
        and target.FINISHES[state.rules.finish].exact
        and not state.rules.follows_tiles
        and state.hand.ending is None
        and state.hand.last_layer == entry.seat
    )


def _if_not_out(state: State) -> str:
    """A forgotten draw ends a hand too soon, and it is the next entry that is refused."""
    seat = offers.may_hold_more(state)
    if seat is None:
        return ""
    name = state.names[seat]
    return f" If {name} is not out, `fix tiles {name} N` reopens the hand."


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
            return hand.marking("score", entry.seat, entry.points, entry.reason)
        case Claim():
            return bonuses.claim(setup, hand, entry)
        case Fix():
            return fixes.fix(setup, hand, entry)
        case Redeal():
            return _redealt(state)


def _redealt(state: State) -> Hand:
    """A fresh deal. Penalties and other points given by `score` outlive the dropped hand."""
    hand = Hand.dealt(state.setup, state.start.lead)
    for mark in state.hand.marks:
        if mark.kind == "score":
            hand = hand.marking(mark.kind, mark.seat, mark.points, mark.label)
    return hand


def _corrected(state: State, entry: Count) -> State:
    """Recount an earlier hand, keep the later ones, and score them all again."""
    setup, number = state.setup, entry.hand or 0
    if not 1 <= number < state.number:
        raise Refusal(
            "no-such-hand",
            f"There is no hand {number}: this match is at hand {state.number}.",
            "`domino sheet` lists the hands.",
        )
    hands = [each.hand for each in state.hands()]
    hands[number - 1] = counts.count(setup, hands[number - 1]._replace(notes=()), entry)
    if needed := awards.counts_needed(setup, hands[number - 1]):
        raise Refusal(
            "which-counts",
            f"Hand {number} would then need a count for {listed(setup.names[s] for s in needed)}.",
            "Give all of its counts in one entry, or --total.",
        )
    current = hands.pop()._replace(notes=hands[number - 1].notes)
    start, past, won_in = State.dealt(setup).start, Trail[Hand](), None
    for hand in hands:
        following = State(setup, start, hand, past).next_hand()
        start, past = following.start, following.past
        if won_in is None and target.target_reached(setup.rules, start.scores):
            won_in = start.number - 1
    if won_in is not None:
        message = f"The target is now reached in hand {won_in}. The hands after it still count."
        current = current.noting("reached-earlier", message)
    if not current.begun and current.turn == state.start.lead:
        current = current._replace(opener=start.lead, turn=start.lead)
    return State(setup, start, current, past, Event(entry, None))
