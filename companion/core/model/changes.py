"""What changed about the match during a hand, kept so that the hand can be scored again."""

from typing import NamedTuple

from companion.core.rules.choices import Keyed


class Arrival(NamedTuple):
    """A latecomer. With no `points`, they start level with the worst of their `rivals`."""

    seat: int
    points: int | None
    # Each is a seat, and what it had been given in this hand by then.
    rivals: tuple[tuple[int, int], ...]


class Handover(NamedTuple):
    """A seat changed hands. The hand belongs to whoever was in it at the end."""

    seat: int
    after_the_end: bool


class OldTarget(NamedTuple):
    """The target for the first so many `marks`, and for the award if the hand was `settled`."""

    target: int | None
    marks: int
    settled: bool


class Changes(NamedTuple):
    arrivals: tuple[Arrival, ...] = ()
    handovers: tuple[Handover, ...] = ()
    targets: tuple[OldTarget, ...] = ()
    # More keying starts with the next hand.
    then_keyed: Keyed | None = None

    @property
    def are_an_upset(self) -> bool:
        """What the hands before them come to may then depend on the scores themselves."""
        return bool(self.arrivals or self.targets)
