"""The grammar of entries, which forgives shortened names and loose words."""

from collections.abc import Sequence
from contextlib import suppress

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import (
    Command,
    Glimpse,
    Mend,
    MendGlimpse,
    Move,
)
from companion.core.rules.players import LONGEST_NAME
from companion.errors import Refusal, Words
from companion.language import did_you_mean, sentences, tr, tr_later
from companion.notation import tiles
from companion.notation.new_match import is_new, parse_new
from companion.notation.pad_readers import PAD_GRAMMAR
from companion.notation.readers import FIRST_GRAMMAR, Line
from companion.notation.sums import added_up
from companion.notation.words import (
    is_number,
    matching_seats,
    read_number,
    read_seat,
    split_words,
    take_options,
    take_seat,
    usage,
)
from companion.text import quoted

GRAMMAR = FIRST_GRAMMAR | PAD_GRAMMAR
ENTRY_WORDS = ("new", *GRAMMAR, "mend")
_TAKE_SUMS = ("won", "round", "fill", "mark")
MOST_WORDS_IN_A_NAME = LONGEST_NAME // 2 + 1


def read_command(words: list[str], names: Sequence[str], by: int | None = None) -> Command:
    """With `by`, the name in front of the entry has been read already."""
    if not words:
        raise usage(tr("The entry is empty."), "6-4")
    if by is None:
        if is_new(words):
            return parse_new(words[1:])
        if _is_a_mend(words, names):
            return _read_mend(words[1:], names)
        by, words = take_prefix(words, names)
    word = words[0].lower() if words else ""
    if word not in GRAMMAR:
        _check_is_a_play(words)
        word, words = "play", ["play", *words]
    read, example, switches, valued = GRAMMAR[word]
    by, words = _take_by(words[1:], names, by)
    if word in _TAKE_SUMS:
        words = added_up(words, names)
    plain, options = take_options(words, switches, (*valued, "by"))
    if "by" in options:
        by = read_seat(options["by"][-1], names)
    return read(Line(plain, names, by, options, example))


def _is_a_mend(words: list[str], names: Sequence[str]) -> bool:
    """And not an entry by a player whose name starts so."""
    if words[0].lower() != "mend":
        return False
    with suppress(Refusal):
        return take_prefix(words, names)[0] is None
    return True


def _read_mend(words: list[str], names: Sequence[str]) -> Mend | MendGlimpse:
    example = "mend before 3 1-4"
    how = words[0].lower() if words and words[0].lower() in ("before", "drop") else ""
    if how != "before" and [word.lower() for word in words[bool(how) :][:1]] == ["glimpse"]:
        return _read_glimpse_mend(words[bool(how) :], names, drop=bool(how))
    words, ends = take_ends(words)
    number, *rest = words[bool(how) :] or [""]
    if not number or bool(rest) == (how == "drop"):
        raise usage(tr("A mend takes a move's number, then the move or `drop` before it."), example)
    moves = []
    for said in _parted_by_then(rest, names) if rest else ():
        if not isinstance(move := read_command(said, names), Move):
            raise usage(tr("A move is a play, a draw, a pass or a miss."), example)
        moves.append(move)
    at = read_number(number, tr_later("{word} cannot be a move's number."))
    return Mend(at, moves[0] if moves else None, how == "before", tuple(moves[1:]), ends)


def _read_glimpse_mend(words: list[str], names: Sequence[str], drop: bool) -> MendGlimpse:
    read, _, switches, valued = GRAMMAR["glimpse"]
    example = "mend drop glimpse North" if drop else "mend glimpse North 6-4"
    plain, options = take_options(words[1:], switches, valued)
    line = Line(plain, names, None, options, example)
    if drop:
        line.no_more(line.player()[1])
    glimpse = read(line)
    assert isinstance(glimpse, Glimpse)
    return MendGlimpse(glimpse.seat, glimpse.tile, drop)


def take_ends(words: list[str]) -> tuple[list[str], tuple[tuple[int, int], ...]]:
    """Each `--end MOVE=left` of a mend. Its other options belong to its moves."""
    kept, ends, remaining = [], dict[int, int](), iter(words)
    for word in remaining:
        option, equals, value = word.lower().partition("=")
        if option != "--end" or type(word) is not str:
            kept.append(word)
            continue
        move, _, direction = (value if equals else next(remaining, "").lower()).partition("=")
        way = DIRECTIONS.index(direction) if direction in DIRECTIONS else None
        if way is None or not is_number(move) or ends.setdefault(int(move), way) != way:
            reason = tr("`--end` takes a later move's number and one direction for it.")
            raise usage(reason, "mend before 2 6-1 --end 3=left")
    return kept, tuple(ends.items())


def _parted_by_then(words: list[str], names: Sequence[str]) -> list[list[str]]:
    """The moves of a mend. A `then` that is part of a player's name parts nothing."""
    may_be_a_name = any("then" in name.lower() for name in names)
    parts: list[list[str]] = [[]]
    for word in words:
        is_then = type(word) is str and word.lower() == "then"
        if is_then and (not may_be_a_name or _is_a_whole_move(parts[-1], names)):
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _is_a_whole_move(words: list[str], names: Sequence[str]) -> bool:
    with suppress(Refusal):
        return isinstance(read_command(words, names), Move)
    return False


def looks_like_an_entry(words: Sequence[str]) -> bool:
    first = words[0].lower()
    return (
        first in ENTRY_WORDS
        or first[:1].isdecimal()
        or any(":" in word for word in words)
        or any(tiles.halves_in(" ".join(words[:length])) for length in (1, 2, 3))
    )


def _check_is_a_play(words: Sequence[str]) -> None:
    if words and not looks_like_an_entry(words):
        # Every entry in another language comes this way first.
        raise Refusal.later("usage", lambda: _not_an_entry(words[0]))


def _not_an_entry(word: str) -> Words:
    from companion.notation.localize import all_said

    nearest = did_you_mean(word, all_said("entries", ENTRY_WORDS))
    way_on = sentences(nearest, tr("A play is a tile, as in `6-4`."))
    return Words(tr("{word} is not an entry.", word=quoted(word)), way_on)


def take_prefix(words: list[str], names: Sequence[str]) -> tuple[int | None, list[str]]:
    """`NAME:` in front of an entry. The colon of `6:4` is not that."""
    unknown = None
    for position, word in reversed(list(enumerate(words[:MOST_WORDS_IN_A_NAME]))):
        for colon in reversed([place for place, c in enumerate(word) if c == ":"]):
            before = " ".join([*words[:position], word[:colon]]).strip()
            if tiles.halves_in(f"{before} 0"):
                continue
            if len(seats := matching_seats(before, names)) == 1:
                return seats[0], [*split_words(word[colon + 1 :]), *words[position + 1 :]]
            if words[0].lower() not in GRAMMAR:
                unknown = before
    return (None if unknown is None else read_seat(unknown, names)), words


def _take_by(
    words: list[str], names: Sequence[str], by: int | None
) -> tuple[int | None, list[str]]:
    """`--by NAME`, where the name may be several words."""
    lowered = [word.lower() for word in words[:-1]]
    if "--by" not in lowered:
        return by, words
    position = lowered.index("--by")
    seat, rest = take_seat(words[position + 1 :], names)
    if by not in (None, seat):
        raise usage(tr("The entry names two different players."), f"{names[seat]}: 6-4")
    return seat, [*words[:position], *rest]
