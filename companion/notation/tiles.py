"""The many ways in which people write a tile."""

import re

from companion.core.tiles import Tile
from companion.errors import Refusal
from companion.language import tr
from companion.text import quoted

_HALF_WORDS = ("blank", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
HALVES = {word: number for number, word in enumerate(_HALF_WORDS)} | {"zero": 0}
NUMBERS = HALVES | {"ten": 10, "eleven": 11, "twelve": 12}
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_FIRST_FLAT, _FIRST_UPRIGHT = 0x1F031, 0x1F063
_UNICODE_TILES = {
    first + 7 * left + right: f" {left}-{right} "
    for first in (_FIRST_FLAT, _FIRST_UPRIGHT)
    for left in range(7)
    for right in range(7)
}
_PLAIN = str.maketrans({**_DASHES, **_UNICODE_TILES, **dict.fromkeys(map(ord, "[]()"), " ")})
_TOKEN = re.compile(r"\d{1,7}|[^\W\d]+|\S")
_BETWEEN_HALVES = frozenset("-|:/,")


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().translate(_PLAIN))


def _half(token: str) -> int | None:
    return int(token) if token.isdecimal() else HALVES.get(token)


def halves_in(text: str) -> tuple[int, int] | None:
    """The halves of the one tile that the text names, in the order written."""
    tokens = _tokens(text)
    if len(tokens) == 3 and tokens[1] in _BETWEEN_HALVES:
        del tokens[1]
    match tokens:
        case ["blank"]:
            return 0, 0
        case [digits] if len(digits) == 2 and digits.isdecimal():
            return int(digits[0]), int(digits[1])
        case [first, second]:
            right = _half(second)
            left = right if first == "double" else _half(first)
            return None if left is None or right is None else (left, right)
    return None


def read_halves(text: str) -> tuple[int, int]:
    halves = halves_in(text)
    if halves is None:
        raise _not_a_tile(text)
    return halves


def read_tile(text: str) -> Tile:
    return Tile.of(*read_halves(text))


def read_tiles(text: str) -> tuple[Tile, ...]:
    """Several tiles, as in a count. There, digits with nothing between them are never a tile."""
    tokens, tiles = _tokens(text), []
    while tokens:
        if tokens[0] in ("+", ",", "and"):
            del tokens[0]
            continue
        length = 3 if len(tokens) > 2 and tokens[1] in _BETWEEN_HALVES else 2
        halves = halves_in(" ".join(tokens[:length]))
        if halves is None or (length < 3 and tokens[0].isdecimal()):
            raise _not_a_tile(text)
        tiles.append(Tile.of(*halves))
        del tokens[:length]
    if not tiles:
        raise _not_a_tile(text)
    return tuple(tiles)


def read_end(word: str) -> int:
    number = _half(word.lower()) if len(word) < 7 else None
    if number is None:
        reason = tr("{word} is not a number.", word=quoted(word))
        raise Refusal("bad-number", reason, tr("Write an end as 6 or six."))
    return number


def _not_a_tile(text: str) -> Refusal:
    from companion.notation.localize import said_among

    # Some of the line may have been translated by now.
    typed = said_among(text, "ends", "directions", "numbers")
    reason = tr("{text} cannot be read as a tile.", text=quoted(typed))
    return Refusal("bad-tile", reason, tr("Write one as 6-4."))
