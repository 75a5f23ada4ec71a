"""Each language's words for what people type, from `config/languages/CODE.toml`."""

import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from companion.language import ENGLISH, language_code, language_file, languages

_MOST_WORDS_IN_A_PHRASE = 4

# The sections whose words may start a line.
ENTRIES = ("entries", "directions")
FIRST_WORDS = (*ENTRIES, "commands", "prompt")
_AFTER_A_TILE = ("ends", "directions")
# Those whose words may follow each entry's own. Under "" is a line that has no entry's word.
FOLLOWING = {
    "": _AFTER_A_TILE,
    "play": _AFTER_A_TILE,
    "flip": _AFTER_A_TILE,
    "draw": ("draw",),
    "claim": ("bonuses",),
    "adjust": ("mend",),
    "fix": ("clauses",),
    "set": ("settings",),
}


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Without case, accents, hyphens and exclamation marks, which make no difference."""
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(each for each in letters if not "\u0300" <= each <= "\u036f")
    return text.casefold().replace("-", " ").strip("\u00a1!")


class Vocabulary:
    def __init__(self, sections: dict[str, dict[str, list[str]]]) -> None:
        self.sections = sections
        self._meanings: dict[str, dict[str, str]] = {}

    def meaning(self, phrase: str, *sections: str) -> str | None:
        """The English word."""
        key = folded(phrase)
        for section in sections:
            if section not in self._meanings:
                lists = self.sections.get(section, {}).items()
                self._meanings[section] = {
                    folded(word): english for english, words in lists for word in words
                }
            if english := self._meanings[section].get(key):
                return english
        return None

    def take(self, words: Sequence[str], *sections: str) -> tuple[str, int] | None:
        """The meaning of the longest phrase that these words start with, and its length.

        Only plain words make one: a word of another type was quoted, or is a name.
        """
        start = words[:_MOST_WORDS_IN_A_PHRASE]
        plain = next((n for n, word in enumerate(start) if type(word) is not str), len(start))
        for length in range(plain, 0, -1):
            if english := self.meaning(" ".join(start[:length]), *sections):
                return english, length
        return None

    def word_for(self, english: str, *sections: str) -> str:
        lists = (self.sections.get(section, {}).get(english) for section in sections)
        return next((words[0] for words in lists if words), english)


@cache
def vocabulary_of(code: str) -> Vocabulary:
    """A language with no list is keyed in English."""
    path = language_file(code, "toml")
    return Vocabulary(tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {})


def vocabularies() -> list[Vocabulary]:
    """All are understood at every table. The table's own comes first."""
    codes = sorted(languages(), key=lambda code: code != language_code())
    return [vocabulary_of(code) for code in codes if code != ENGLISH]


def meaning(phrase: str, *sections: str) -> str | None:
    """The English word, whichever language this is in."""
    return next(filter(None, (each.meaning(phrase, *sections) for each in vocabularies())), None)


def chosen(typed: str, section: str, shown: Mapping[str, str]) -> str | None:
    """The English word for an answer. `shown` has the question's word for each.

    The start of that word or the English will do; another language's must be whole.
    """
    begun = folded(typed)
    for words in (shown.values(), shown.keys()):
        for english, word in zip(shown, words, strict=True):
            if begun and folded(word).startswith(begun):
                return english
    found = meaning(typed, section)
    return found if found in shown else None
