"""The places of a hand's row: what was keyed for each side, without penalties or bonuses."""

from companion.core.model.hand import Hand
from companion.core.rules import Setup
from companion.core.rules.choices import AwardRule
from companion.core.scoring import awards


def places(setup: Setup, hand: Hand) -> dict[int, int]:
    """By side, also for a struck hand. An empty place is absent."""
    if hand.ending is None:
        scored = {side: hand.marks[at].points for side, at in place_marks(setup, hand).items()}
        return dict(sorted((dict(hand.row) | scored).items()))
    if verdict := awards.judge(setup, hand):
        awarded = {award.side: award.points for award in verdict.awards}
        return dict.fromkeys(setup.sides_seated, 0) | awarded | dict(awards.own_points(setup, hand))
    if awards.award_rule(setup, hand.ending) != AwardRule.OWN:
        return {}
    waiting = set(map(setup.side_of, awards.counts_needed(setup, hand)))
    rounded = awards.ROUNDINGS[setup.rules.rounding]
    counted = (side for side in setup.sides_seated if side not in waiting)
    return {side: rounded(awards.side_pips(setup, hand, side)) for side in counted}


def empty_sides(setup: Setup, hand: Hand) -> list[int]:
    """Those with no number yet in a row where somebody has one."""
    filled = places(setup, hand) if setup.rules.everyone_scores else {}
    return [side for side in setup.sides_seated if side not in filled] if filled else []


def sides_filled(setup: Setup, hand: Hand) -> set[int]:
    """Those with a number in the open row. With no chain, every `score` is one."""
    scored = () if setup.rules.chain else hand.marks.sums
    return {side for side, _ in hand.row} | {setup.side_of(seat) for seat, _ in scored}


def place_marks(setup: Setup, hand: Hand) -> dict[int, int]:
    """With no chain, a side's first score in a row is its place. Which mark that is, by side."""
    found: dict[int, int] = {}
    if setup.rules.chain or hand.ending:
        return found
    filled = len(sides_filled(setup, hand))
    for at, mark in enumerate(hand.marks):
        found.setdefault(setup.side_of(mark.seat), at)
        if len(found) == filled:
            break
    return found
