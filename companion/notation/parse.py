"""From the words of a line to the command that they name."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import (
    Blocked,
    Claim,
    Command,
    Count,
    Draw,
    Glimpse,
    Miss,
    Out,
    Pass,
    Play,
    Redeal,
    Score,
    Step,
)
from companion.core.rules.players import LONGEST_NAME, has_control_characters, tidy
from companion.errors import Refusal
from companion.notation import tiles
from companion.notation.fix_clauses import FIX_EXAMPLE, parse_fix
from companion.notation.new_match import is_new, parse_new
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
from companion.phrases import nearest
from companion.text import quoted

LONGEST_REASON = 200
_MOST_WORDS_IN_A_NAME = LONGEST_NAME // 2 + 1


class _Line(NamedTuple):
    """An entry's words, after its first word and its options."""

    words: list[str]
    names: Sequence[str]
    by: int | None
    options: dict[str, list[str]]
    example: str

    @property
    def force(self) -> bool:
        return "force" in self.options

    def number_option(self, name: str, what: str) -> int | None:
        return read_number(self.options[name][-1], what) if name in self.options else None

    def player(self, keep: int = 0) -> tuple[int, list[str]]:
        """Who the entry is about, named in it or in front of it, and the words that follow."""
        named = self.words and (self.by is None or matching_seats(self.words[0], self.names))
        if named and len(self.words) > keep:
            return take_seat(self.words, self.names, keep)
        if self.by is None or len(self.words) < keep:
            raise usage("This entry needs more words.", self.example)
        return self.by, self.words

    def no_more(self, words: Sequence[str]) -> None:
        if words:
            raise usage(f"{quoted(' '.join(words))} does not belong in this entry.", self.example)


def parse(line: str | Sequence[str], names: Sequence[str]) -> Command:
    """Read one line, or its words as a shell has split them. `names` are the match's players."""
    words = split_words(line) if isinstance(line, str) else list(line)
    if not words:
        raise usage("The entry is empty.", "6-4")
    if is_new(words):
        return parse_new(words[1:])
    by, words = _take_prefix(words, names)
    word = words[0].lower() if words else ""
    if word not in _GRAMMAR:
        _check_is_a_play(words)
        word, words = "play", ["play", *words]
    read, example, switches, valued = _GRAMMAR[word]
    by, words = _take_by(words[1:], names, by)
    plain, options = take_options(words, switches, (*valued, "by"))
    if "by" in options:
        by = read_seat(options["by"][-1], names)
    return read(_Line(plain, names, by, options, example))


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
        way_on = f"{nearest(words[0], ENTRY_WORDS)}A play is a tile, as in `6-4`."
        raise Refusal("usage", f"{quoted(words[0])} is not an entry.", way_on)


def _take_prefix(words: list[str], names: Sequence[str]) -> tuple[int | None, list[str]]:
    """`NAME:` in front of an entry. The colon of `6:4` is not that."""
    unknown = None
    for position, word in reversed(list(enumerate(words[:_MOST_WORDS_IN_A_NAME]))):
        for colon in reversed([place for place, c in enumerate(word) if c == ":"]):
            before = " ".join([*words[:position], word[:colon]]).strip()
            if tiles.halves_in(f"{before} 0"):
                continue
            if len(seats := matching_seats(before, names)) == 1:
                return seats[0], [*split_words(word[colon + 1 :]), *words[position + 1 :]]
            if words[0].lower() not in _GRAMMAR:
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
        raise usage("The entry names two different players.", f"{names[seat]}: 6-4")
    return seat, [*words[:position], *rest]


def _play(line: _Line, flip: bool = False) -> Play:
    words = " ".join(line.words).lower().split()
    on = direction = None
    if words and words[-1] in DIRECTIONS:
        direction = DIRECTIONS.index(words.pop())
        while words and words[-1] in ("on", "the"):
            words.pop()
    elif words[-2:-1] == ["on"]:
        on = tiles.read_end(words.pop())
        words.pop()
    if not words:
        raise usage("Which tile?", line.example)
    return Play(tiles.read_halves(" ".join(words)), on, direction, line.by, line.force, flip)


def _draw(line: _Line) -> Draw:
    line.no_more(line.words[1:])
    word = line.words[0].lower() if line.words else "1"
    return Draw(None if word == "all" else read_number(word, "a number of tiles", 1), line.by)


def _pass(line: _Line) -> Pass:
    line.no_more(line.words)
    return Pass(line.by, line.force)


def _miss(line: _Line) -> Miss:
    return Miss(tiles.read_tile(" ".join(line.words)) if line.words else None, line.by, line.force)


def _glimpse(line: _Line) -> Glimpse:
    seat, rest = line.player()
    return Glimpse(seat, tiles.read_tile(" ".join(rest)) if rest else None)


