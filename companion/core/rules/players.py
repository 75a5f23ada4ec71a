"""Players' names: which are allowed, and how they are compared."""

import unicodedata

from companion.text import as_typed

LONGEST_NAME = 40
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return " ".join(filter(None, unicodedata.normalize("NFC", as_typed(text)).split(" ")))


def name_key(name: str) -> str:
    """Names with the same key are one player."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFKC", name).casefold()


def has_control_characters(text: str) -> bool:
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return any(unicodedata.category(c) in hidden and c not in _JOINERS for c in text)


def numbered_names(players: int) -> tuple[str, ...]:
    return tuple(f"P{seat + 1}" for seat in range(players))
