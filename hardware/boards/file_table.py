"""One table of a board file, read value by value, with refusals that name the key."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.phrases import listed, nearest
from companion.text import printable, quoted

# GPIO 0 and 1 belong to a HAT's identity chip.
GPIOS = range(2, 28)

_NUMBER_IN_QUOTES = re.compile(r"(?:gpio|bcm)? ?(0x[0-9a-f]{1,4}|0|[1-9][0-9]{0,4})")


def bad_board(file: Path, reason: str, way_on: str) -> Refusal:
    return Refusal("bad-board", reason, way_on).at(str(file))


class Table:
    def __init__(self, file: Path, values: Mapping[str, Any], prefix: str = "") -> None:
        self.file = file
        self.values = values
        self._prefix = prefix

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def refuse(self, key: str, problem: str, way_on: str) -> Refusal:
        return bad_board(self.file, f"{self._prefix}{printable(key[:60])} {problem}.", way_on)

    def wrong(self, key: str, value: object, wanted: str) -> Refusal:
        if value is None:
            return self.refuse(key, "is missing", wanted)
        shown = str(value).lower() if isinstance(value, bool) else value
        return self.refuse(key, f"cannot be {quoted(shown)}", wanted)

    def allow(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                way_on = f"{nearest(key, known)}The keys here are {listed(known)}."
                raise self.refuse(key, "is not a known key", way_on)

    def table(self, key: str) -> "Table":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.wrong(key, value, f"Write it as a table, under [{self._prefix}{key}].")
        return Table(self.file, value, f"{self._prefix}{key}.")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or printable(value) != value:
            raise self.wrong(key, value, "Give one line of text in quotes.")
        return value.strip()

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise self.wrong(key, value, "Give true or false, without quotes.")
        return value

    def word(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        return self.as_word(key, self.values.get(key, default), choices)

    def as_word(self, key: str, value: object, choices: Collection[str]) -> str:
        word = str(value).strip().lower()
        if value is None or word not in choices:
            guess = "" if value is None else nearest(word, choices)
            raise self.wrong(key, value, f"{guess}Give {listed(map(quoted, choices), 'or')}.")
        return word

    def number(self, key: str, allowed: Collection[int], wanted: str, default: int | None) -> int:
        return self._as_number(key, self.values.get(key, default), allowed, wanted)

    def gpio(self, key: str) -> int:
        return self.as_gpio(key, self.values.get(key))

    def as_gpio(self, key: str, value: object) -> int:
        wanted = f"a GPIO (BCM) number from {GPIOS[0]} to {GPIOS[-1]}, not a header pin's number"
        return self._as_number(key, value, GPIOS, wanted)

    def items(self, key: str, example: str) -> list[Any]:
        value = self.values.get(key)
        if not isinstance(value, list) or not value:
            raise self.wrong(key, value, f"Give a list, such as {example}.")
        return value

    def _as_number(self, key: str, value: object, allowed: Collection[int], wanted: str) -> int:
        spelt = isinstance(value, str) and _NUMBER_IN_QUOTES.fullmatch(value.strip().lower())
        number = int(spelt[1], 0) if spelt else value
        if type(number) is not int or number not in allowed:
            raise self.wrong(key, value, f"Give {wanted}.")
        return number
