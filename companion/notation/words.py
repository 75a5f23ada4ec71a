"""Splitting a typed line into words, and taking options, numbers and names from them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from companion.core.rules.players import name_key, tidy
from companion.errors import Refusal
from companion.language import all_of, any_of, did_you_mean, sentences, tr, tr_later
from companion.text import as_typed, quoted

MOST_DIGITS = 7
LONGEST_LINE = 4096
STATUS_AS_SAID = "scores"
# A quote opens only at the start of a word, so that O'Brien needs none.
_WORD = re.compile(r""""((?:[^"\\]|\\.)*)"(:\S*|,|(?!\S))|'([^']*)'(:\S*|,|(?!\S))|(#.*)|(\S+)""")
# Letters whose stroke Unicode does not count as an accent.
_UNSTROKED = str.maketrans("\u0142\u00f8\u0111\u0127\u0131", "lodhi")


class Quoted(str):
    """A word that stood in quotes."""


class Verbatim(str):
    """A name that a match has already. It is never taken for an option or any other word."""


class Loosely(tuple[str, ...]):
    """Players who also answer to their names without accents, and to any one word of them."""

    def seats(self, text: str) -> list[int]:
        return _named_or_begun(text, self) or _loosely_matching(tidy(text), self)


class Recorded(list[str]):
    """The words of a line in a record, whose format decides how they are read."""

    def __init__(self, words: Sequence[str], record_format: int) -> None:
        super().__init__(words)
        self.record_format = record_format


def split_words(line: str) -> list[str]:
    """The words of a line, without its `#` comment."""
    words: list[str] = []
    for found in _WORD.finditer(as_typed(line)):
        double, after_double, single, after_single, comment, bare = found.groups()
        if double is not None:
            word = re.sub(r'\\(["\\])', r"\1", double) + after_double
            words.append(Quoted(word) if after_double in ("", ":") else word)
        elif single is not None:
            words.append(single + after_single)
        elif comment is None:
            words.append(bare)
    return words


def as_word(text: str) -> str:
    """Text written so that `split_words` gives it back whole."""
    return text if text.replace("-", "").replace("_", "").isalnum() else in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def usage(reason: str, example: str) -> Refusal:
    from companion.notation.localize import example_said

    return Refusal("usage", reason, tr("For example: `{example}`.", example=example_said(example)))


def is_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= MOST_DIGITS


def read_number(word: str, complaint: str, least: int = 0) -> int:
    """`complaint` is a `tr_later` sentence about a `{word}` that is not such a number."""
    if is_number(word) and int(word) >= least:
        return int(word)
    if word.isdecimal() and len(word) > MOST_DIGITS:
        complaint = tr_later("{word} is too large a number.")
    way_on = tr("Give a whole number, {least} or more, in digits.", least=least)
    raise Refusal("bad-number", tr(complaint, word=quoted(word)), way_on)


def matching_seats(text: str, names: Sequence[str]) -> list[int]:
    """The seat with this name, or else every seat whose name begins so."""
    return names.seats(text) if isinstance(names, Loosely) else _named_or_begun(text, names)


def _named_or_begun(text: str, names: Sequence[str]) -> list[int]:
    key = name_key(tidy(text))
    keys = [name_key(name) for name in names]
    if key in keys:
        return [keys.index(key)]
    return [seat for seat, each in enumerate(keys) if key and each.startswith(key)]


def _loosely_matching(text: str, names: Sequence[str]) -> list[int]:
    key, keys = without_accents(text), list(map(without_accents, names))
    if not key or key.isdecimal():
        return []
    return [seat for seat, each in enumerate(keys) if each == key] or [
        seat
        for seat, each in enumerate(keys)
        if each.startswith(key) or f" {key} " in f" {each} {each.replace('-', ' ')} "
    ]


@lru_cache(maxsize=4096)
def without_accents(text: str) -> str:
    """And in lower case."""
    letters = unicodedata.normalize("NFD", name_key(text))
    return re.sub("[\u0300-\u036f]", "", letters).translate(_UNSTROKED)


