"""The lines of a record: writing an entry, and reading it as the format that it came in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from companion.core.model.entries import AsBefore, Command, Entry, New, Score, Step
from companion.errors import Refusal
from companion.language import tr
from companion.notation.format import AS_BEFORE, could_be_either, spell
from companion.notation.grammar import read_command
from companion.notation.informal import spoken_readings
from companion.notation.new_match import is_new
from companion.notation.readers import FIRST_COMMANDS, read_reason
from companion.notation.words import (
    Loosely,
    Quoted,
    Recorded,
    Verbatim,
    as_word,
    in_quotes,
    split_words,
)

# Where these entries have a name that need not be at the table yet.
_NEW_NAME_AT = {"join": 1, "seat": 2}
# Records up to this format were written under the earlier rules, and do not say so.
_LAST_UNMARKED = 2

_Way = Callable[[list[str], Sequence[str]], Command]


def read_recorded(line: Recorded, names: Sequence[str]) -> Command:
    is_old = line.record_format <= _LAST_UNMARKED
    is_marked = not is_old and len(line) > 1 and line[0].lower() == AS_BEFORE
    command = _read(line[is_marked:], names, line.record_format)
    if not (is_old or is_marked) or isinstance(command, Step | New | AsBefore):
        return command
    return AsBefore(command)


def _read(words: list[str], names: Sequence[str], record_format: int) -> Command:
    if not words or is_new(words):
        return read_command(words, names)
    if words[0] in ("round", "fill"):
        # A player called 1-2-3 is no sum.
        words = [Quoted(word) if "-" in word and word in names else word for word in words]
    try:
        return _read_by_grammar(words, names, record_format)
    except Refusal as refusal:
        if record_format == 1:
            raise
        readings = spoken_readings(words, Loosely(names), refusal)
    if len(readings) > 1:
        raise could_be_either(readings, names)
    return readings[0]


def _read_by_grammar(words: list[str], names: Sequence[str], record_format: int) -> Command:
    refusals = {}
    for way in _ways(words, record_format):
        try:
            command = way(words, names)
            if record_format == 1 and not isinstance(command, FIRST_COMMANDS):
                reason = tr("A record of format 1 cannot hold this entry.")
                raise Refusal("usage", reason, tr("Change its first line to `domino-record 2`."))
            return command
        except Refusal as refusal:
            refusals[way] = refusal
    raise refusals[read_command]


def _ways(words: list[str], record_format: int) -> tuple[_Way, ...]:
    """In the order in which they are tried."""
    if record_format == 1:
        return read_command, read_exactly, _read_as_if_quoted
    # Bare counts could be taken for the start of a name such as "4 9ers".
    if any(isinstance(word, Quoted) for word in words) or words[0] in ("count", "round"):
        return partial(read_exactly, new_name=Verbatim), read_command
    return (read_command,)


def read_exactly(words: list[str], names: Sequence[str], new_name: type[str] = Quoted) -> Command:
    """Only a word in quotes is a name, and it is the whole of one; or else a score's reason."""
    # The grammar is given names that nothing typed can resemble.
    stand_ins = {name: f"\0{seat}\0" for seat, name in enumerate(names)}
    prefixes = {f"{name}:": f"{stand_in}:" for name, stand_in in stand_ins.items()}
    has_reason = words[0] == "score" and len(words) == 4 and isinstance(words[-1], Quoted)
    reason = read_reason(words[-1]) if has_reason else ""

    def exact(place: int, word: str) -> str:
        if not isinstance(word, Quoted):
            return word
        if place == _NEW_NAME_AT.get(words[0]):
            return new_name(word)
        is_a_move = words[0] == "mend" and "glimpse" not in words[1:3]
        return (prefixes if place == 0 or is_a_move else stand_ins).get(word, word)

    kept = words[:-1] if has_reason else words
    command = read_command([exact(*each) for each in enumerate(kept)], list(stand_ins.values()))
    return command._replace(reason=reason) if reason and isinstance(command, Score) else command


def _read_as_if_quoted(words: list[str], names: Sequence[str]) -> Command:
    """The first release's exports left out quotes that they needed."""
    command = read_exactly([Quoted(word) for word in words], names)
    if isinstance(command, Step | New) or split_words(spell(command, names, as_word)) != words:
        raise Refusal("usage")
    return command


RECORD_FORMAT = 3


def write(entry: Entry, names: Sequence[str]) -> str:
    return _written(entry, tuple(names))


@lru_cache(maxsize=4096)
def _written(entry: Entry, names: tuple[str, ...]) -> str:
    """With as few quotes as will do."""
    line = spell(entry, names, as_word)
    with suppress(Refusal):
        if read_recorded(Recorded(split_words(line), RECORD_FORMAT), names) == entry:
            return line
    return spell(entry, names, in_quotes)
