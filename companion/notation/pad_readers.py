"""How the entries of the score pad, and those that change a match, read their words."""

from functools import partial

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import (
    Amend,
    EndMatch,
    Fill,
    Join,
    Lay,
    Leave,
    MarkUp,
    Round,
    Strike,
    Substitute,
    Won,
)
from companion.language import tr, tr_later
from companion.notation import tiles
from companion.notation.names import checked_name
from companion.notation.new_match import read_setting
from companion.notation.readers import Grammar, Line
from companion.notation.words import read_number, take_seat, usage

_POINTS = tr_later("{word} cannot be a number of points.")
_HAND = tr_later("{word} cannot be a hand's number.")


def is_points(word: str) -> bool:
    return tiles.plain_dashes(word).lstrip("+-").rstrip(",").replace("+", "").isdecimal()


def read_points(word: str) -> int:
    """With a sign or without."""
    signed = tiles.plain_dashes(word).rstrip(",")
    points = read_number(signed[1:] if signed[:1] in "+-" else signed, _POINTS)
    return -points if signed.startswith("-") else points


def _needs(line: Line, words: int) -> None:
    if len(line.words) < words:
        raise usage(tr("This entry needs more words."), line.example)


def _lay(direction: int, line: Line) -> Lay:
    _needs(line, 1)
    line.no_more(line.words[1:])
    return Lay(direction, tiles.read_end(line.words[0]), line.by, line.force)


def _won(line: Line) -> Won:
    seat, rest = line.player()
    line.no_more(rest[1:])
    points = read_number(rest[0], _POINTS) if rest else None
    return Won(seat, points, line.number_option("hand", _HAND))


def _places(line: Line) -> tuple[tuple[int, ...], tuple[int, ...]]:
    _needs(line, 1)
    if all(map(is_points, line.words)):
        return tuple(map(read_points, line.words)), ()
    words, points, seats = line.words, [], []
    while words:
        if len(words) < 2:
            raise usage(tr("Each name needs its points."), line.example)
        seat, (number, *words) = take_seat(words, line.names, keep=1)
        seats.append(seat)
        points.append(read_points(number))
    return tuple(points), tuple(seats)


def _fill(line: Line) -> Fill:
    points, seats = _places(line)
    if not seats:
        raise usage(tr("Each number needs its name."), line.example)
    return Fill(points, seats)


def _mark(line: Line) -> MarkUp:
    seat, (points, *rest) = line.player(keep=1)
    line.no_more(rest)
    return MarkUp(seat, read_number(points, _POINTS, 1))


def _strike(line: Line) -> Strike:
    _needs(line, 1)
    line.no_more(line.words[1:])
    return Strike(read_number(line.words[0], _HAND))


def _set(line: Line) -> Amend:
    _needs(line, 1)
    return Amend(tuple(map(read_setting, line.words)))


def _seat(line: Line) -> Substitute:
    seat, rest = line.player(keep=1)
    return Substitute(seat, checked_name(" ".join(rest)))


def _join(line: Line) -> Join:
    _needs(line, 1)
    *name, last = line.words
    if name and is_points(last):
        return Join(checked_name(" ".join(name)), read_points(last))
    return Join(checked_name(" ".join(line.words)))


def _leave(line: Line) -> Leave:
    seat, rest = line.player()
    line.no_more(rest)
    return Leave(seat)


def _finish(line: Line) -> EndMatch:
    line.no_more(line.words)
    return EndMatch()


PAD_GRAMMAR: Grammar = {
    **{
        word: (partial(_lay, direction), f"{word} 4", ("force",), ())
        for direction, word in enumerate(DIRECTIONS)
    },
    "won": (_won, "won North 35", (), ("hand",)),
    "round": (
        lambda line: Round(*_places(line), line.number_option("hand", _HAND)),
        "round 12 30 0",
        (),
        ("hand",),
    ),
    "fill": (_fill, "fill North 12", (), ()),
    "mark": (_mark, "mark North 15", (), ()),
    "strike": (_strike, "strike 2", (), ()),
    "set": (_set, "set target=150", (), ()),
    "seat": (_seat, "seat North West", (), ()),
    "join": (_join, "join West 40", (), ()),
    "leave": (_leave, "leave West", (), ()),
    "finish": (_finish, "finish", (), ()),
}
