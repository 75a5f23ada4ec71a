"""How the target ends a match."""

from companion.core.rules import Rules
from companion.core.rules.choices import Finish, Wins


def ends_at_once(rules: Rules) -> bool:
    """The match can end in the middle of a hand."""
    return rules.finish in (Finish.AT_ONCE, Finish.EXACT)


def overshoots(rules: Rules, score: int) -> bool:
    return rules.finish == Finish.EXACT and rules.target is not None and score > rules.target


def target_reached(rules: Rules, scores: tuple[int, ...]) -> bool:
    return rules.target is not None and max(scores) >= rules.target


def starts_again(rules: Rules, scores: tuple[int, ...]) -> bool:
    return rules.finish == Finish.LOVE and min(scores) > 0


def leading_sides(rules: Rules, scores: tuple[int, ...]) -> list[int]:
    best = min(scores) if rules.wins == Wins.LOWEST else max(scores)
    return [side for side, score in enumerate(scores) if score == best]
