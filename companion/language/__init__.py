"""The table's language. Every word that people read or hear passes through here.

A message is a whole sentence with named places: `tr("{name} passed.", name=name)`.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import import_module
from pathlib import Path

from companion.text import LONGEST_QUOTE, printable

ENGLISH = "en"

_catalogue = NullTranslations()
# One reader's own, such as a phone's. Tasks and `asyncio.to_thread` carry it along.
_readers: ContextVar[NullTranslations] = ContextVar("catalogue")


def _folder() -> Path:
    return Path(import_module("companion.config").__path__[0], "languages")


def language_file(code: str, suffix: str) -> Path:
    return _folder() / f"{code}.{suffix}"


@cache
def languages() -> tuple[str, ...]:
    """Their codes, English first."""
    return ENGLISH, *sorted(path.stem for path in _folder().iterdir() if path.suffix == ".mo")


def language_code() -> str:
    return _code_of(_readers.get(_catalogue))


def language_tag(code: str = "") -> str:
    """As HTML spells it."""
    return (code or language_code()).replace("_", "-")


def language_name(code: str) -> str:
    """As those who speak it write it."""
    with speaking(code):
        # Translators: not "English" translated, but the name of your language, in your language.
        return trc("this language's own name", "English")


def _code_of(catalogue: NullTranslations) -> str:
    return catalogue.info().get("language", ENGLISH)


@cache
def _loaded(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with language_file(code, "mo").open("rb") as compiled:
        return GNUTranslations(compiled)


def _catalogue_of(code: str) -> NullTranslations:
    return _catalogue if code == _code_of(_catalogue) else _loaded(code)


def use_catalogue(catalogue: NullTranslations) -> NullTranslations:
    """Speak from this catalogue, and return the one that it replaces."""
    global _catalogue
    replaced, _catalogue = _catalogue, catalogue
    return replaced


def use_language(code: str) -> None:
    """For the whole process. The code is one of `languages()`."""
    use_catalogue(_catalogue_of(code))


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For this thread or task alone, and the tasks that it starts."""
    before = _readers.set(_catalogue_of(code))
    try:
        yield
    finally:
        _readers.reset(before)


def tr(message: str, /, **values: object) -> str:
    translated = _readers.get(_catalogue).gettext(message) if message else ""
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that suits `n`, which fills the place `{n}`."""
    return _readers.get(_catalogue).ngettext(singular, plural, abs(n)).format(n=n, **values)


def trc(context: str, message: str, /, **values: object) -> str:
    """For a word that means two things, or that must be short to fit somewhere."""
    return _readers.get(_catalogue).pgettext(context, message).format(**values)


def tr_later(message: str) -> str:
    """Mark a message in a table that is built on import. `tr` it when it is shown."""
    return message


def trc_later(context: str, message: str) -> tuple[str, str]:
    """The same for `trc`, which takes the pair: `trc(*pair)`."""
    return context, message


def all_of(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *others, last = [str(item) for item in items] or [""]
    if not others:
        return last
    # Translators: a regular expression for the start of a word that changes "and", or "none".
    if _starts(last, trc("words that change 'and'", "none")):
        return trc("before those words", "{others} and {last}", others=", ".join(others), last=last)
    return tr("{others} and {last}", others=", ".join(others), last=last)


def any_of(items: Iterable[object]) -> str:
    """`a`, `a or b`, or `a, b or c`."""
    *others, last = [str(item) for item in items] or [""]
    if not others:
        return last
    # Translators: a regular expression for the start of a word that changes "or", or "none".
    if _starts(last, trc("words that change 'or'", "none")):
        return trc("before those words", "{others} or {last}", others=", ".join(others), last=last)
    return tr("{others} or {last}", others=", ".join(others), last=last)


def _starts(word: str, pattern: str) -> bool:
    is_changeable = language_code() != ENGLISH and pattern != "none"
    return is_changeable and re.match(pattern, word.lower().lstrip('"`')) is not None


def sentences(*each: str) -> str:
    """Whole sentences in a row, leaving out the empty ones."""
    return " ".join(filter(None, each))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, or nothing if none is close."""
    from difflib import get_close_matches

    matches = get_close_matches(word[:LONGEST_QUOTE].lower(), list(known), n=1)
    return tr("Did you mean {word}?", word=printable(matches[0])) if matches else ""
