"""Which switches are closed right now, bounce and all. The pins are gpiozero's, pulled up."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol


class Contacts(Protocol):
    def closed(self) -> set[str] | None:
        """The keys whose switches are closed, or None if that cannot be told."""


class SinglePins:
    """A switch from each pin to ground."""

    def __init__(self, pins: Mapping[str, Any]) -> None:
        self._pins = tuple(pins.items())

    def closed(self) -> set[str]:
        return {key for key, pin in self._pins if not pin.state}


class Matrix:
    """A switch at each crossing of a row and a column.

    A row is either driven low or left as an input. Were one ever driven high, two keys of a
    column would short it to a low one.

    Turning a pin round is far dearer than reading it. So between presses all the rows rest low,
    where any key shows on its column, and they are tried one by one only while a key is down.
    """

    def __init__(
        self, rows: Sequence[Any], columns: Sequence[Any], grid: Sequence[Sequence[str]]
    ) -> None:
        self._rows = rows
        self._columns = columns
        self._grid = grid
        self._resting = False

    def closed(self) -> set[str] | None:
        if not self._resting:
            for row in self._rows:
                row.output_with_state(0)
            self._resting = True
        if all(column.state for column in self._columns):
            return set()
        self._resting = False
        for row in self._rows:
            row.input_with_pull("up")
        found = [
            key
            for row, keys in zip(self._rows, self._grid, strict=True)
            for key in self._closed_in(row, keys)
        ]
        # With no diodes, three keys in an L close a fourth that nobody touched.
        return None if len(found) > 1 else set(found) - {""}

    def _closed_in(self, row: Any, keys: Sequence[str]) -> list[str]:
        try:
            row.output_with_state(0)
            return [key for key, pin in zip(keys, self._columns, strict=True) if not pin.state]
        finally:
            row.input_with_pull("up")
