"""Hands written down as on paper: `won`, `round`, the places of a row, and points in play."""

from collections.abc import Sequence

from companion.core.model.entries import Fill, MarkUp, Round, Score, Won
from companion.core.model.hand import Hand, How
from companion.core.model.marks import Mark, MarkKind
from companion.core.rules import Setup
from companion.core.rules.choices import AwardRule, EndScoring
from companion.core.scoring import awards, bonuses
from companion.core.scoring.rows import empty_sides, place_marks, places, sides_filled
from companion.errors import Refusal

__all__ = ["empty_sides", "places", "points_won", "sides_filled"]


def points_won(setup: Setup, hand: Hand) -> tuple[int, int] | None:
    """The one winning side, and its points as keyed or counted, before any bonus."""
    verdict = awards.judge(setup, hand)
    if verdict is None or len(verdict.awards) != 1 or setup.rules.out_award == AwardRule.OWN:
        return None
    return verdict.awards[0].side, verdict.awards[0].points


def won(setup: Setup, hand: Hand, entry: Won) -> Hand:
    rules, side = setup.rules, setup.side_of(entry.seat)
    if rules.out_award == AwardRule.OWN:
        raise Refusal.of("not-in-game.no-winner", sides=len(setup.sides_seated))
    if entry.points is None and not rules.hand_is_worth_one:
        raise Refusal.of("usage.how-many-points", name=setup.names[entry.seat])
    points = 1 if entry.points is None else entry.points
    if points_won(setup, hand) == (side, points):
        return hand._replace(struck=False)
    winner = _winning_seat(setup, hand)
    if winner is not None and setup.side_of(winner) == side:
        return _still_won(setup, hand, winner, {side: points})
    return _rewritten(setup, hand, {side: points}).ended(How.WON, entry.seat)


def row(setup: Setup, number: int, hand: Hand, entry: Round) -> Hand:
    """`number` is the hand's. Places that the entry does not name stay as they are."""
    named, were = named_places(setup, entry), places(setup, hand)
    if entry.hand is None:
        _check_overwrites_nothing(setup, number, hand, named)
    now = were | named
    if now == were and awards.judge(setup, hand):
        return hand._replace(struck=False)
    empty = [side for side in setup.sides_seated if side not in now]
    # An open row cannot come back from being struck, since later rows have been begun.
    may_stay_open = entry.hand is not None and not (hand.begun or hand.struck)
    if empty and setup.rules.everyone_scores:
        if not (may_stay_open or (hand.struck and setup.rules.scores_at_any_time)):
            raise empty_places(setup, number, empty, own=True)
        return _open_row(setup, hand, named)
    if not setup.rules.chain and hand.ending is None and were:
        return _open_row(setup, hand, named)
    winner = _winning_seat(setup, hand) if points_won(setup, hand) else None
    if winner is not None and len(named) < len(setup.sides_seated):
        return _still_won(setup, hand, winner, named)
    return _rewritten(setup, hand, now).ended(How.ROUND, None)


def fill(setup: Setup, number: int, hand: Hand, entry: Fill) -> Hand:
    if setup.rules.out_award != AwardRule.OWN or hand.begun:
        raise Refusal.of("not-in-game.no-open-row", counting=hand.ending is not None)
    named = named_places(setup, entry)
    _check_overwrites_nothing(setup, number, hand, named)
    hand = _open_row(setup, hand, named)
    return hand if empty_sides(setup, hand) else hand.ended(How.ROUND, None)


def score(setup: Setup, hand: Hand, entry: Score) -> Hand:
    """A bonus or a penalty; or with no chain, a place in the row."""
    return held_open(setup, hand.marking(Mark(MarkKind.SCORE, *entry)))


def held_open(setup: Setup, hand: Hand) -> Hand:
    """A row of single scores is under way until it is full, so no target ends the match in it."""
    rules = setup.rules
    if rules.chain or rules.scores_at_any_time or rules.target is None:
        return hand._replace(opened=hand.opened and rules.chain)
    return hand._replace(opened=bool(empty_sides(setup, hand)))


