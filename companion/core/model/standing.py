"""What one hand hands on to the next. A fold can start afresh from here."""

from typing import NamedTuple

from companion.core.model.changes import Arrival, Changes
from companion.core.rules import Setup
from companion.core.rules.choices import Opening, Wins


class Credit(NamedTuple):
    """One player's share of the hands so far."""

    hands: int = 0
    hands_won: int = 0
    blocks_won: int = 0
    pips_left: int = 0

    def plus(self, other: "Credit", times: int = 1) -> "Credit":
        return Credit(*(own + times * more for own, more in zip(self, other, strict=True)))


class Standing(NamedTuple):
    """`scores` are by side, and `credits` by seat."""

    number: int
    scores: tuple[int, ...]
    credits: tuple[Credit, ...]
    lead: int | None
    opening: Opening
    # Hands that count towards the match's length: a replayed block or a struck hand does not.
    played: int = 0
    struck: int = 0
    # How many hands in a row, up to the last, were ties that nobody won.
    ties: int = 0
    after_one_all: bool = False
    # Those of the set-up's `former` players.
    former: tuple[Credit, ...] = ()

    @classmethod
    def at_start(cls, setup: Setup) -> "Standing":
        scores, credits = (0,) * len(setup.sides), (Credit(),) * len(setup.names)
        return cls(1, scores, credits, first_lead(setup), setup.rules.opening)

    def with_arrival(self, setup: Setup, arrival: Arrival) -> "Standing":
        seat, points, rivals = arrival
        if points is None:
            worst = max if setup.rules.wins == Wins.LOWEST else min
            points = worst(self.scores[rival] + marked for rival, marked in rivals)
        return self._replace(
            scores=(*self.scores[:seat], points, *self.scores[seat + 1 :]),
            credits=self.credits if seat < len(self.credits) else (*self.credits, Credit()),
        )

    def with_arrivals(self, setup: Setup, changes: Changes) -> "Standing":
        standing = self
        for arrival in changes.arrivals:
            standing = standing.with_arrival(setup, arrival)
        return standing

    @property
    def handed_on(self) -> tuple[object, ...]:
        """All that is not a running total."""
        return self.lead, self.opening, self.ties, self.after_one_all

    def handed_over(self, seat: int) -> "Standing":
        credits = (*self.credits[:seat], Credit(), *self.credits[seat + 1 :])
        return self._replace(credits=credits, former=(*self.former, self.credits[seat]))

    def moved_by(self, new: "Standing", old: "Standing") -> "Standing":
        """Every running total changed by the difference between two others."""
        scores = zip(self.scores, new.scores, old.scores, strict=True)
        credits = zip(self.credits, new.credits, old.credits, strict=True)
        former = zip(self.former, new.former, old.former, strict=True)
        return self._replace(
            scores=tuple(own + now - then for own, now, then in scores),
            credits=tuple(own.plus(now).plus(then, times=-1) for own, now, then in credits),
            former=tuple(own.plus(now).plus(then, times=-1) for own, now, then in former),
            played=self.played + new.played - old.played,
            struck=self.struck + new.struck - old.struck,
        )


def first_lead(setup: Setup) -> int | None:
    """Who is expected to open a first hand. None where a double decides it."""
    return setup.seated[0] if setup.rules.chain and setup.rules.opening == Opening.ANY else None
