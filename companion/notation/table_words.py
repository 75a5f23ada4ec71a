"""The words that mean something at a table, in any language, and so are not taken for names."""

from collections.abc import Sequence
from functools import cache

from companion.core.rules.players import name_key, tidy
from companion.notation.vocabulary import folded, meaning, vocabularies
from companion.notation.words import Loosely, Quoted, without_accents

_LINKS = {
    **{word: word for word in ("and", "vs", "to", "for", "with", "points", "give")},
    **{"&": "and", "vs.": "vs", "versus": "vs", "point": "points", "pts": "points"},
}
# They may stand inside a name or a reason.
_PARTICLES = ("a", "an", "the", "of", "in", "on", "at", "it", "is")
# A word list has the rest of the English, as its keys.
_OTHER_WORDS = ("no", "not", "ok", "so", "we", "plus", "minus", "oops", "exit", "q", "rematch")
_LARGE_NUMBERS = ("fifteen", "twenty", "thirty", "forty", "fifty", "sixty", "hundred")
_LONGEST_SMALL_WORD = 3


def is_quoted(word: str) -> bool:
    """A shell takes the quotes away, and leaves only the space that they held."""
    return isinstance(word, Quoted) or " " in word


def link(word: str) -> str | None:
    """The English for a word that joins names and numbers, such as `and` or `con`."""
    return None if is_quoted(word) else _LINKS.get(word.lower()) or meaning(word, "links")


def is_particle(word: str) -> bool:
    return word.lower() in _PARTICLES or meaning(word, "small") == "the"


def is_table_word(word: str) -> bool:
    return folded(word) in _table_words()


@cache
def _table_words() -> frozenset[str]:
    phrases = (
        phrase
        for vocabulary in vocabularies()
        for section, lists in vocabulary.sections.items()
        if section not in ("sides", "wishes")
        for english, others in lists.items()
        for phrase in (english, *others)
    )
    english = (*_LINKS, *_PARTICLES, *_OTHER_WORDS, *_LARGE_NUMBERS)
    return frozenset([*folded(" ".join(phrases)).split(), *english])


class TypedNames(Loosely):
    """The players, as a typed line may call them.

    A whole name is always that player's. So is a word or the beginning of one, unless the table
    has a use for it: `no` is not Nosotros, nor `el` El Toro. A colon shows that a name is meant.
    """

    _before_a_colon: frozenset[str] = frozenset()

    @classmethod
    def on(cls, words: Sequence[str], names: Sequence[str]) -> "TypedNames":
        typed = cls(names)
        typed._before_a_colon = frozenset(
            without_accents(word.partition(":")[0]) for word in words if ":" in word
        )
        return typed

    def seats(self, text: str) -> list[int]:
        return self._whole(text) or self._by_part(text, or_beginning=True) or self._by_side(text)

    def seats_in_full(self, text: str) -> list[int]:
        """By the whole name, or a whole word of it."""
        return self._whole(text) or self._by_part(text, or_beginning=False) or self._by_side(text)

    def _whole(self, text: str) -> list[int]:
        for key in (name_key, without_accents):
            wanted = key(tidy(text))
            if seats := [seat for seat, name in enumerate(self) if key(name) == wanted]:
                return seats
        return []

    def _by_part(self, text: str, or_beginning: bool) -> list[int]:
        key, keys = without_accents(tidy(text)).strip(), list(map(without_accents, self))
        if not key or key.isdecimal():
            return []
        by_word = {
            seat
            for seat, each in enumerate(keys)
            if f" {key} " in f" {each} " or f" {key} " in f" {each.replace('-', ' ')} "
        }
        begun = {n for n, each in enumerate(keys) if or_beginning and each.startswith(key)}
        is_free = not (by_word or begun) or key.split()[-1] in self._before_a_colon
        if is_free or not all(map(is_table_word, key.split())):
            return sorted(by_word | begun)
        return sorted(by_word) if len(key) > _LONGEST_SMALL_WORD else []

    def _by_side(self, text: str) -> list[int]:
        """`Nosotros`, where the teams were named Us and Them at a table that spoke English."""
        side = _side(text)
        return [seat for seat, name in enumerate(self) if side and _side(name) == side]


def _side(text: str) -> str | None:
    return text.lower() if text.lower() in ("us", "them") else meaning(text, "sides")
