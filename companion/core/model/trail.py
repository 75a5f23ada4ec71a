"""A sequence that grows at its end without copying, so that a long match folds in linear time."""

from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Trail(Generic[Item]):
    __slots__ = ("_earlier", "_length", "last")

    def __init__(self, earlier: "Trail[Item] | None" = None, last: Item | None = None) -> None:
        self._earlier = earlier
        self._length: int = 0 if earlier is None else len(earlier) + 1
        self.last = last

    def plus(self, item: Item) -> "Trail[Item]":
        return Trail(self, item)

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Item]:
        link = self
        while link._earlier is not None and link.last is not None:
            yield link.last
            link = link._earlier

    def __iter__(self) -> Iterator[Item]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trail) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Trail({list(self)})"
