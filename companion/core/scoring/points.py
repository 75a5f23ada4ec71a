"""Scoring one hand: from the standing before it and its facts, to the standing after it."""

from typing import NamedTuple

from companion.core.model.hand import Hand, Mark
from companion.core.model.standing import Standing, first_lead
from companion.core.rules import Setup
from companion.core.rules.choices import BlockWinner, NextLead
from companion.core.scoring import awards, bonuses, target
from companion.core.scoring.awards import Verdict


class Gain(NamedTuple):
    """A mark, what it really scored, and why if that was nothing."""

    mark: Mark
    points: int
    why_not: str = ""


class Result(NamedTuple):
    """A settled hand. `points` is what each winning side scored, bonuses included."""

    how: str
    winners: tuple[int, ...]
    points: int
    verdict: Verdict
    bonuses: tuple[tuple[str, int], ...] = ()
    overshot: bool = False
    started_again: bool = False


class Scored(NamedTuple):
    """`after` is the standing that the next hand starts from, once there is a `result`."""

    after: Standing
    gains: tuple[Gain, ...]
    result: Result | None
    # The match was won during the play, so the hand needs no counts.
    cut_short: bool = False


def score_hand(setup: Setup, start: Standing, hand: Hand) -> Scored:
    scores, marks = list(start.scores), list(hand.marks)
    late = [mark for mark in marks if mark.after_the_end and hand.ending]
    gains = [_gain(setup, scores, m) for m in marks if not (m.after_the_end and hand.ending)]
    verdict = awards.judge(setup, hand)
    cut_short = _won_in_play(setup, start, hand, scores, late)
    result = None
    if verdict and hand.ending:
        result = _result(setup, start, hand, hand.ending.how, verdict)
        if _overshot(setup, hand, scores, gains, result):
            result, cut_short = result._replace(points=0, bonuses=(), overshot=True), False
        result = None if cut_short else _paid(setup, scores, result)
    gains += [_gain(setup, scores, mark) for mark in late]
    after = start._replace(scores=tuple(scores))
    if result:
        after = _moved_on(setup, after, hand, result)
    return Scored(after, tuple(gains), result, cut_short)


def _gain(setup: Setup, scores: list[int], mark: Mark) -> Gain:
    rules, side = setup.rules, setup.side_of(mark.seat)
    if mark.kind == "ends" and scores[side] == 0 and mark.points < rules.least_first_score:
        return Gain(mark, 0, f"a first score must be {rules.least_first_score} or more")
    if target.overshoots(rules, scores[side] + mark.points):
        return Gain(mark, 0, f"it would pass {rules.target}")
    scores[side] += mark.points
    return Gain(mark, mark.points)


def _won_in_play(
    setup: Setup, start: Standing, hand: Hand, scores: list[int], late: list[Mark]
) -> bool:
    rules = setup.rules
    # A penalty given after the end can take the win away, and then the hand is scored after all.
    in_the_end = list(scores)
    for mark in late:
        _gain(setup, in_the_end, mark)
    # A hand that the table went on to count keeps its award, whatever a later correction does.
    counted = hand.total is not None or any(each.pips is not None for each in hand.holdings)
    return (
        target.FINISHES[rules.finish].at_once
        and target.target_reached(rules, tuple(scores))
        and target.target_reached(rules, tuple(in_the_end))
        and not target.target_reached(rules, start.scores)
        and not counted
    )


def _result(setup: Setup, start: Standing, hand: Hand, how: str, verdict: Verdict) -> Result:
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
    setup: Setup, hand: Hand, scores: list[int], gains: list[Gain], result: Result
) -> bool:
    """Under an exact finish, the last tile and the award score together or not at all."""
    if not result.winners:
        return False
    side = setup.side_of(result.winners[0])
    last = gains[-1] if gains and result.how == "out" and hand.last_tile_keyed else None
    if last and (last.mark.kind != "ends" or last.mark.tiles_down != len(hand.chain.laid)):
        last = None
    withheld = last.mark.points - last.points if last else 0
    if not target.overshoots(setup.rules, scores[side] + withheld + result.points):
        return False
    if last:
        scores[side] -= last.points
        gains[-1] = Gain(last.mark, 0, f"it would pass {setup.rules.target}")
    return True


def _paid(setup: Setup, scores: list[int], result: Result) -> Result:
    for award in () if result.overshot else result.verdict.awards:
        scores[award.side] += award.points + sum(points for _, points in result.bonuses)
    if not result.winners or not target.starts_again(setup.rules, tuple(scores)):
        return result
    scores[:] = [0] * len(scores)
    return result._replace(started_again=True)


def _moved_on(setup: Setup, standing: Standing, hand: Hand, result: Result) -> Standing:
    replayed = result.how == "blocked" and setup.rules.block_winner == BlockWinner.NOBODY
    won = [int(seat in result.winners) for seat in setup.seats]
    lead, opening = _next_lead(setup, hand, result)
    return standing._replace(
        number=standing.number + 1,
        played=standing.played + (not replayed),
        lead=lead,
        opening=opening,
        after_tie=result.verdict.tied and not result.winners,
        hands_won=_added(standing.hands_won, won),
        blocks_won=_added(standing.blocks_won, [w * (result.how == "blocked") for w in won]),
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


def _next_lead(setup: Setup, hand: Hand, result: Result) -> tuple[int | None, str]:
    """Who is expected to open the next hand, and the rule for its first tile."""
    rules = setup.rules
    tied_at_love = target.FINISHES[rules.finish].needs_love and result.verdict.tied
    if rules.next_lead == NextLead.OPENING or result.started_again or tied_at_love:
        return first_lead(setup), rules.opening
    if rules.next_lead == NextLead.ROTATE:
        return None if hand.opener is None else setup.after(hand.opener), "any"
    if hand.ending and result.how == "out":
        return hand.ending.seat, "any"
    if not result.winners:
        return hand.opener, "any"
    lightest = [seat for seat in result.verdict.lowest if seat in result.winners]
    return min(lightest, key=lambda seat: hand.pips(seat) or 0), "any"
