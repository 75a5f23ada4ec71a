"""What one hand hands on to the next. A fold can start afresh from here."""

from typing import Any, NamedTuple

from companion.core.rules import Setup
from companion.core.rules.choices import Opening


class Standing(NamedTuple):
    """`scores` are by side; the last three tallies are by seat."""

    number: int
    # Hands that count towards the `hands` setting: a replayed block does not.
    played: int
    scores: tuple[int, ...]
    lead: int | None
    opening: Opening
    after_tie: bool
    hands_won: tuple[int, ...]
    blocks_won: tuple[int, ...]
    pips_left: tuple[int, ...]

    @classmethod
    def at_start(cls, setup: Setup) -> "Standing":
        nothing = (0,) * len(setup.names)
        scores = (0,) * len(setup.sides)
        return cls(1, 0, scores, first_lead(setup), setup.rules.opening, False, *[nothing] * 3)

    def totalling(self, one: "Standing", other: "Standing", less: "Standing") -> "Standing":
        """This, with every running total worked out from three others."""
        totals: dict[str, Any] = {"played": one.played + other.played - less.played}
        for name in ("scores", "hands_won", "blocks_won", "pips_left"):
            columns = zip(*(getattr(each, name) for each in (one, other, less)), strict=True)
            totals[name] = tuple(first + second - third for first, second, third in columns)
        return self._replace(**totals)


def first_lead(setup: Setup) -> int | None:
    """Who is expected to open a first hand. None where a double decides it."""
    return 0 if setup.rules.chain and setup.rules.opening == Opening.ANY else None
