"""How the entries of the score pad, and those that change a match, read their words."""

from functools import partial

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import (
    Adjust,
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
from companion.notation.readers import Grammar, Line
from companion.notation.sums import added_up, with_whole_sums
from companion.notation.words import read_number, take_seat, usage

_POINTS = tr_later("{word} cannot be a number of points.")
_HAND = tr_later("{word} cannot be a hand's number.")


def is_points(word: str) -> bool:
    return tiles.plain_dashes(added_up([word])[0]).lstrip("+-").rstrip(",").isdecimal()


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
    # Two digits are a tile, which a player called Left may be laying.
    line.no_more(
        line.words if len(line.words[0]) == 2 and line.words[0].isdecimal() else line.words[1:]
    )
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


def _adjust(line: Line) -> Adjust:
    """With only a hand, it names no item, and so is answered with the list of them."""
    _needs(line, 1)
    hand = read_number(line.words[0], _HAND)
    if len(line.words) == 1:
        return Adjust(hand, 0)
    _needs(line, 3)
    item = read_number(line.words[1], tr_later("{word} cannot be an item's number."))
    points, *rest = added_up(line.words[2:])
    line.no_more(rest)
    return Adjust(hand, item, None if points.lower() == "drop" else read_points(points))


def _set(line: Line) -> Amend:
    _needs(line, 1)
    words = " ".join(line.words).lower().replace("=", " ").split()
    settings = {}
    while words:
        key, *words = words
        if words[:1] == ["to"] and words[1:]:
            del words[0]
        if not words:
            raise usage(tr("Each setting needs its value."), line.example)
        settings["target" if key == "to" else key] = words.pop(0)
    return Amend(tuple(settings.items()))


def _new_name(words: list[str]) -> str:
    return checked_name(words[0] if len(words) == 1 else " ".join(words))


def _seat(line: Line) -> Substitute:
    seat, rest = line.player(keep=1)
    return Substitute(seat, _new_name(rest), "same" in line.options)


def _join(line: Line) -> Join:
    _needs(line, 1)
    *name, last = with_whole_sums(line.words)
    if name and is_points(last):
        return Join(_new_name(name), read_points(added_up([last])[0]))
    return Join(_new_name(line.words))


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
    "adjust": (_adjust, "adjust 2 1 15", (), ()),
    "set": (_set, "set target=150", (), ()),
    "seat": (_seat, "seat North West", ("same",), ()),
    "join": (_join, "join West 40", (), ()),
    "leave": (_leave, "leave West", (), ()),
    "finish": (_finish, "finish", (), ()),
}
