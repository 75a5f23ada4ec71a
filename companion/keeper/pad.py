"""What a table that writes down its scores has to be asked."""

from companion.core.model.entries import Entry, Fill, Round, Score
from companion.core.rules import Rules
from companion.core.rules.choices import AwardRule, EndScoring, Rounding
from companion.core.state import State, WholeState


def step_in_play(rules: Rules) -> int:
    """What every score made in play is a multiple of."""
    return 5 if rules.end_scoring == EndScoring.FIVES else 1


def step_of_awards(rules: Rules) -> int:
    to_fives = rules.rounding in (Rounding.NEAREST, Rounding.DOWN, Rounding.UP)
    return 5 if to_fives and AwardRule.ONE not in (rules.out_award, rules.block_award) else 1


def sides_to_ask(state: State) -> list[int]:
    """The rest of a row that has been begun, or else everybody."""
    return state.sides_to_fill or state.setup.sides_seated


def row_entries(state: State, points: tuple[int, ...]) -> list[Entry]:
    """What enters these points for `sides_to_ask`."""
    sides = tuple(state.sides_to_fill)
    if not sides:
        return [Round(points)]
    return [Fill(points, sides)] if state.rules.chain else list(map(Score, sides, points))


def hands_to_change(state: WholeState) -> list[WholeState]:
    """The latest first."""
    return [each for each in state.hands() if each.hand.has_a_row][::-1]


def points_by_side(hand: State) -> list[int]:
    return [now - then for now, then in zip(hand.side_scores, hand.start.scores, strict=True)]


def with_the_other_places(hand: State, row: Round) -> Round:
    """A rewrite of that hand which leaves those not named as they were."""
    were = points_by_side(hand)
    places = {side: were[side] for side in hand.setup.sides_seated}
    places |= zip(map(hand.setup.side_of, row.seats), row.points, strict=True)
    return row._replace(points=tuple(places.values()), seats=tuple(places))
