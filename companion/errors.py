"""Facts, and the one exception that the product raises on purpose."""

from collections.abc import Callable
from copy import copy
from typing import Any, ClassVar, NamedTuple

from companion.text import printable


class Fact:
    """Something that the table should be told, not yet in words.

    Its `kind` is a code that programs see, then optionally a dot and the case: `no-fit.no-arm`.
    """

    def __init__(self, kind: str, /, **values: Any) -> None:
        self.kind = kind
        self.values = values

    @property
    def code(self) -> str:
        return self.kind.partition(".")[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fact) and (self.kind, self.values) == (other.kind, other.values)

    def __repr__(self) -> str:
        return f"Fact({self.kind!r}, **{self.values})"


class Words(NamedTuple):
    """`reason` names the cause and suits any screen; `way_on` says what to type instead."""

    reason: str
    way_on: str = ""
    choices: tuple[str, ...] = ()


class Refusal(Exception):
    """Something was not done, and nothing changed. `code` is for programs.

    The rules refuse with a `fact`, which is put into words only when it is shown. What reads
    files and typed lines gives the words at once. `choices` holds the answers, as they would be
    typed, where the refusal is really a question.
    """

    # Set by the package, since the wording is a higher layer than this.
    word: ClassVar[Callable[["Refusal"], Words]]

    def __init__(
        self, code: str, reason: str = "", way_on: str = "", choices: tuple[str, ...] = ()
    ) -> None:
        super().__init__(code, reason, way_on, choices)
        self.code = code
        self._given: Words | Callable[[], Words] = Words(reason, way_on, choices)
        self.fact: Fact | None = None
        # The files and lines that it is about, the outermost first.
        self.places: tuple[str, ...] = ()
        # The same entry with `force` would be accepted.
        self.overrulable = False
        # Facts that may explain it, such as a forgotten draw.
        self.asides: tuple[Fact, ...] = ()

    @classmethod
    def of(cls, kind: str, /, **values: Any) -> "Refusal":
        fact = Fact(kind, **values)
        refusal = cls(fact.code)
        refusal.fact = fact
        return refusal

    @classmethod
    def later(cls, code: str, wording: Callable[[], Words]) -> "Refusal":
        """For words that take work to find, in a refusal that may never be shown."""
        refusal = cls(code)
        refusal._given = wording
        return refusal

    @property
    def given(self) -> Words:
        return self._given() if callable(self._given) else self._given

    @property
    def reason(self) -> str:
        return ": ".join([*self.places, self._words.reason])

    @property
    def way_on(self) -> str:
        return self._words.way_on

    @property
    def choices(self) -> tuple[str, ...]:
        return self._words.choices

    @property
    def message(self) -> str:
        return f"{self.reason} {self.way_on}".strip()

    @property
    def _words(self) -> Words:
        return self.given if self.fact is None else Refusal.word(self)

    def __str__(self) -> str:
        return self.message

    def at(self, place: str) -> "Refusal":
        """The same refusal, naming the file or line that it is about."""
        placed = copy(self)
        placed.places = (printable(place), *self.places)
        return placed
