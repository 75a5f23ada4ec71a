"""One table of a board file, read value by value, with refusals that name the key."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.language import all_of, any_of, did_you_mean, sentences, tr
from companion.text import printable, quoted

# GPIO 0 and 1 belong to a HAT's identity chip.
GPIOS = range(2, 28)

_NUMBER_IN_QUOTES = re.compile(r"(?:gpio|bcm)? ?(0x[0-9a-f]{1,4}|0|[1-9][0-9]{0,4})")


def bad_board(file: Path, reason: str, way_on: str) -> Refusal:
    return Refusal("bad-board", reason, way_on).at(str(file))


class Section:
    def __init__(self, file: Path, values: Mapping[str, Any], prefix: str = "") -> None:
        self.file = file
        self.values = values
        self._prefix = prefix

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def name(self, key: str) -> str:
        """The key with the tables that hold it, as a refusal names it."""
        return f"{self._prefix}{printable(key[:60])}"

    def refuse(self, reason: str, way_on: str) -> Refusal:
        return bad_board(self.file, reason, way_on)

    def wrong(self, key: str, value: object, wanted: str) -> Refusal:
        if value is None:
            return self.refuse(tr("{key} is missing.", key=self.name(key)), wanted)
        shown = str(value).lower() if isinstance(value, bool) else value
        reason = tr("{key} cannot be {value}.", key=self.name(key), value=quoted(shown))
        return self.refuse(reason, wanted)

    def allow(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                raise self.refuse(
                    tr("{key} is not a known key.", key=self.name(key)),
                    sentences(
                        did_you_mean(key, known),
                        tr("The keys here are {keys}.", keys=all_of(known)),
                    ),
                )

    def table(self, key: str) -> "Section":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.wrong(
                key, value, tr("Write it as a table, under [{key}].", key=self.name(key))
            )
        return Section(self.file, value, f"{self._prefix}{key}.")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or printable(value) != value:
            raise self.wrong(key, value, tr("Give one line of text in quotes."))
        return value.strip()

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise self.wrong(key, value, tr("Give true or false, without quotes."))
        return value

    def word(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        return self.as_word(key, self.values.get(key, default), choices)

    def as_word(self, key: str, value: object, choices: Collection[str]) -> str:
        word = str(value).strip().lower()
        if value is None or word not in choices:
            guess = "" if value is None else did_you_mean(word, choices)
            wanted = tr("Give {choices}.", choices=any_of(map(quoted, choices)))
            raise self.wrong(key, value, sentences(guess, wanted))
        return word

    def number(self, key: str, allowed: Collection[int], wanted: str, default: int | None) -> int:
        return self._as_number(key, self.values.get(key, default), allowed, wanted)

    def gpio(self, key: str) -> int:
        return self.as_gpio(key, self.values.get(key))

    def as_gpio(self, key: str, value: object) -> int:
        wanted = tr(
            "Give a GPIO (BCM) number from {least} to {most}, not a header pin's number.",
            least=GPIOS[0],
            most=GPIOS[-1],
        )
        return self._as_number(key, value, GPIOS, wanted)

    def items(self, key: str, example: str) -> list[Any]:
        value = self.values.get(key)
        if not isinstance(value, list) or not value:
            raise self.wrong(key, value, tr("Give a list, such as {example}.", example=example))
        return value

    def _as_number(self, key: str, value: object, allowed: Collection[int], wanted: str) -> int:
        spelt = isinstance(value, str) and _NUMBER_IN_QUOTES.fullmatch(value.strip().lower())
        number = int(spelt[1], 0) if spelt else value
        if type(number) is not int or number not in allowed:
            raise self.wrong(key, value, wanted)
        return number
