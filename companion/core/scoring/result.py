"""A settled hand, and what it hands on: the players' credits, and the next lead."""

from typing import NamedTuple

from companion.core.model.hand import Hand, How
from companion.core.model.standing import Credit, Standing, first_lead
from companion.core.rules import Setup
from companion.core.rules.choices import BlockWinner, Finish, NextLead, Opening, Wins
from companion.core.scoring import awards
from companion.core.scoring.awards import Verdict
from companion.core.scoring.rows import places


class Result(NamedTuple):
    """A settled hand. `points` is what each winning side scored, bonuses included."""

    how: How
    winners: tuple[int, ...]
    points: int
    verdict: Verdict
    bonuses: tuple[tuple[str, int], ...] = ()
    overshot: bool = False
    started_again: bool = False


def moved_on(setup: Setup, standing: Standing, hand: Hand, result: Result) -> Standing:
    replayed = result.how == How.BLOCKED and setup.rules.block_winner == BlockWinner.NOBODY
    lead, opening = _next_lead(setup, hand, result)
    return standing._replace(
        number=standing.number + 1,
        played=standing.played + (not replayed),
        lead=lead,
        opening=opening,
        ties=standing.ties + 1 if result.verdict.tied and not result.winners else 0,
    )


def credited(setup: Setup, standing: Standing, hand: Hand, result: Result | None) -> Standing:
    """With the hand credited to those who were seated when it ended."""
    handovers = hand.changes.handovers
    in_time = max((n for n, each in enumerate(handovers, 1) if not each.after_the_end), default=0)
    for handover in handovers[:in_time]:
        standing = standing.handed_over(handover.seat)
    if shares := _shares(setup, hand, result):
        credits = list(standing.credits)
        for seat, share in shares.items():
            credits[seat] = credits[seat].plus(share)
        standing = standing._replace(credits=tuple(credits))
    for handover in handovers[in_time:]:
        standing = standing.handed_over(handover.seat)
    return standing


def _shares(setup: Setup, hand: Hand, result: Result | None) -> dict[int, Credit]:
    """By seat. Where the lowest score wins, so does the lowest in a row, whose points are pips."""
    row = {} if hand.struck else _full_row_of_pips(setup, hand)
    if not (result or row):
        return {}
    winners = result.winners if result else ()
    pips = _pips_left(setup, hand, result) if result else [0] * len(setup.seats)
    if row:
        lowest = min(row.values())
        winners = tuple(seat for seat in setup.seated if row[setup.side_of(seat)] == lowest)
    if row and (hand.written or hand.ending is None):
        pips = [row.get(seat, 0) if setup.members(seat) == (seat,) else 0 for seat in setup.seats]
    blocked = result is not None and result.how == How.BLOCKED
    return {
        seat: Credit(1, seat in winners, blocked and seat in winners, pips[seat])
        for seat in setup.seated
    }


def _full_row_of_pips(setup: Setup, hand: Hand) -> dict[int, int]:
    if not setup.rules.everyone_scores or setup.rules.wins != Wins.LOWEST:
        return {}
    if hand.ending and hand.ending.how == How.WON:
        return {}
    row = places(setup, hand)
    return row if all(side in row for side in setup.sides_seated) else {}


def _pips_left(setup: Setup, hand: Hand, result: Result) -> list[int]:
    """Each player's count. A total belongs to a player only where nobody else shares it."""
    pips = [hand.pips(seat) or 0 for seat in setup.seats]
    counted = awards.seats_that_matter(setup, hand)
    if len(counted) == 1 and hand.pips(counted[0]) is None:
        pips[counted[0]] = hand.total or result.verdict.proven_sum or 0
    return pips


def _next_lead(setup: Setup, hand: Hand, result: Result) -> tuple[int | None, Opening]:
    """Who is expected to open the next hand, and the rule for its first tile."""
    rules = setup.rules
    tied_at_love = rules.finish == Finish.LOVE and result.verdict.tied
    if rules.next_lead == NextLead.OPENING or result.started_again or tied_at_love:
        return first_lead(setup), rules.opening
    if rules.next_lead == NextLead.ROTATE:
        return None if hand.opener is None else setup.after(hand.opener), Opening.ANY
    if hand.ending and result.how in (How.OUT, How.WON):
        return hand.ending.seat, Opening.ANY
    if not result.winners:
        return hand.opener, Opening.ANY
    lightest = [seat for seat in result.verdict.lowest if seat in result.winners]
    return min(lightest, key=lambda seat: hand.pips(seat) or 0), Opening.ANY
