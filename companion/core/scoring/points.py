"""Scoring one hand: from the standing before it and its facts, to the standing after it."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.model.hand import Hand, How
from companion.core.model.marks import Mark, MarkKind
from companion.core.model.standing import Standing, first_lead
from companion.core.rules import Rules, Setup
from companion.core.rules.choices import BlockWinner, Choice, Finish, NextLead, Opening
from companion.core.scoring import awards, bonuses, target
from companion.core.scoring.awards import Verdict


class Unpaid(Choice):
    """Why a mark scored nothing."""

    TOO_SMALL_TO_START = "too-small-to-start"
    PAST_THE_TARGET = "past-the-target"


class Gain(NamedTuple):
    mark: Mark
    unpaid: Unpaid | None = None

    @property
    def points(self) -> int:
        return 0 if self.unpaid else self.mark.points


class Result(NamedTuple):
    """A settled hand. `points` is what each winning side scored, bonuses included."""

    how: How
    winners: tuple[int, ...]
    points: int
    verdict: Verdict
    bonuses: tuple[tuple[str, int], ...] = ()
    overshot: bool = False
    started_again: bool = False


class Scored(NamedTuple):
    """`after` is the standing that the next hand starts from, once there is a `result`."""

    after: Standing
    # By place among the hand's marks.
    unpaid: Mapping[int, Unpaid]
    result: Result | None
    # The match was won during the play, so the hand needs no counts.
    cut_short: bool = False


def score_hand(setup: Setup, start: Standing, hand: Hand) -> Scored:
    scores = list(start.scores)
    unpaid = _add_marks(setup, hand, scores, late=False)
    verdict = awards.judge(setup, hand)
    cut_short = _won_in_play(setup, start, hand, scores)
    result = None
    if verdict and hand.ending:
        result = _result(setup, start, hand, hand.ending.how, verdict)
        if _overshot(setup, hand, scores, unpaid, result):
            result, cut_short = result._replace(points=0, bonuses=(), overshot=True), False
        result = None if cut_short else _paid(setup, scores, result)
    unpaid |= _add_marks(setup, hand, scores, late=True)
    after = start._replace(scores=tuple(scores))
    if result:
        after = _moved_on(setup, after, hand, result)
    return Scored(after, unpaid, result, cut_short)


def every_mark_is_paid(rules: Rules) -> bool:
    """Whatever the scores are when it is made."""
    return rules.finish != Finish.EXACT and not rules.least_first_score


def _is_late(hand: Hand, after_the_end: bool) -> bool:
    """A late mark is scored after the award, unless the hand has been reopened."""
    return after_the_end and hand.ending is not None


def _add_marks(setup: Setup, hand: Hand, scores: list[int], late: bool) -> dict[int, Unpaid]:
    rules, unpaid = setup.rules, {}
    if every_mark_is_paid(rules):
        for (seat, after_the_end), points in hand.marks.sums.items():
            if _is_late(hand, after_the_end) == late:
                scores[setup.side_of(seat)] += points
        return {}
    for place, mark in enumerate(hand.marks):
        side = setup.side_of(mark.seat)
        if _is_late(hand, mark.after_the_end) != late:
            continue
        is_first = mark.kind == MarkKind.ENDS and scores[side] == 0
        if is_first and mark.points < rules.least_first_score:
            unpaid[place] = Unpaid.TOO_SMALL_TO_START
        elif target.overshoots(rules, scores[side] + mark.points):
            unpaid[place] = Unpaid.PAST_THE_TARGET
        else:
            scores[side] += mark.points
    return unpaid


def _won_in_play(setup: Setup, start: Standing, hand: Hand, scores: list[int]) -> bool:
    rules = setup.rules
    if not (target.ends_at_once(rules) and target.target_reached(rules, tuple(scores))):
        return False
    # A penalty given after the end can take the win away, and then the hand is scored after all.
    in_the_end = list(scores)
    _add_marks(setup, hand, in_the_end, late=True)
    # A hand that the table went on to count keeps its award, whatever a later correction does.
    counted = hand.total is not None or any(each.pips is not None for each in hand.holdings)
    return (
        target.target_reached(rules, tuple(in_the_end))
        and not target.target_reached(rules, start.scores)
        and not counted
    )


def _result(setup: Setup, start: Standing, hand: Hand, how: How, verdict: Verdict) -> Result:
    if not verdict.awards:
        return Result(how, (), 0, verdict)
    extras = (
        *bonuses.for_going_out(setup, hand),
        *bonuses.for_winning(setup.rules, start.number, start.after_tie),
    )
    winners = sorted(seat for award in verdict.awards for seat in setup.members(award.side))
    points = verdict.awards[0].points + sum(points for _, points in extras)
    return Result(how, tuple(winners), points, verdict, extras)


def _overshot(
    setup: Setup, hand: Hand, scores: list[int], unpaid: dict[int, Unpaid], result: Result
) -> bool:
    """Under an exact finish, the last tile and the award score together or not at all."""
    if not result.winners or setup.rules.finish != Finish.EXACT:
        return False
    side, place = setup.side_of(result.winners[0]), _mark_of_the_last_tile(hand)
    last = 0 if place is None else hand.marks[place].points
    before = scores[side] - (0 if place in unpaid else last)
    if not target.overshoots(setup.rules, before + last + result.points):
        return False
    if place is not None:
        scores[side], unpaid[place] = before, Unpaid.PAST_THE_TARGET
    return True


def _mark_of_the_last_tile(hand: Hand) -> int | None:
    in_play = [place for place, mark in enumerate(hand.marks) if not mark.after_the_end]
    if not (in_play and hand.ending and hand.ending.how == How.OUT and hand.last_tile_keyed):
        return None
    mark = hand.marks[in_play[-1]]
    is_its_score = mark.kind == MarkKind.ENDS and mark.tiles_down == len(hand.chain.laid)
    return in_play[-1] if is_its_score else None


def _paid(setup: Setup, scores: list[int], result: Result) -> Result:
    for award in () if result.overshot else result.verdict.awards:
        scores[award.side] += award.points + sum(points for _, points in result.bonuses)
    if not result.winners or not target.starts_again(setup.rules, tuple(scores)):
        return result
    scores[:] = [0] * len(scores)
    return result._replace(started_again=True)


def _moved_on(setup: Setup, standing: Standing, hand: Hand, result: Result) -> Standing:
    replayed = result.how == How.BLOCKED and setup.rules.block_winner == BlockWinner.NOBODY
    won = [int(seat in result.winners) for seat in setup.seats]
    lead, opening = _next_lead(setup, hand, result)
    return standing._replace(
        number=standing.number + 1,
        played=standing.played + (not replayed),
        lead=lead,
        opening=opening,
        after_tie=result.verdict.tied and not result.winners,
        hands_won=_added(standing.hands_won, won),
        blocks_won=_added(standing.blocks_won, [w * (result.how == How.BLOCKED) for w in won]),
        pips_left=_added(standing.pips_left, _pips_left(setup, hand, result)),
    )


def _pips_left(setup: Setup, hand: Hand, result: Result) -> list[int]:
    """Each player's count. A total belongs to a player only where nobody else shares it."""
    pips = [hand.pips(seat) or 0 for seat in setup.seats]
    counted = awards.seats_that_matter(setup, hand)
    if len(counted) == 1 and hand.pips(counted[0]) is None:
        pips[counted[0]] = hand.total or result.verdict.proven_sum or 0
    return pips


def _added(tallies: tuple[int, ...], more: list[int]) -> tuple[int, ...]:
    return tuple(map(sum, zip(tallies, more, strict=True)))


def _next_lead(setup: Setup, hand: Hand, result: Result) -> tuple[int | None, Opening]:
    """Who is expected to open the next hand, and the rule for its first tile."""
    rules = setup.rules
    tied_at_love = rules.finish == Finish.LOVE and result.verdict.tied
    if rules.next_lead == NextLead.OPENING or result.started_again or tied_at_love:
        return first_lead(setup), rules.opening
    if rules.next_lead == NextLead.ROTATE:
        return None if hand.opener is None else setup.after(hand.opener), Opening.ANY
    if hand.ending and result.how == How.OUT:
        return hand.ending.seat, Opening.ANY
    if not result.winners:
        return hand.opener, Opening.ANY
    lightest = [seat for seat in result.verdict.lowest if seat in result.winners]
    return min(lightest, key=lambda seat: hand.pips(seat) or 0), Opening.ANY
