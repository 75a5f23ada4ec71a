"""The one exception that the product raises on purpose, and help with wording it."""

from collections.abc import Iterable

LONGEST_QUOTE = 60


class Refusal(Exception):
    """Something was not done, and nothing changed.

    `code` is for programs. `reason` names the cause and suits any screen; `way_on` says what
    to type instead. `choices` holds the answers where the refusal is really a question.
    """

    def __init__(
        self, code: str, reason: str, way_on: str = "", choices: tuple[str, ...] = ()
    ) -> None:
        super().__init__(code, reason, way_on, choices)
        self.code = code
        self.reason = reason
        self.way_on = way_on
        self.choices = choices

    @property
    def message(self) -> str:
        return f"{self.reason} {self.way_on}".strip()

    def __str__(self) -> str:
        return self.message

    def at(self, place: str) -> "Refusal":
        """The same refusal, naming the file or line that it is about."""
        return Refusal(self.code, f"{printable(place)}: {self.reason}", self.way_on, self.choices)


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal shows them instead of obeying them."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else ascii(c)[1:-1] for c in text)


def quoted(text: object) -> str:
    """Somebody's input, cut short and made safe to stand in a message."""
    whole = str(text)
    cut = whole[:LONGEST_QUOTE] + ("..." if len(whole) > LONGEST_QUOTE else "")
    return f'"{printable(cut)}"'


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, or nothing if none is close."""
    from difflib import get_close_matches

    matches = get_close_matches(word[:LONGEST_QUOTE].lower(), list(known), n=1)
    return f"Did you mean {printable(matches[0])}? " if matches else ""
