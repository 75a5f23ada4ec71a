"""Points offered in the course of a hand, apart from its award."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.core.model.trail import Trail
from companion.core.rules.choices import Choice


class MarkKind(Choice):
    ENDS = "ends"
    BONUS = "bonus"
    SCORE = "score"


class Mark(NamedTuple):
    """`label` is a bonus's name, or the table's own reason for a score."""

    kind: MarkKind
    seat: int
    points: int
    label: str = ""
    end_count: int | None = None
    tiles_down: int = 0
    after_the_end: bool = False
    claimed: bool = False

    @property
    def keyed(self) -> bool:
        """Somebody keyed these points; no keyed tile or pass earned them."""
        return self.claimed if self.kind == MarkKind.BONUS else self.end_count is None


class Marks:
    """In order, with running sums: scoring a hand need not go through every one."""

    def __init__(self) -> None:
        self._each = Trail[Mark]()
        # By seat, and by whether they came after the end.
        self.sums = Counter[tuple[int, bool]]()
        # Every point given or taken away.
        self.gross = 0

    def plus(self, *marks: Mark) -> "Marks":
        longer = Marks()
        longer._each, longer.sums, longer.gross = self._each, self.sums.copy(), self.gross
        for mark in marks:
            longer._each = longer._each.plus(mark)
            longer.sums[mark.seat, mark.after_the_end] += mark.points
            longer.gross += abs(mark.points)
        return longer

    def since(self, earlier: "Marks") -> Iterable[Mark]:
        return (self[place] for place in range(len(earlier), len(self)))

    @property
    def last(self) -> Mark | None:
        return self[-1] if self else None

    def __len__(self) -> int:
        return len(self._each)

    def __getitem__(self, index: int) -> Mark:
        return self._each[index]

    def __iter__(self) -> Iterator[Mark]:
        return iter(self._each)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Marks) and self._each == other._each

    def __repr__(self) -> str:
        return f"Marks({list(self)})"
