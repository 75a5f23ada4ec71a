"""Entries as people say them at the table, put into the grammar's words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import Command, Mend, Move
from companion.core.scoring.bonuses import BONUSES
from companion.errors import Refusal
from companion.language import tr
from companion.notation import tiles
from companion.notation.grammar import (
    ENTRY_WORDS,
    MOST_WORDS_IN_A_NAME,
    looks_like_an_entry,
    read_command,
    take_ends,
    take_prefix,
)
from companion.notation.sums import added_up
from companion.notation.table_words import TypedNames
from companion.notation.words import (
    Loosely,
    Quoted,
    is_a_name,
    matching_seats,
    read_seat,
    without_accents,
)

_OTHER_WORDS = {
    "pass": "passes, passed, knock, knocks, knocked, chap, chaps, chapped",
    "draw": "draws, drew",
    "play": "plays, played, lays, laid",
    "miss": "misses, missed",
    "out": "is out, goes out, went out",
    "won": "wins",
    "leave": "leaves",
    "undo": "oops",
}
_VERBS = {said: word for word, others in _OTHER_WORDS.items() for said in others.split(", ")}
_INITIALS = {direction[0]: direction for direction in DIRECTIONS}
_IN_ANGLES = re.compile(r"<(\d+[-:|]\d+)>")


def is_meant_as_an_entry(words: Sequence[str], names: Sequence[str] = ()) -> bool:
    """Whether or not it can be read as one."""
    return looks_like_an_entry(_reworded(list(words), names)) or (
        len(words) > 1 and bool(TypedNames.on(words, names).seats(words[0]))
    )


def spoken_readings(
    words: list[str], names: Loosely, refusal: Refusal, may_start_with_a_name: bool = True
) -> list[Command]:
    """All that the line could mean. With none, it raises `refusal` or one that says more."""
    readings = []
    words = [_IN_ANGLES.sub(r"\1", word) if "<" in word else word for word in words]
    try:
        readings.append(_read_reworded(words, names))
    except Refusal as later:
        # A name that was not known at first may be known now, or may fit two.
        if refusal.code == "unknown-player":
            refusal = later
    readings += _name_first_readings(words, names) if may_start_with_a_name else ()
    if not readings:
        if len(words) > 1 and not looks_like_an_entry(words) and matching_seats(words[0], names):
            name = names[read_seat(words[0], names)]
            reason = tr("That does not say what {name} did.", name=name)
            raise Refusal(
                "usage", reason, tr("After a name goes a tile, `pass`, `draw`, `out` or `won`.")
            )
        raise refusal
    return list(dict.fromkeys(readings))


def _name_first_readings(words: list[str], names: Loosely) -> Iterator[Command]:
    """`dad 66` and `Ada passes`, where no colon shows the end of the name."""
    for length in range(1, min(len(words) - 1, MOST_WORDS_IN_A_NAME) + 1):
        text, rest = " ".join(words[:length]), words[length:]
        # An entry's word, or a tile, is not the start of somebody's name.
        is_taken = text.lower() in ENTRY_WORDS or tiles.halves_in(text) or text.isdecimal()
        seats = matching_seats(text, names)
        if len(seats) != 1 or isinstance(rest[0], Quoted):
            continue
        if is_taken and not is_a_name(text, names):
            continue
        with suppress(Refusal):
            command = read_command(_reworded(rest, names), names, seats[0])
            if getattr(command, "by", getattr(command, "seat", None)) == seats[0]:
                yield command


def _read_reworded(words: list[str], names: Loosely) -> Command:
    if words[0].lower() == "mend" and not any(word.endswith(":") for word in words[:2]):
        return _read_mend(words, names)
    by, rest = take_prefix(words, names)
    return read_command(_reworded(rest, names), names, by) if rest else read_command(words, names)


def _read_mend(words: list[str], names: Loosely) -> Command:
    whole, (words, ends) = words, take_ends(words)
    length = 3 if "".join(words[1:2]).lower() == "before" else 2
    if not words[length:] or "glimpse" in words[1:3]:
        return read_command(whole, names)
    mend = read_command([*words[:length], "pass"], names)
    move, *others = spoken_readings(words[length:], names, Refusal("usage"))
    if others or not isinstance(mend, Mend) or not isinstance(move, Move):
        return read_command(whole, names)
    return mend._replace(move=move, ends=ends)


def _reworded(words: list[str], names: Sequence[str]) -> list[str]:
    lowered = [word.lower() for word in words]
    for length in (2, 1):
        if verb := _VERBS.get(" ".join(lowered[:length])):
            return _reworded([verb, *words[length:]], names)
        is_a_bonus = without_accents("-".join(lowered[:length])).replace(" ", "-") in BONUSES
        # `double six` is a tile.
        if is_a_bonus and not tiles.halves_in(" ".join(words[:2])):
            return ["claim", "-".join(words[:length]), *words[length:]]
    if lowered[0] in ("draw", "undo", "redo"):
        return [str(tiles.NUMBERS.get(word.lower(), word)) for word in words]
    if lowered[0] == "count":
        return added_up(words, names)
    if lowered[0] == "score":
        # Whatever follows the points is the reason, and stays as it was typed.
        sums = (n for n, word in enumerate(words) if added_up([word], names) != [word])
        end = next(sums, -1) + 1
        return [*added_up(words[:end], names), *words[end:]]
    return _with_whole_direction(words)


def _with_whole_direction(words: list[str]) -> list[str]:
    """`6-1 l`."""
    start = int(words[0].lower() in ("play", "flip"))
    for place in range(start + 1, min(len(words), start + 4)):
        direction = _INITIALS.get(words[place].lower())
        if direction and tiles.halves_in(" ".join(words[start:place])):
            return [*words[:place], direction, *words[place + 1 :]]
    return words
