"""Scoring one hand: from the standing before it and its facts, to the standing after it."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.model.changes import OldTarget
from companion.core.model.hand import Hand, How
from companion.core.model.marks import Mark, MarkKind
from companion.core.model.standing import Standing
from companion.core.rules import Rules, Setup
from companion.core.rules.choices import Choice, Finish
from companion.core.scoring import awards, bonuses, target
from companion.core.scoring.awards import Verdict
from companion.core.scoring.result import Result, credited, moved_on


class Unpaid(Choice):
    """Why a mark scored nothing."""

    TOO_SMALL_TO_START = "too-small-to-start"
    PAST_THE_TARGET = "past-the-target"
    BONUS_WOULD_WIN = "bonus-would-win"


class Gain(NamedTuple):
    mark: Mark
    unpaid: Unpaid | None = None

    @property
    def points(self) -> int:
        return 0 if self.unpaid else self.mark.points


class Scored(NamedTuple):
    """`after` is the standing that the next hand starts from, once there is a `result`."""

    after: Standing
    # By place among the hand's marks.
    unpaid: Mapping[int, Unpaid]
    result: Result | None
    # The match was won during the play, so the hand needs no counts.
    cut_short: bool = False


def score_hand(setup: Setup, start: Standing, hand: Hand) -> Scored:
    if hand.struck:
        passed_over = start._replace(number=start.number + 1, struck=start.struck + 1)
        return Scored(credited(setup, passed_over, hand, None), {}, None)
    scores = list(start.scores)
    unpaid = _add_marks(setup, hand, scores, late=False)
    verdict = awards.judge(setup, hand)
    cut_short = _won_in_play(setup, start, hand, scores)
    result, one_all = None, False
    if verdict and hand.ending:
        result = _result(setup, start, hand, hand.ending.how, verdict)
        if _overshot(setup, hand, scores, unpaid, result):
            result, cut_short = result._replace(points=0, bonuses=(), overshot=True), False
    if cut_short:
        result = None
    elif (
        _pay(setup, hand, scores, result)
        and result
        and target.starts_again(setup.rules, setup.of_those_seated(scores))
    ):
        result, one_all = (
            result._replace(started_again=True),
            set(setup.of_those_seated(scores)) == {1},
        )
        scores = [0] * len(scores)
    unpaid |= _add_marks(setup, hand, scores, late=True)
    after = credited(setup, start._replace(scores=tuple(scores)), hand, result)
    if result:
        after = moved_on(setup, after, hand, result)._replace(after_one_all=one_all)
    return Scored(after, unpaid, result, cut_short)


def every_mark_is_paid(rules: Rules) -> bool:
    """Whatever the scores are when it is made."""
    limited = rules.finish == Finish.EXACT or rules.capped or rules.least_first_score
    return not limited and rules.bonus_can_win


def _rules_then(rules: Rules, old: OldTarget | None) -> Rules:
    """A new target moves no points that were scored, or withheld, under the old one."""
    return rules if old is None else rules._replace(target=old.target)


def _rules_when_settled(setup: Setup, hand: Hand) -> Rules:
    return _rules_then(
        setup.rules, next((old for old in hand.changes.targets if old.settled), None)
    )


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
        # Whether a bonus would have won goes by the score in play, even if it is claimed later.
        may_not_win = mark.kind == MarkKind.BONUS and not rules.bonus_can_win
        if _is_late(hand, mark.after_the_end and not may_not_win) != late:
            continue
        old = next((old for old in hand.changes.targets if place < old.marks), None)
        then, score = _rules_then(rules, old), scores[side] + mark.points
        is_first = mark.kind == MarkKind.ENDS and scores[side] == 0
        if is_first and mark.points < rules.least_first_score:
            unpaid[place] = Unpaid.TOO_SMALL_TO_START
        elif target.overshoots(then, score):
            unpaid[place] = Unpaid.PAST_THE_TARGET
        elif may_not_win and target.target_reached(then, (score,)):
            unpaid[place] = Unpaid.BONUS_WOULD_WIN
        else:
            scores[side] = target.with_points(then, scores[side], mark.points)
    return unpaid


def _won_in_play(setup: Setup, start: Standing, hand: Hand, scores: list[int]) -> bool:
    rules = _rules_when_settled(setup, hand)
    if not (target.ends_at_once(rules) and target.target_reached(rules, tuple(scores))):
        return False
    # A penalty given after the end can take the win away, and then the hand is scored after all.
    in_the_end = list(scores)
    _add_marks(setup, hand, in_the_end, late=True)
    # A hand that the table went on to count keeps its award, whatever a later correction does.
    counted = (
        hand.written
        or hand.total is not None
        or any(each.pips is not None for each in hand.holdings)
    )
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
        *bonuses.for_winning(setup.rules, start),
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
    if not target.overshoots(_rules_when_settled(setup, hand), before + last + result.points):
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


def _pay(setup: Setup, hand: Hand, scores: list[int], result: Result | None) -> bool:
    """Add the awards, and what sides score for themselves. False if there were none."""
    own, rules = awards.own_points(setup, hand), _rules_when_settled(setup, hand)
    for side, points in own:
        if not target.overshoots(rules, scores[side] + points):
            scores[side] = target.with_points(rules, scores[side], points)
    if result and not result.overshot:
        for award in result.verdict.awards:
            won = award.points + sum(points for _, points in result.bonuses)
            scores[award.side] = target.with_points(rules, scores[award.side], won)
    return bool(own or (result and result.winners))
