"""The table's language. Every word that people read or hear passes through here.

A message is a whole sentence with named places: `tr("{name} passed.", name=name)`.
"""

from collections.abc import Iterable
from gettext import NullTranslations

from companion.text import LONGEST_QUOTE, printable

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> NullTranslations:
    """Speak from this catalogue, and return the one that it replaces."""
    global _catalogue
    replaced, _catalogue = _catalogue, catalogue
    return replaced


def tr(message: str, /, **values: object) -> str:
    translated = _catalogue.gettext(message) if message else ""
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that suits `n`, which fills the place `{n}`."""
    return _catalogue.ngettext(singular, plural, abs(n)).format(n=n, **values)


def trc(context: str, message: str, /, **values: object) -> str:
    """For a word that means two things, or that must be short to fit somewhere."""
    return _catalogue.pgettext(context, message).format(**values)


def tr_later(message: str) -> str:
    """Mark a message in a table that is built on import. `tr` it when it is shown."""
    return message


def all_of(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *others, last = [str(item) for item in items] or [""]
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def any_of(items: Iterable[object]) -> str:
    """`a`, `a or b`, or `a, b or c`."""
    *others, last = [str(item) for item in items] or [""]
    return tr("{others} or {last}", others=", ".join(others), last=last) if others else last


def sentences(*each: str) -> str:
    """Whole sentences in a row, leaving out the empty ones."""
    return " ".join(filter(None, each))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, or nothing if none is close."""
    from difflib import get_close_matches

    matches = get_close_matches(word[:LONGEST_QUOTE].lower(), list(known), n=1)
    return tr("Did you mean {word}?", word=printable(matches[0])) if matches else ""
