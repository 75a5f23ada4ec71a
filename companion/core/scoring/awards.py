"""Who wins a hand that has ended, whose counts that takes, and what the win is worth."""

from collections.abc import Callable
from typing import NamedTuple

from companion.core.model import proof
from companion.core.model.hand import Ending, Hand, How
from companion.core.rules import Setup
from companion.core.rules.choices import AwardRule, BlockWinner, Rounding, Tie


class Award(NamedTuple):
    """What a side gets for winning: `terms` add up to the pips, which round to `points`."""

    side: int
    terms: tuple[int, ...]
    points: int


class Verdict(NamedTuple):
    """No awards means that nobody won. `lowest` are the seats that had the lowest count."""

    awards: tuple[Award, ...]
    lowest: tuple[int, ...] = ()
    tied: bool = False
    # The sum that settled the hand with no counts.
    proven_sum: int | None = None


ROUNDINGS: dict[Rounding, Callable[[int], int]] = {
    Rounding.NONE: lambda pips: pips,
    Rounding.NEAREST: lambda pips: (pips + 2) // 5 * 5,
    Rounding.DOWN: lambda pips: pips // 5 * 5,
    Rounding.UP: lambda pips: (pips + 4) // 5 * 5,
    Rounding.TENS: lambda pips: max((pips + 5) // 10, min(pips, 1)),
}


def award_rule(setup: Setup, ending: Ending) -> AwardRule:
    return setup.rules.out_award if ending.how == How.OUT else setup.rules.block_award


def seats_that_matter(setup: Setup, hand: Hand) -> list[int]:
    """The players, still holding tiles, whose pips the score depends on."""
    if hand.ending is None or hand.written:
        return []
    how, seat = hand.ending
    seats, rule = hand.seats_in_play, award_rule(setup, hand.ending)
    if how == How.BLOCKED and setup.rules.block_winner == BlockWinner.NOBODY:
        return []
    if seat is None or (how == How.BLOCKED and not setup.asks_for_lightest):
        return [
            each for each in seats if rule != AwardRule.ONE or each in block_rivals(setup, seat)
        ]
    if rule == AwardRule.OPPONENTS:
        return [each for each in seats if setup.side_of(each) != setup.side_of(seat)]
    return [] if rule == AwardRule.ONE else seats


def only_the_sum_matters(setup: Setup, hand: Hand) -> bool:
    if hand.ending is None or hand.ending.how != How.OUT:
        return False
    if setup.rules.out_award == AwardRule.OWN:
        return False
    return not (setup.rules.teams and setup.rules.out_award == AwardRule.DIFFERENCE)


def proven_total(setup: Setup, hand: Hand) -> int | None:
    """The sum of the counts that matter, where the record proves it with no counting."""
    whole = proof.proven_sum(setup, hand)
    matter = seats_that_matter(setup, hand)
    others = [hand.holdings[seat] for seat in hand.seats_in_play if seat not in matter]
    if whole is None or not all(holding.all_known for holding in others):
        return None
    return whole - sum(setup.worth(holding.known) for holding in others)


def counts_needed(setup: Setup, hand: Hand) -> list[int]:
    missing = [seat for seat in seats_that_matter(setup, hand) if hand.pips(seat) is None]
    if missing and only_the_sum_matters(setup, hand):
        return missing if hand.total is None and proven_total(setup, hand) is None else []
    return missing


def judge(setup: Setup, hand: Hand) -> Verdict | None:
    """None until the hand has ended and has the counts that it needs."""
    if hand.ending is None or counts_needed(setup, hand):
        return None
    how, seat = hand.ending
    if hand.written:
        winner = None if seat is None else setup.side_of(seat)
        won = tuple(Award(side, (), points) for side, points in hand.row if side == winner)
        return Verdict(won, tied=not won and _is_a_tie_on_paper(setup, hand))
    if how == How.OUT and seat is not None:
        return _going_out(setup, hand, hand.ending, setup.side_of(seat))
    if setup.rules.block_winner == BlockWinner.NOBODY:
        return Verdict(())
    lowest = _lowest_seats(setup, hand, seat)
    sides = sorted({setup.side_of(each) for each in lowest})
    winners = sides if len(sides) == 1 else _tie_winners(setup, hand, sides)
    awards = tuple(_award(setup, hand, setup.rules.block_award, side) for side in winners)
    return Verdict(awards, lowest, tied=len(sides) > 1)


def _is_a_tie_on_paper(setup: Setup, hand: Hand) -> bool:
    """Where a tie scores nothing, a row of noughts is how the table writes one."""
    rules = setup.rules
    can_tie = rules.tie == Tie.VOID and rules.block_winner != BlockWinner.NOBODY
    return can_tie and not rules.everyone_scores and not any(points for _, points in hand.row)


def own_points(setup: Setup, hand: Hand) -> tuple[tuple[int, int], ...]:
    """What each side scores for itself: its place in a row, or its count where that is the rule."""
    if hand.ending is None or hand.ending.how == How.ROUND:
        return hand.row
    if hand.written:
        winner = setup.side_of(hand.ending.seat or 0)
        return tuple((side, points) for side, points in hand.row if side != winner)
    if award_rule(setup, hand.ending) != AwardRule.OWN or counts_needed(setup, hand):
        return ()
    rounded = ROUNDINGS[setup.rules.rounding]
    return tuple((side, rounded(side_pips(setup, hand, side))) for side in setup.sides_seated)


def side_pips(setup: Setup, hand: Hand, side: int) -> int:
    return sum(hand.pips(seat) or 0 for seat in setup.members(side))


def _going_out(setup: Setup, hand: Hand, ending: Ending, side: int) -> Verdict:
    if all(hand.pips(seat) is not None for seat in seats_that_matter(setup, hand)):
        return Verdict((_award(setup, hand, award_rule(setup, ending), side),))
    proven = proven_total(setup, hand) if hand.total is None else None
    total = hand.total or proven or 0
    award = Award(side, (total,), ROUNDINGS[setup.rules.rounding](total))
    return Verdict((award,), proven_sum=proven)


def block_rivals(setup: Setup, blocker: int | None) -> list[int]:
    """The players between whom a block is settled."""
    if setup.rules.block_winner == BlockWinner.BLOCKER_OR_NEXT and blocker is not None:
        return [blocker, setup.after(blocker)]
    return setup.seated


def _lowest_seats(setup: Setup, hand: Hand, blocker: int | None) -> tuple[int, ...]:
    if setup.asks_for_lightest and blocker is not None:
        return (blocker,)
    rule, rivals = setup.rules.block_winner, block_rivals(setup, blocker)
    counts = {
        seat: side_pips(setup, hand, setup.side_of(seat))
        if rule == BlockWinner.LOWEST_SIDE
        else hand.pips(seat) or 0
        for seat in rivals
    }
    return tuple(seat for seat in sorted(rivals) if counts[seat] == min(counts.values()))


def _tie_winners(setup: Setup, hand: Hand, sides: list[int]) -> list[int]:
    if setup.rules.tie == Tie.LEADER and hand.opener is not None:
        return [side for side in sides if side == setup.side_of(hand.opener)]
    return sides if setup.rules.tie == Tie.SHARE else []


def _award(setup: Setup, hand: Hand, rule: AwardRule, side: int) -> Award:
    if rule == AwardRule.ONE:
        return Award(side, (), 1)
    if rule == AwardRule.OWN:
        return Award(side, (), 0)
    if rule == AwardRule.DIFFERENCE:
        own = side_pips(setup, hand, side)
        terms = [
            side_pips(setup, hand, other) - own for other in setup.sides_seated if other != side
        ]
    else:
        paying = [
            s for s in hand.seats_in_play if rule == AwardRule.ALL or setup.side_of(s) != side
        ]
        terms = [hand.pips(seat) or 0 for seat in paying]
    return Award(side, tuple(terms), ROUNDINGS[setup.rules.rounding](max(sum(terms), 0)))
