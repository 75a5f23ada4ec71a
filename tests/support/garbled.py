"""A catalogue that garbles every message, to show that nothing reads one or goes round it.

Letters become Cyrillic and punctuation changes, one for one, so a test can turn what it sees
back with `ungarbled`. Only messages that a translator would be given are garbled.
"""

import re
import tomllib
from contextlib import contextmanager, redirect_stderr
from functools import cache
from gettext import NullTranslations
from io import StringIO
from pathlib import Path
from string import ascii_letters

from babel.messages.extract import extract, extract_from_file

from companion.language import use_catalogue

ROOT = Path(__file__).parents[2]
KEYWORDS = {"tr": None, "tr_later": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
# Otherwise a template that cannot be read has no messages.
LOUD = {"silent": "false"}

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
    found = set()
    for path in [*ROOT.glob("companion/**/*.py"), *ROOT.glob("hardware/**/*.py")]:
        # Babel remarks on each `tr` of a message that a table holds.
        with redirect_stderr(StringIO()):
            extracted = extract_from_file("python", path, KEYWORDS)
        for _, message, _, _ in extracted:
            found.update([message] if isinstance(message, str) else message)
    for path in ROOT.glob("companion/**/*.html"):
        found.update(_in_template(path))
    for path in ROOT.glob("config/boards/*.toml"):
        found.add(tomllib.loads(path.read_text(encoding="utf-8"))["description"])
    for path in ROOT.glob("config/games/*.toml"):
        game = tomllib.loads(path.read_text(encoding="utf-8"))
        found.update(game[key] for key in ("title", "family", "about"))
    return found


def _in_template(path):
    with path.open("rb") as source:
        extracted = list(extract("jinja2.ext:babel_extract", source, KEYWORDS, options=LOUD))
    for _, message, _, _ in extracted:
        yield from [message] if isinstance(message, str) else message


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
