"""Pips or points written as a sum, such as `12+5` or `10+15-5`."""

import re
from collections.abc import Sequence

from companion.core.rules.players import name_key
from companion.notation.tiles import plain_dashes
from companion.notation.words import Quoted

_TERMS = r"\d{1,7}(?: ?[-+] ?\d{1,7})"
_SUM = re.compile(rf"[-+]?{_TERMS}+")
_BEFORE_A_SIGN = re.compile(rf"(?:.*[=,])?[-+]?{_TERMS}*")
_AFTER_A_SIGN = re.compile(rf"{_TERMS}*(?:,.*)?")
# Two numbers with a dash between them are a tile, and tiles may be added: `6-3+0-0`.
_TILE = r"1?\d ?- ?1?\d"
_TILES = re.compile(rf"\d+ ?- ?\d+|{_TILE}(?: ?\+ ?{_TILE})+")


def with_whole_sums(words: Sequence[str]) -> list[str]:
    """`12 + 5` as one word. `12 +5` stays two numbers, and `6 - 4` a tile's three words."""
    runs: list[list[str]] = []
    for word in words:
        if (
            len(runs) > 1
            and plain_dashes(runs[-1][0]) in ("+", "-")
            and _BEFORE_A_SIGN.fullmatch(plain_dashes(runs[-2][-1]))
            and _AFTER_A_SIGN.fullmatch(plain_dashes(word))
        ):
            sign = runs.pop()
            runs[-1] += [*sign, word]
        else:
            runs.append([word])
    return [word for run in runs for word in _as_one_word(run)]


def _as_one_word(run: list[str]) -> list[str]:
    whole = " ".join(run)
    return run if len(run) == 1 or _TILES.fullmatch(plain_dashes(whole)) else [whole]


def added_up(words: Sequence[str], names: Sequence[str] = ()) -> list[str]:
    """With each sum's total in its place. A name that looks like one is left alone."""
    keys = set(map(name_key, names))
    return [
        word if word.isalnum() or isinstance(word, Quoted) or word in keys else _totals(word)
        for word in with_whole_sums(words)
    ]


def with_tiles_added(words: Sequence[str], highest: int) -> list[str]:
    """Among pips, the `6-3` of `6-3+2` may be a tile, whose halves are added."""

    def as_pips(term: str) -> str:
        halves = term.split("-")
        is_a_tile = all(half.strip().isdecimal() and int(half) <= highest for half in halves)
        return "+".join(halves) if len(halves) == 2 and is_a_tile else term

    whole = with_whole_sums(words)
    added = [
        word if _total(word) == word else "+".join(map(as_pips, plain_dashes(word).split("+")))
        for word in whole
    ]
    return list(words) if added == whole else added


def _totals(word: str) -> str:
    label, equals, numbers = word.rpartition("=")
    totals = label + equals + ",".join(map(_total, numbers.split(",")))
    # An unchanged word keeps its type.
    return word if totals == word else totals


def _total(text: str) -> str:
    plain = plain_dashes(text)
    if not _SUM.fullmatch(plain) or _TILES.fullmatch(plain):
        return text
    return str(sum(map(int, re.findall(r"-?\d+", plain.replace(" ", "")))))
