"""How a match ends. A new way is one row of `FINISHES`."""

from typing import NamedTuple

from companion.core.rules import Rules
from companion.core.rules.choices import Wins


class Finish(NamedTuple):
    # How the rules put it; `{target}` stands for the target.
    wording: str
    # The match can end in the middle of a hand.
    at_once: bool = False
    # Points that would pass the target are not scored.
    exact: bool = False
    # When every side has scored, all start again from 0.
    needs_love: bool = False


FINISHES = {
    "after-hand": Finish("The match ends after the hand in which a side reaches {target}."),
    "at-once": Finish("The match ends the moment that a side reaches {target}.", at_once=True),
    "exact": Finish(
        "The match ends on exactly {target}; a play that would pass it scores nothing.",
        at_once=True,
        exact=True,
    ),
    "love": Finish(
        "A side wins with {target} while another has none. "
        "Once every side has won a hand, all return to 0.",
        needs_love=True,
    ),
}


def overshoots(rules: Rules, score: int) -> bool:
    return FINISHES[rules.finish].exact and rules.target is not None and score > rules.target


def target_reached(rules: Rules, scores: tuple[int, ...]) -> bool:
    return rules.target is not None and max(scores) >= rules.target


def starts_again(rules: Rules, scores: tuple[int, ...]) -> bool:
    return FINISHES[rules.finish].needs_love and min(scores) > 0


def leading_sides(rules: Rules, scores: tuple[int, ...]) -> list[int]:
    best = min(scores) if rules.wins == Wins.LOWEST else max(scores)
    return [side for side, score in enumerate(scores) if score == best]
