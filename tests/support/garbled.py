"""A catalogue that garbles every message, to show that nothing reads one or goes round it.

Letters become Cyrillic and punctuation changes, one for one, so a test can turn what it sees
back with `ungarbled`. Only messages that a translator would be given are garbled.
"""

import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from string import ascii_letters

from companion.language import use_catalogue
from scripts.catalogues import source_messages

# Letters that no name in the tests has, and that the fonts can draw.
_SMALL = "".join(map(chr, [*range(0x3B1, 0x3C2), *range(0x3C3, 0x3CA), 0x436, 0x449]))
_PLAIN, _ODD = f"{ascii_letters}:,.?`", f"{_SMALL}{_SMALL.upper()}\xa6\xb8\xb7\xbf\xb4"
_PLACE = re.compile(r"(\{[^{}]*\})")


def garbled(message):
    parts = _PLACE.split(message)
    parts[::2] = [part.translate(str.maketrans(_PLAIN, _ODD)) for part in parts[::2]]
    return "".join(parts)


def ungarbled(text):
    return text.translate(str.maketrans(_ODD, _PLAIN))


def english_in(text, allowed=()):
    """The words in Latin letters, but for those allowed: names, and what people type."""
    fine = {word.lower() for phrase in allowed for word in re.findall("[A-Za-z]+", phrase)}
    return {word for word in re.findall("[A-Za-z]{2,}", text) if word.lower() not in fine}


@cache
def messages():
    ids = [each.id for each in source_messages() if each.id]
    return {form for each in ids for form in ([each] if isinstance(each, str) else each)}


class Garbling(NullTranslations):
    def gettext(self, message):
        return garbled(message) if message in messages() else message

    def ngettext(self, singular, plural, n):
        return self.gettext(singular if n == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@contextmanager
def garbling():
    replaced = use_catalogue(Garbling())
    try:
        yield
    finally:
        use_catalogue(replaced)
