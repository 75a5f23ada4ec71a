"""A line in another language, put into the grammar's words.

A word may be a name as well, as when Blanco is playing, so a line can have several translations.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product, takewhile

from companion.core.model.chain import DIRECTIONS
from companion.errors import Refusal
from companion.notation.grammar import ENTRY_WORDS, MOST_WORDS_IN_A_NAME, take_prefix
from companion.notation.tiles import NUMBERS, plain_dashes
from companion.notation.vocabulary import (
    ENTRIES,
    FOLLOWING,
    Vocabulary,
    folded,
    vocabularies,
)
from companion.notation.words import matching_seats

# Each name that may be a word too doubles the translations. Any after these are just names.
_MOST_DOUBTFUL_NAMES = 5
_COMMANDS_OPTIONS = ("--help", "--set")
_ACTS = ("play", "flip", "draw", "pass", "miss", "blocked")
_TAKE_TILES = ("", "play", "flip", "miss", "glimpse", "count", "played", "unplayed")
_TAKE_NUMBERS = (
    *("draw", "undo", "redo", "out", "won", "round", "fill", "mark", "strike", "adjust"),
    *("ends", "tiles", "discards", *DIRECTIONS),
)


class _Name(str):
    """A word of a player's name, which is not translated."""


def translations(words: Sequence[str], names: Sequence[str]) -> Iterator[list[str]]:
    """The likeliest first: a whole name is a name, and the start of one is a word."""
    seen = [list(words)]
    for vocabulary in vocabularies():
        for marked in _with_names_marked(list(words), names):
            line = _line(vocabulary, marked, names)
            line = [str(word) if isinstance(word, _Name) else word for word in line]
            if line not in seen:
                seen.append(line)
                yield line


def links_as_in(typed: Sequence[str], line: list[str]) -> list[str]:
    """For a translation that will be refused, so that the refusal quotes no word of ours."""
    links = {
        link: word
        for word in typed
        for vocabulary in vocabularies()
        if (link := vocabulary.meaning(word, "ends", "numbers")) in ("on", "and")
    }
    return [word if word in typed else links.get(word, word) for word in line]


def _with_names_marked(words: list[str], names: Sequence[str]) -> Iterator[list[str]]:
    ways = list(_ways_to_mark(words, names))
    sure = [max(each, key=len) for each in ways[_MOST_DOUBTFUL_NAMES:]]
    for choice in product(*ways[:_MOST_DOUBTFUL_NAMES]):
        places = {place for span in (*choice, *sure) for place in span}
        yield [_Name(w) if n in places and type(w) is str else w for n, w in enumerate(words)]


def _ways_to_mark(words: list[str], names: Sequence[str]) -> Iterator[tuple[range, range]]:
    """For each possible name, its places and no places, with the likelier first."""
    whole_names, start = set(map(folded, names)), 0
    while start < len(words):
        ends = range(min(len(words), start + MOST_WORDS_IN_A_NAME), start, -1)
        end = next((n for n in ends if folded(" ".join(words[start:n])) in whole_names), start)
        if end > start:
            yield range(start, end), range(0)
        elif matching_seats(words[start], names):
            # The `se` of `se pasó` is not Sergio.
            yield range(0), range(start, start + 1)
        start = max(end, start + 1)


def _line(vocabulary: Vocabulary, words: list[str], names: Sequence[str]) -> list[str]:
    command = vocabulary.take(words, "commands")
    if command is None:
        return _entry(vocabulary, [_option(vocabulary, word) for word in words], names)
    english, length = command
    rest = words[length:]
    if english == "help":
        return [english, *_phrases(vocabulary, list(map(str, rest)), *ENTRIES, "commands")]
    return [english, *(_commands_option(vocabulary, word) for word in rest)]


def _commands_option(vocabulary: Vocabulary, word: str) -> str:
    option = _option(vocabulary, word)
    return option if option.partition("=")[0] in _COMMANDS_OPTIONS else word


