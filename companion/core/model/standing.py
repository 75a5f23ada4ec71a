"""What one hand hands on to the next. A fold can start afresh from here."""

from typing import NamedTuple

from companion.core.rules import Setup
from companion.core.rules.choices import Opening


class Standing(NamedTuple):
    """`scores` are by side; the last three tallies are by seat."""

    number: int
    # Hands that count towards the `hands` setting: a replayed block does not.
    played: int
    scores: tuple[int, ...]
    lead: int | None
    opening: str
    after_tie: bool
    hands_won: tuple[int, ...]
    blocks_won: tuple[int, ...]
    pips_left: tuple[int, ...]

    @classmethod
    def at_start(cls, setup: Setup) -> "Standing":
        nothing = (0,) * len(setup.names)
        scores = (0,) * len(setup.sides)
        return cls(1, 0, scores, first_lead(setup), setup.rules.opening, False, *[nothing] * 3)


def first_lead(setup: Setup) -> int | None:
    """Who is expected to open a first hand. None where a double decides it."""
    return 0 if setup.rules.chain and setup.rules.opening == Opening.ANY else None
