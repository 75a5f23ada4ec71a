"""Reasons and new names. Unless in quotes, they hold nothing that could have another job."""

from collections.abc import Sequence

from companion.errors import Refusal
from companion.language import tr
from companion.notation.table_words import TypedNames, is_particle, is_quoted, is_table_word, link
from companion.notation.words import is_a_name
from companion.text import quoted


class Stray(Refusal):
    """A line was read as far as a word that has no job in it."""


def check_reason(words: Sequence[str], names: TypedNames) -> None:
    """After `for`, the table's words are only words, so long as there is some other."""
    bare = [word.strip(",.;:") or word for word in words if not is_quoted(word)]
    says_something = len(bare) < len(words) or not all(map(is_table_word, bare))
    is_marked = bool(words) and link(words[0]) == "for"
    for word in bare:
        is_prose = says_something and (is_marked or is_particle(word))
        is_a_figure = any(map(str.isdecimal, word)) or word in "+-" or word.startswith("--")
        if is_a_figure or names.seats_in_full(word) or (is_table_word(word) and not is_prose):
            raise stray(word, tr("If it is part of a reason, put the reason in quotes."))


def check_new_name(words: Sequence[str], names: Sequence[str] = ()) -> None:
    """A capital letter makes a name of one of the table's words, as in Ana Blanco."""
    is_back = is_a_name(" ".join(words), names)
    for word in words:
        if is_quoted(word) or is_back:
            continue
        if len(words) == 1:
            has_a_job = word.islower() and len(word) > 1 and bool(link(word))
        else:
            has_a_job = (
                word.strip("+-,")[:1].isdecimal()
                or is_a_name(word, names)
                or bool(link(word) and not word.istitle())
                or (word.islower() and is_table_word(word) and not is_particle(word))
            )
        if has_a_job or "," in word:
            raise stray(word, tr("If it is part of a name, put the name in quotes."))


def stray(word: str, way_on: str = "") -> Stray:
    return Stray("usage", tr("{words} does not belong in this entry.", words=quoted(word)), way_on)
