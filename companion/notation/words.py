"""Splitting a typed line into words, and taking options, numbers and names from them."""

import re
from collections.abc import Sequence

from companion.core.rules.players import name_key, tidy
from companion.errors import Refusal
from companion.phrases import listed, nearest
from companion.text import as_typed, quoted

MOST_DIGITS = 7
# A quote opens only at the start of a word, so that O'Brien needs none.
_WORD = re.compile(r""""((?:[^"\\]|\\.)*)"(:\S*|,|(?!\S))|'([^']*)'(:\S*|,|(?!\S))|(#.*)|(\S+)""")


def split_words(line: str) -> list[str]:
    """The words of a line, without its `#` comment."""
    words = []
    for found in _WORD.finditer(as_typed(line)):
        double, after_double, single, after_single, comment, bare = found.groups()
        if double is not None:
            words.append(re.sub(r'\\(["\\])', r"\1", double) + after_double)
        elif single is not None:
            words.append(single + after_single)
        elif comment is None:
            words.append(bare)
    return words


def as_word(text: str) -> str:
    """Text written so that `split_words` gives it back whole."""
    if text.replace("-", "").replace("_", "").isalnum():
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def usage(reason: str, example: str) -> Refusal:
    return Refusal("usage", reason, f"For example: `{example}`.")


def is_number(word: str) -> bool:
    return word.isdecimal() and len(word) <= MOST_DIGITS


def read_number(word: str, what: str, least: int = 0) -> int:
    if not is_number(word) or int(word) < least:
        too_large = word.isdecimal() and len(word) > MOST_DIGITS
        reason = f"{quoted(word)} {'is too large for' if too_large else 'cannot be'} {what}."
        raise Refusal("bad-number", reason, f"Give a whole number, {least} or more, in digits.")
    return int(word)


def matching_seats(text: str, names: Sequence[str]) -> list[int]:
    """The seat with this name, or else every seat whose name begins so."""
    key = name_key(tidy(text))
    keys = [name_key(name) for name in names]
    if key in keys:
        return [keys.index(key)]
    return [seat for seat, each in enumerate(keys) if key and each.startswith(key)]


def read_seat(text: str, names: Sequence[str]) -> int:
    seats = matching_seats(text, names)
    if len(seats) == 1:
        return seats[0]
    if seats:
        reason = f"{quoted(text)} could be {listed((names[seat] for seat in seats), 'or')}."
        raise Refusal("unknown-player", reason, "Give more of the name.")
    reason = f"Nobody here is called {quoted(text)}."
    raise Refusal("unknown-player", reason, f"The players are {listed(names)}.")


def take_seat(words: Sequence[str], names: Sequence[str], keep: int = 0) -> tuple[int, list[str]]:
    """Read a name, which may be several words, leaving at least `keep` words after it."""
    keys = [name_key(name) for name in names]
    longest = min(max(name.count(" ") for name in names) + 1, len(words) - keep)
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
                raise Refusal("usage", f"--{name} needs a value.", "Put it after the option.")
            options.setdefault(name, []).append(given)
        elif word != "--":
            raise _unknown_option(word, [f"--{each}" for each in (*switches, *valued)])
    return plain, options


def _unknown_option(word: str, known: list[str]) -> Refusal:
    if word.partition("=")[0] in ("--json", "--home", "--speak", "--learner"):
        return Refusal("usage", f"{quoted(word)} is in the wrong place.", "Put it after `domino`.")
    way_on = f"{nearest(word, known)}It takes {listed(known) or 'none'}."
    return Refusal("usage", f"This entry has no option {quoted(word)}.", way_on)
