"""Entries written as a person would type them. A record reads each one back unchanged."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from companion.core.model.entries import Entry
from companion.errors import Refusal
from companion.notation.parse import parse
from companion.notation.spelling import spell
from companion.notation.words import Recorded, as_word, in_quotes, split_words

RECORD_FORMAT = 3


def write(entry: Entry, names: Sequence[str]) -> str:
    return _written(entry, tuple(names))


@lru_cache(maxsize=4096)
def _written(entry: Entry, names: tuple[str, ...]) -> str:
    """With as few quotes as will do."""
    line = spell(entry, names, as_word)
    with suppress(Refusal):
        if parse(Recorded(split_words(line), RECORD_FORMAT), names) == entry:
            return line
    return spell(entry, names, in_quotes)
