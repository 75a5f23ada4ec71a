"""Pips or points written as a sum, such as `12+5`."""

import re
from collections.abc import Sequence

from companion.core.rules.players import name_key
from companion.notation.tiles import plain_dashes
from companion.notation.words import Quoted

_TERMS = r"\d{1,7}(?: ?\+ ?\d{1,7})"
_SUM = re.compile(rf"[-+]?{_TERMS}+")
_BEFORE_A_PLUS = re.compile(rf"(?:.*[=,])?[-+]?{_TERMS}*")
_AFTER_A_PLUS = re.compile(rf"{_TERMS}*(?:,.*)?")


def with_whole_sums(words: Sequence[str]) -> list[str]:
    """`12 + 5` as one word. `12 +5` stays two numbers."""
    whole: list[str] = []
    for word in words:
        if (
            whole[-1:] == ["+"]
            and len(whole) > 1
            and _BEFORE_A_PLUS.fullmatch(plain_dashes(whole[-2]))
            and _AFTER_A_PLUS.fullmatch(word)
        ):
            whole[-2:] = [f"{whole[-2]} + {word}"]
        else:
            whole.append(word)
    return whole


def added_up(words: Sequence[str], names: Sequence[str] = ()) -> list[str]:
    """With each sum's total in its place. A name that looks like one is left alone."""
    keys = set(map(name_key, names))
    return [
        word if "+" not in word or isinstance(word, Quoted) or word in keys else _totals(word)
        for word in with_whole_sums(words)
    ]


def _totals(word: str) -> str:
    label, equals, numbers = word.rpartition("=")
    return label + equals + ",".join(map(_total, numbers.split(",")))


def _total(text: str) -> str:
    plain = plain_dashes(text)
    if not _SUM.fullmatch(plain):
        return text
    return str(sum(map(int, re.findall(r"-?\d+", plain))))
