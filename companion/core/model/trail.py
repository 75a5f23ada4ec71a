"""A sequence whose changed copies share most of their items, so a long match folds quickly."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain
from typing import Generic, TypeVar

Item = TypeVar("Item")
_CHUNK = 64


class Trail(Generic[Item]):
    __slots__ = ("_chunks", "_tail")

    def __init__(
        self, chunks: tuple[tuple[Item, ...], ...] = (), tail: tuple[Item, ...] = ()
    ) -> None:
        self._chunks, self._tail = chunks, tail

    @staticmethod
    def of(items: Iterable[Item]) -> "Trail[Item]":
        return reduce(Trail.plus, items, Trail[Item]())

    def plus(self, item: Item) -> "Trail[Item]":
        if len(self._tail) == _CHUNK:
            return Trail((*self._chunks, self._tail), (item,))
        return Trail(self._chunks, (*self._tail, item))

    def replacing(self, first: int, *items: Item) -> "Trail[Item]":
        chunks = [*self._chunks, self._tail]
        for index, item in enumerate(items, first):
            which, place = divmod(index, _CHUNK)
            chunks[which] = (*chunks[which][:place], item, *chunks[which][place + 1 :])
        return Trail(tuple(chunks[:-1]), chunks[-1])

    def __len__(self) -> int:
        return len(self._chunks) * _CHUNK + len(self._tail)

    def __getitem__(self, index: int) -> Item:
        which, place = divmod(range(len(self))[index], _CHUNK)
        return (self._chunks[which] if which < len(self._chunks) else self._tail)[place]

    def __iter__(self) -> Iterator[Item]:
        return chain(*self._chunks, self._tail)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trail) and (self._chunks, self._tail) == (
            other._chunks,
            other._tail,
        )

    def __repr__(self) -> str:
        return f"Trail({list(self)})"