def _count(line: _Line) -> Count:
    entry = Count(
        total=line.number_option("total", "a total"),
        hand=line.number_option("hand", "a hand's number"),
        force=line.force,
    )
    if entry.total is not None:
        line.no_more(line.words)
        return entry
    if line.by is None and not _starts_with_a_name(line):
        numbers = " ".join(line.words).replace(",", " ").split()
        return entry._replace(pips=tuple(read_number(word, "a count") for word in numbers))
    seat, rest = line.player(keep=1)
    return read_hand(" ".join(rest), entry._replace(seat=seat))


def _starts_with_a_name(line: _Line) -> bool:
    """Or with a word that is meant as one: several words, of which the first is no number."""
    if not line.words:
        return False
    first = line.words[0]
    if matching_seats(" ".join(line.words[: 2 if is_number(first) else 1]), line.names):
        return len(line.words) > 1 or not is_number(first)
    return len(line.words) > 1 and not tiles.plain_dashes(first).lstrip("-+")[:1].isdecimal()


def read_hand(text: str, entry: Count) -> Count:
    """One player's count, as pips or as tiles."""
    words = text.split()
    if len(words) > 1 and all(map(str.isdecimal, words)):
        reason = f"{quoted(text)} is more than one number, and a bare number is always pips."
        raise Refusal("bad-number", reason, "Give one total, or tiles written as 6-4.")
    meant_as_pips = tiles.plain_dashes(text).lstrip("-+").replace(".", "").isalnum()
    if len(words) < 2 and meant_as_pips and text.lower() != "blank":
        return entry._replace(pips=(read_number(text, "a count"),))
    return entry._replace(tiles=tiles.read_tiles(text))


def _blocked(line: _Line) -> Blocked:
    line.no_more(line.words)
    return Blocked(line.by, line.force)


def _out(line: _Line) -> Out:
    seat, rest = line.player()
    line.no_more(rest)
    return Out(seat, line.force)


def _redeal(line: _Line) -> Redeal:
    line.no_more(line.words)
    return Redeal()


def _score(line: _Line) -> Score:
    seat, (typed, *reason_words) = line.player(keep=1)
    signed = tiles.plain_dashes(typed)
    points = read_number(signed[1:] if signed[:1] in "+-" else signed, "a number of points")
    reason = " ".join(tidy(" ".join(reason_words)).split(" "))
    if len(reason) > LONGEST_REASON or has_control_characters(reason):
        why = f"A reason is plain text of at most {LONGEST_REASON} characters."
        raise Refusal("bad-reason", why, "Shorten or retype it.")
    return Score(seat, -points if signed.startswith("-") else points, reason)


def _claim(line: _Line) -> Claim:
    if not line.words:
        raise usage("Which bonus?", line.example)
    letters = [
        unicodedata.normalize("NFD", word.lower()).replace("\u0301", "") for word in line.words
    ]
    length = 2 if letters[:2] == ["paso", "corrido"] else 1
    bonus, rest = (
        "-".join(letters[:length]).replace("_", "-").replace(" ", "-"),
        line.words[length:],
    )
    return Claim(bonus, read_seat(" ".join(rest), line.names) if rest else line.by)


def _step(line: _Line, direction: int) -> Step:
    line.no_more(line.words[1:])
    return Step(
        direction * read_number(line.words[0] if line.words else "1", "a number of entries", 1)
    )


_FORCE = ("force",)
# Each entry's reader, an example, its switches, and its options that take a value.
_GRAMMAR: dict[str, tuple[Callable[[_Line], Command], str, tuple[str, ...], tuple[str, ...]]] = {
    "play": (_play, "play 6-4 on 6", _FORCE, ()),
    "flip": (lambda line: _play(line, flip=True), "flip 6-4", _FORCE, ()),
    "draw": (_draw, "draw 2", (), ()),
    "pass": (_pass, "pass", _FORCE, ()),
    "miss": (_miss, "miss 6-4", _FORCE, ()),
    "glimpse": (_glimpse, "glimpse North 6-4", (), ()),
    "count": (_count, "count North 12", _FORCE, ("hand", "total")),
    "blocked": (_blocked, "blocked", _FORCE, ()),
    "out": (_out, "out North", _FORCE, ()),
    "redeal": (_redeal, "redeal", (), ()),
    "score": (_score, "score North -10 misdeal", (), ()),
    "claim": (_claim, "claim capicu", (), ()),
    "fix": (lambda line: parse_fix(line.words, line.names), FIX_EXAMPLE, (), ()),
    "undo": (lambda line: _step(line, -1), "undo 2", (), ()),
    "redo": (lambda line: _step(line, 1), "redo", (), ()),
}
ENTRY_WORDS = ("new", *_GRAMMAR)