def mark_up(setup: Setup, hand: Hand, entry: MarkUp) -> Hand:
    if setup.rules.end_scoring == EndScoring.NONE or setup.rules.follows_plays:
        raise Refusal.of(
            "not-in-game.no-marks",
            name=setup.names[entry.seat],
            points=entry.points,
            keyed=setup.rules.end_scoring != EndScoring.NONE,
            has_winner=setup.rules.out_award != AwardRule.OWN,
        )
    return hand._replace(marks=hand.marks.plus(Mark(MarkKind.ENDS, *entry)), opened=True)


def empty_places(setup: Setup, number: int, sides: Sequence[int], own: bool = False) -> Refusal:
    """With `own`, it is the refused row itself that lacks them."""
    names = tuple(map(setup.side_name, sides))
    return Refusal.of("bad-row.empty", hand=number, sides=tuple(sides), names=names, own=own)


def named_places(setup: Setup, entry: Round | Fill) -> dict[int, int]:
    sides = [setup.side_of(seat) for seat in entry.seats] or setup.sides_seated
    if len(entry.points) > len(sides):
        names = tuple(map(setup.side_name, sides))
        raise Refusal.of("bad-row", numbers=len(entry.points), names=names)
    for place, side in enumerate(sides):
        if side in sides[:place]:
            raise Refusal.of("bad-row.twice", name=setup.side_name(side))
    return dict(zip(sides, entry.points, strict=False))


def unscored(setup: Setup, hand: Hand) -> Hand:
    """Without its ending, its counts and its claims."""
    hand = hand.uncounted()._replace(struck=False)
    return hand if hand.chain.ends else hand._replace(holdings=Hand.dealt(setup, None).holdings)


def _check_overwrites_nothing(setup: Setup, number: int, hand: Hand, named: dict[int, int]) -> None:
    """A hand that is being counted may be finished by a row that agrees with its counts."""
    were = places(setup, hand)
    again = [side for side in named if side in were]
    if any(hand.ending is None or named[side] != were[side] for side in again):
        raise empty_places(setup, number, empty_sides(setup, hand))


def _open_row(setup: Setup, hand: Hand, named: dict[int, int]) -> Hand:
    hand = hand._replace(struck=False)
    if setup.rules.chain:
        return hand._replace(row=tuple(sorted((dict(hand.row) | named).items())), opened=True)
    marks, at = list(hand.marks), place_marks(setup, hand)
    for side, points in named.items():
        if side in at:
            marks[at[side]] = marks[at[side]]._replace(points=points)
        else:
            marks.append(Mark(MarkKind.SCORE, side, points))
    return held_open(setup, hand.with_marks(marks))


def _winning_seat(setup: Setup, hand: Hand) -> int | None:
    """Who went out, was written down as the winner, or held the winners' lighter hand."""
    if hand.ending and hand.ending.how in (How.OUT, How.WON):
        return hand.ending.seat
    verdict = awards.judge(setup, hand)
    if verdict is None or len(verdict.awards) != 1:
        return None
    theirs = [seat for seat in verdict.lowest if setup.side_of(seat) == verdict.awards[0].side]
    return min(theirs, key=lambda seat: hand.pips(seat) or 0)


def _still_won(setup: Setup, hand: Hand, seat: int, named: dict[int, int]) -> Hand:
    """Other points for the same winner, who keeps the lead and any bonus for going out."""
    claims = frozenset(name for name, _ in bonuses.for_going_out(setup, hand))
    side = setup.side_of(seat)
    now = {
        each: points
        for each, points in (places(setup, hand) | named).items()
        if points or each == side
    }
    rewritten = unscored(setup, hand)._replace(row=tuple(sorted(now.items())), claims=claims)
    return rewritten.ended(How.WON, seat)


def _rewritten(setup: Setup, hand: Hand, now: dict[int, int]) -> Hand:
    """With these places instead of whatever its score came from. Penalties stay."""
    for name, points in bonuses.for_going_out(setup, hand):
        hand = hand.noting("bonus-gone", bonus=name, points=points)
    if written := set(place_marks(setup, hand).values()):
        hand = hand.with_marks(mark for at, mark in enumerate(hand.marks) if at not in written)
    return unscored(setup, hand)._replace(row=tuple(sorted(now.items())))
