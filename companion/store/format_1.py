"""Reading what format 1 stored: rules as JSON, and entries as lines with players P1, P2…

Those lines were always written one way, and only that way is read. Anything else is a
`ValueError`. The grammar that people type is no help: it could not read them all back.
"""

import json
import re
from typing import Any

from companion.core.model.chain import End
from companion.core.model.entries import (
    Blocked,
    Claim,
    Count,
    Draw,
    Entry,
    Fix,
    Glimpse,
    Miss,
    Out,
    Pass,
    Play,
    Redeal,
    Score,
)
from companion.core.rules import Rules, Setup
from companion.core.tiles import Tile
from companion.store import codec

_DIRECTIONS = ("left", "right", "up", "down")
_SCORE = re.compile(r'score (P\d+) ([-+]\d+)(?: ([\w-]+)| "((?:[^"\\]|\\["\\])*)")?')
_COUNT = re.compile(
    r"count(?: --hand (\d+))?(?: --total (\d+))?(?: (P\d+))?((?: \d+)*)((?: \d+-\d+)*)"
)


def read_setup(game: str, rules: str, names: str) -> Setup:
    try:
        settings = json.loads(rules)
        settings["deal"] = {int(players): tiles for players, tiles in settings["deal"].items()}
        loose = Setup(game, Rules(**settings), json.loads(names))
    except (TypeError, KeyError, AttributeError) as error:
        raise ValueError(rules) from error
    return codec.decode(codec.encode(loose, Setup), Setup)


def read_entry(line: str, players: int) -> Entry:
    seats = {f"P{seat + 1}": seat for seat in range(players)}
    try:
        return _entry(line, seats)
    except KeyError as error:
        raise ValueError(line) from error


def _entry(line: str, seats: dict[str, int]) -> Entry:
    # A reason may look like anything, so this comes before the options are looked for.
    if score := _SCORE.fullmatch(line):
        who, points, bare, in_quotes = score.groups("")
        return Score(seats[who], int(points), bare or re.sub(r'\\(["\\])', r"\1", in_quotes))
    words = line.split(" ")
    given: dict[str, Any] = {}
    if words[0].endswith(":"):
        given["by"] = seats[words.pop(0)[:-1]]
    if words[-1:] == ["--force"]:
        given["force"] = bool(words.pop())
    if words[:1] == ["flip"]:
        given["flip"] = bool(words.pop(0))
    entry = _plain_entry(words, seats)
    if not given.keys() <= set(entry._fields):
        raise ValueError(line)
    return entry._replace(**given)


def _plain_entry(words: list[str], seats: dict[str, int]) -> Entry:
    match words:
        case ["draw"]:
            return Draw()
        case ["draw", tiles]:
            return Draw(None if tiles == "all" else int(tiles))
        case ["pass"]:
            return Pass()
        case ["miss", *shown] if len(shown) < 2:
            return Miss(_tile(shown[0]) if shown else None)
        case ["glimpse", who, *shown] if len(shown) < 2:
            return Glimpse(seats[who], _tile(shown[0]) if shown else None)
        case ["count", *_]:
            return _count(" ".join(words), seats)
        case ["blocked"]:
            return Blocked()
        case ["out", who]:
            return Out(seats[who])
        case ["redeal"]:
            return Redeal()
        case ["claim", bonus, *named] if len(named) < 2:
            return Claim(bonus, seats[named[0]] if named else None)
        case ["fix", *clauses]:
            return _fix(clauses, seats)
        case [tile]:
            return Play(_halves(tile))
        case [tile, direction]:
            return Play(_halves(tile), direction=_DIRECTIONS.index(direction))
        case [tile, "on", number]:
            return Play(_halves(tile), on=int(number))
    raise ValueError(words)


def _count(line: str, seats: dict[str, int]) -> Count:
    found = _COUNT.fullmatch(line)
    if found is None:
        raise ValueError(line)
    hand, total, who, pips, tiles = found.groups()
    return Count(
        seat=None if who is None else seats[who],
        pips=tuple(map(int, pips.split())),
        tiles=tuple(map(_tile, tiles.split())),
        total=None if total is None else int(total),
        hand=None if hand is None else int(hand),
    )


def _fix(words: list[str], seats: dict[str, int]) -> Fix:
    fix = Fix()
    while words:
        match words:
            case ["unplayed", tile, *words]:
                fix = fix._replace(unplayed=(*fix.unplayed, _tile(tile)))
            case ["played", tile, who, *words]:
                fix = fix._replace(played=(*fix.played, (_tile(tile), seats[who])))
            case ["ends", *words]:
                while words and not words[0].isalpha():
                    fix = fix._replace(ends=(*fix.ends, _end(words.pop(0))))
            case ["tiles", who, number, *words]:
                fix = fix._replace(tiles=(*fix.tiles, (seats[who], int(number))))
            case ["discards", who, number, *words]:
                fix = fix._replace(discards=(*fix.discards, (seats[who], int(number))))
            case ["opener", who, *words]:
                fix = fix._replace(opener=seats[who])
            case ["turn", who, *words]:
                fix = fix._replace(turn=seats[who])
            case _:
                raise ValueError(words)
    return fix


def _halves(word: str) -> tuple[int, int]:
    left, right = word.split("-")
    return int(left), int(right)


def _tile(word: str) -> Tile:
    return Tile.of(*_halves(word))


def _end(word: str) -> End:
    if "-" not in word:
        return End(int(word))
    if not (tile := _tile(word)).is_double:
        raise ValueError(word)
    return End(tile.high, double=True)
