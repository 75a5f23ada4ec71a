"""How the target ends a match."""

from companion.core.rules import Rules, Setup
from companion.core.rules.choices import Finish, Wins


def ends_at_once(rules: Rules) -> bool:
    """The match can end in the middle of a hand."""
    return rules.finish in (Finish.AT_ONCE, Finish.EXACT)


def overshoots(rules: Rules, score: int) -> bool:
    return rules.finish == Finish.EXACT and rules.target is not None and score > rules.target


def with_points(rules: Rules, score: int, points: int) -> int:
    """A capped score stops at the target."""
    if rules.capped and rules.target is not None:
        return min(score + points, max(score, rules.target))
    return score + points


def target_reached(rules: Rules, scores: tuple[int, ...]) -> bool:
    return rules.target is not None and max(scores) >= rules.target


def starts_again(rules: Rules, scores: tuple[int, ...]) -> bool:
    return rules.finish == Finish.LOVE and min(scores) > 0


def leading_sides(setup: Setup, scores: tuple[int, ...]) -> list[int]:
    best = (min if setup.rules.wins == Wins.LOWEST else max)(setup.of_those_seated(scores))
    return [side for side in setup.sides_seated if scores[side] == best]
