"""How each entry reads the words that follow its first."""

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
    Fix,
    Glimpse,
    Miss,
    Out,
    OutFor,
    Pass,
    Play,
    Redeal,
    Score,
    Step,
)
from companion.core.rules.players import has_control_characters, tidy
from companion.errors import Refusal
from companion.language import tr, tr_later
from companion.notation import tiles
from companion.notation.fix_clauses import FIX_EXAMPLE, parse_fix
from companion.notation.format import could_be_either
from companion.notation.sums import added_up
from companion.notation.words import (
    is_a_name,
    is_number,
    matching_seats,
    read_number,
    read_seat,
    take_seat,
    usage,
)
from companion.text import quoted

LONGEST_REASON = 200


class Line(NamedTuple):
    """An entry's words, after its first word and its options."""

    words: list[str]
    names: Sequence[str]
    by: int | None
    options: dict[str, list[str]]
    example: str

    @property
    def force(self) -> bool:
        return "force" in self.options

    def number_option(self, name: str, complaint: str) -> int | None:
        return read_number(self.options[name][-1], complaint) if name in self.options else None

    def player(self, keep: int = 0) -> tuple[int, list[str]]:
        """Who the entry is about, named in it or in front of it, and the words that follow."""
        named = self.words and (self.by is None or matching_seats(self.words[0], self.names))
        if named and len(self.words) > keep:
            return take_seat(self.words, self.names, keep)
        if self.by is None or len(self.words) < keep:
            raise usage(tr("This entry needs more words."), self.example)
        return self.by, self.words

    def no_more(self, words: Sequence[str]) -> None:
        if words:
            reason = tr("{words} does not belong in this entry.", words=quoted(" ".join(words)))
            raise usage(reason, self.example)


def _play(line: Line, flip: bool = False) -> Play:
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
        raise usage(tr("Which tile?"), line.example)
    return Play(tiles.read_halves(" ".join(words)), on, direction, line.by, line.force, flip)


def _draw(line: Line) -> Draw:
    line.no_more(line.words[1:])
    word = line.words[0].lower() if line.words else "1"
    return Draw(
        None
        if word == "all"
        else read_number(word, tr_later("{word} cannot be a number of tiles."), 1),
        line.by,
    )


def _pass(line: Line) -> Pass:
    line.no_more(line.words)
    return Pass(line.by, line.force)


def _miss(line: Line) -> Miss:
    return Miss(tiles.read_tile(" ".join(line.words)) if line.words else None, line.by, line.force)


def _glimpse(line: Line) -> Glimpse:
    seat, rest = line.player()
    return Glimpse(seat, tiles.read_tile(" ".join(rest)) if rest else None)


def _count(line: Line) -> Count:
    entry = Count(
        total=line.number_option("total", tr_later("{word} cannot be a total.")),
        hand=line.number_option("hand", tr_later("{word} cannot be a hand's number.")),
        force=line.force,
    )
    if entry.total is not None:
        line.no_more(line.words)
        return entry
    if line.by is None and not _starts_with_a_name(line):
        numbers = " ".join(line.words).replace(",", " ").split()
        return entry._replace(
            pips=tuple(read_number(word, tr_later("{word} cannot be a count.")) for word in numbers)
        )
    seat, rest = line.player(keep=1)
    return read_hand(" ".join(rest), entry._replace(seat=seat))


def _starts_with_a_name(line: Line) -> bool:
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
        reason = tr(
            "{text} is more than one number, and a bare number is always pips.", text=quoted(text)
        )
        raise Refusal("bad-number", reason, tr("Give one total, or tiles written as 6-4."))
    meant_as_pips = tiles.plain_dashes(text).lstrip("-+").replace(".", "").isalnum()
    if len(words) < 2 and meant_as_pips and text.lower() != "blank":
        return entry._replace(pips=(read_number(text, tr_later("{word} cannot be a count.")),))
    return entry._replace(tiles=tiles.read_tiles(text))


def _blocked(line: Line) -> Blocked:
    line.no_more(line.words)
    return Blocked(line.by, line.force)


def _out(line: Line) -> Out | OutFor:
    seat, rest = line.player()
    pips = added_up(rest)
    if len(pips) != 1 or not is_number(pips[0]):
        line.no_more(rest)
        return Out(seat, line.force)
    entry = OutFor(seat, int(pips[0]), line.force)
    if is_a_name(whole := " ".join(line.words), line.names):
        raise could_be_either([Out(read_seat(whole, line.names)), entry], line.names)
    return entry


def _redeal(line: Line) -> Redeal:
    line.no_more(line.words)
    return Redeal()


def _score(line: Line) -> Score:
    seat, (typed, *reason_words) = line.player(keep=1)
    signed = tiles.plain_dashes(typed)
    points = read_number(
        signed[1:] if signed[:1] in "+-" else signed,
        tr_later("{word} cannot be a number of points."),
    )
    reason = read_reason(" ".join(reason_words))
    return Score(seat, -points if signed.startswith("-") else points, reason)


def read_reason(text: str) -> str:
    reason = tidy(text)
    if len(reason) > LONGEST_REASON or has_control_characters(reason):
        why = tr("A reason is plain text of at most {limit} characters.", limit=LONGEST_REASON)
        raise Refusal("bad-reason", why, tr("Shorten or retype it."))
    return reason


def _claim(line: Line) -> Claim:
    if not line.words:
        raise usage(tr("Which bonus?"), line.example)
    letters = [
        unicodedata.normalize("NFD", word.lower()).replace("\u0301", "") for word in line.words
    ]
    length = 2 if letters[:2] == ["paso", "corrido"] else 1
    bonus, rest = (
        "-".join(letters[:length]).replace("_", "-").replace(" ", "-"),
        line.words[length:],
    )
    seat = read_seat(" ".join(rest), line.names) if rest else line.by
    return Claim(
        bonus, seat, line.number_option("hand", tr_later("{word} cannot be a hand's number."))
    )


def _step(line: Line, direction: int) -> Step:
    line.no_more(line.words[1:])
    return Step(
        direction
        * read_number(
            line.words[0] if line.words else "1",
            tr_later("{word} cannot be a number of entries."),
            1,
        )
    )


_FORCE = ("force",)
# Each entry's reader, an example, its switches, and its options that take a value.
Grammar = dict[str, tuple[Callable[[Line], Command], str, tuple[str, ...], tuple[str, ...]]]
FIRST_COMMANDS = (
    Play
    | Draw
    | Pass
    | Miss
    | Glimpse
    | Count
    | Blocked
    | Out
    | Redeal
    | Score
    | Claim
    | Fix
    | Step
)
FIRST_GRAMMAR: Grammar = {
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
    "claim": (_claim, "claim capicu", (), ("hand",)),
    "fix": (lambda line: parse_fix(line.words, line.names), FIX_EXAMPLE, (), ()),
    "undo": (lambda line: _step(line, -1), "undo 2", (), ()),
    "redo": (lambda line: _step(line, 1), "redo", (), ()),
}