def is_a_name(text: str, names: Sequence[str]) -> bool:
    """The whole of one."""
    return name_key(text) in map(name_key, names)


def read_seat(text: str, names: Sequence[str]) -> int:
    seats = matching_seats(text, names)
    if len(seats) == 1:
        return seats[0]
    if seats:
        fitting = any_of(names[seat] for seat in seats)
        reason = tr("{text} could be {names}.", text=quoted(text), names=fitting)
        raise Refusal("unknown-player", reason, tr("Give more of the name."))
    reason = tr("Nobody here is called {text}.", text=quoted(text))
    raise Refusal("unknown-player", reason, tr("The players are {names}.", names=all_of(names)))


def take_seat(words: Sequence[str], names: Sequence[str], keep: int = 0) -> tuple[int, list[str]]:
    """Read a name, which may be several words, leaving at least `keep` words after it."""
    keys = [name_key(name) for name in names]
    longest = min(max((name.count(" ") for name in names), default=0) + 1, len(words) - keep)
    for length in range(longest, 1, -1):
        text = " ".join(words[:length])
        # "Ann 2" is Ann and a number, where Ann is playing.
        if is_number(words[length - 1]) and name_key(" ".join(words[: length - 1])) in keys:
            continue
        if len(seats := matching_seats(text, names)) == 1:
            return seats[0], list(words[length:])
    return read_seat(words[0], names), list(words[1:])


def take_options(
    words: Sequence[str], switches: Sequence[str], valued: Sequence[str]
) -> tuple[list[str], dict[str, list[str]]]:
    """Separate `--options` from the other words. Each option maps to the values given for it."""
    plain: list[str] = []
    options: dict[str, list[str]] = {}
    remaining = iter(words)
    for word in remaining:
        if isinstance(word, Verbatim):
            plain.append(word)
            continue
        # Editors turn two hyphens into a dash.
        if word[:1] in "\u2013\u2014" and word[1:].partition("=")[0].lower() in (
            *switches,
            *valued,
        ):
            word = f"--{word[1:]}"
        if not word.startswith("--"):
            plain.append(word)
            continue
        name, equals, value = word[2:].partition("=")
        name = name.lower()
        if name in switches and not equals:
            options[name] = []
        elif name in valued:
            given = value if equals else next(remaining, None)
            if given is None:
                raise _lacks_its_value(name)
            options.setdefault(name, []).append(given)
        elif word != "--":
            raise _unknown_option(word, (*switches, *valued))
    return plain, options


def _lacks_its_value(name: str) -> Refusal:
    from companion.notation.localize import said

    reason = tr("{option} needs a value.", option=f"--{said('options', name)}")
    return Refusal("usage", reason, tr("Put it after the option."))


def _unknown_option(word: str, options: Sequence[str]) -> Refusal:
    from companion.notation.localize import said

    known = [f"--{said('options', each)}" for each in options]
    if word.partition("=")[0] in ("--json", "--home", "--speak", "--learner"):
        reason = tr("{word} is in the wrong place.", word=quoted(word))
        return Refusal("usage", reason, tr("Put it after `domino`."))
    reason = tr("This entry has no option {word}.", word=quoted(f"--{said('options', word[2:])}"))
    takes = tr("It takes {options}.", options=all_of(known)) if known else tr("It takes none.")
    return Refusal("usage", reason, sentences(did_you_mean(word, known), takes))


# A quote opens only at the start of a word, and a comment runs to the end of the line.
_PIECE = re.compile(r"""(?:(?<![^\s;])(?:"(?:[^"\\]|\\.)*"|'[^']*'|#.*)|[^;])+""")


def entries_on(line: str, names: Sequence[str]) -> list[str]:
    """Parted at semicolons, unless one is in quotes or in a player's name."""
    if any(";" in name and name.lower() in line.lower() for name in names):
        return [line]
    return [piece.strip() for piece in _PIECE.findall(line) if split_words(piece)] or [line]