def _option(vocabulary: Vocabulary, word: str) -> str:
    name, equals, value = word.partition("=")
    english = vocabulary.meaning(name[2:], "options") if name.startswith("--") else None
    return f"--{english}{equals}{value}" if english else word


def _entry(vocabulary: Vocabulary, words: list[str], names: Sequence[str]) -> list[str]:
    """Its word may come after a name, but not after a tile or a number."""
    try:
        by, rest = take_prefix(words, names)
    except Refusal:
        by = None
    if by is not None:
        return [f"{names[by]}:", *_entry(vocabulary, rest, ())]
    for place, word in enumerate(words):
        if type(word) is not str:
            continue
        if word[:1].isdecimal() or vocabulary.meaning(word, "numbers"):
            break
        found = vocabulary.take(words[place:], *ENTRIES, "bonuses")
        if found or word.lower() in ENTRY_WORDS:
            entry, length = found or (word.lower(), 1)
            before, after = words[:place], words[place + length :]
            if entry in _ACTS and not before:
                before, after = _take_actor(after)
            return [*before, entry, *_following(vocabulary, entry, after, names)]
    return _following(vocabulary, "", words, names)


def _take_actor(words: list[str]) -> tuple[list[str], list[str]]:
    """`pasa Ana`: the name after the verb, as the grammar's `Ana:`; and the other words."""
    name = list(takewhile(lambda word: isinstance(word, _Name), words))
    return [" ".join(name) + ":"] if name else [], words[len(name) :]


def _following(
    vocabulary: Vocabulary, entry: str, words: list[str], names: Sequence[str]
) -> list[str]:
    if entry in ("new", "seat", "join"):
        return words
    if entry == "mend":
        words = [_end_option(vocabulary, word) for word in _phrases(vocabulary, words, "mend")]
        start = int(words[:1] == ["drop"])
        if (vocabulary.take(words[start:], "entries") or [""])[0] in ("pass", "glimpse"):
            return [*words[:start], *_entry(vocabulary, words[start:], names)]
        start = 2 if words[:1] in (["before"], ["drop"]) else 1
        number = _numbers(vocabulary, words[:start], as_tiles=False)
        moves = groupby(words[start:], lambda word: type(word) is str and word == "then")
        said = (list(m) if is_then else _entry(vocabulary, list(m), names) for is_then, m in moves)
        return [*number, *(word for move in said for word in move)]
    if entry == "strike" and words and vocabulary.meaning(words[0], "rows"):
        words = words[1:]
    if entry == "set":
        words = [_setting(vocabulary, word) for word in words]
    words = _phrases(vocabulary, words, *FOLLOWING.get(entry, ()))
    if entry != "fix":
        return _with_numbers(vocabulary, entry, words)
    clauses = vocabulary.sections.get("clauses", {})
    starts = [n for n, word in enumerate(words) if type(word) is str and word in clauses and n]
    parts = (words[a:b] for a, b in zip([0, *starts], [*starts, len(words)], strict=True))
    return [word for part in parts if part for word in _with_numbers(vocabulary, part[0], part)]


def _phrases(vocabulary: Vocabulary, words: list[str], *sections: str) -> list[str]:
    line, place = [], 0
    while place < len(words):
        word, length = vocabulary.take(words[place:], *sections) or (words[place], 1)
        line.append(word)
        place += length
    return line


def _end_option(vocabulary: Vocabulary, word: str) -> str:
    """`--punta 3=izquierda`."""
    move, equals, direction = word.rpartition("=")
    english = vocabulary.meaning(direction, "directions") if equals else None
    return f"{move}={english}" if english else word


def _setting(vocabulary: Vocabulary, word: str) -> str:
    """`meta=150`."""
    key, equals, value = word.partition("=")
    parts = (vocabulary.meaning(part, "settings") or part for part in (key, value))
    return "=".join(parts) if equals else word


def options_in_english(words: Sequence[str]) -> list[str]:
    """Those of a new match: `--regla meta=150`."""
    line = list(words)
    for vocabulary in vocabularies():
        line = [_option(vocabulary, word) for word in line]
        line = [
            _setting(vocabulary, word) if before == "--set" else word
            for before, word in pairwise(["", *line])
        ]
    return line


def _without_fillers(vocabulary: Vocabulary, entry: str, words: list[str]) -> list[str]:
    """`con el 6-6`, and `2 fichas`."""
    line: list[str] = []
    place = 0
    while place < len(words):
        side, length = vocabulary.take(words[place:], "fillers") or ("", 1)
        counted = line[-1:] if entry not in _TAKE_TILES else []
        beside = {"before": words[place + length :][:1], "after": counted}.get(side, [])
        if any(word[:1].isdecimal() for word in beside):
            place += length
        else:
            line.append(words[place])
            place += 1
    return line


def _with_numbers(vocabulary: Vocabulary, entry: str, words: list[str]) -> list[str]:
    if entry not in (*_TAKE_TILES, *_TAKE_NUMBERS):
        return words
    if entry not in (*_TAKE_TILES, "ends", *DIRECTIONS):
        # Blanca is half of a tile, and no number of points.
        words = [_Name(w) if _number_word(vocabulary, w) == "blank" else w for w in words]
    # As a play, the 12 of `doce` would be the tile 1-2.
    most = None if entry == "count" or entry in _TAKE_NUMBERS else 9
    numbers = _numbers(vocabulary, words, entry in _TAKE_TILES, most)
    return _without_fillers(vocabulary, entry, numbers)


def _numbers(
    vocabulary: Vocabulary, words: list[str], as_tiles: bool, most: int | None = None
) -> list[str]:
    """In digits, so that a refusal quotes no English. `as_tiles`, two in a row are one tile."""
    words = [piece for word in words for piece in _halves_apart(vocabulary, word)]
    english = [_number_word(vocabulary, word) for word in words]
    line: list[str] = []
    place = 0
    while place < len(words):
        ahead = slice(place, place + 3)
        tile = _tile(words[ahead], english[ahead], as_tiles)
        word, length = tile or (words[place], 1)
        if not tile and english[place] in NUMBERS:
            number = NUMBERS[english[place]]
            if english[place] == "blank" and as_tiles and line[-1:] != ["on"]:
                word = "0-0"
            elif most is None or number <= most:
                word = str(number)
        elif not tile and english[place] == "and":
            word = "and"
        line.append(word)
        place += length
    return line


def _number_word(vocabulary: Vocabulary, word: str) -> str:
    return (type(word) is str and vocabulary.meaning(word.rstrip(","), "numbers")) or ""


def _halves_apart(vocabulary: Vocabulary, word: str) -> list[str]:
    """`seis-cuatro`."""
    pieces = re.split("[-|:/]", plain_dashes(word)) if type(word) is str else [word]
    known = [_number_word(vocabulary, piece) for piece in pieces]
    is_a_tile = any(known) and all(a or b.isdecimal() for a, b in zip(known, pieces, strict=True))
    return pieces if is_a_tile else [word]


def _tile(words: list[str], english: list[str], as_tiles: bool) -> tuple[str, int] | None:
    """The tile that these words start with, if one of its words needs translating."""
    last = 2 if english[1:2] == ["and"] else 1
    if last >= len(words) or not (english[0] or english[last]):
        return None
    first, second = (
        int(words[n]) if len(words[n]) == 1 and words[n].isdecimal() else NUMBERS.get(english[n])
        for n in (0, last)
    )
    if english[0] == "double":
        first = second
    elif english[1] == "double" and "".join(english[2:]) not in NUMBERS:
        second = first
    elif not as_tiles:
        return None
    return None if first is None or second is None else (f"{first}-{second}", last + 1)
