"""From a line to the command that it names.

The grammar forgives so much that a few entries cannot be said in it: beside an Ada Turner,
`opener Ada turn Ben` runs two words together. Those are written with names and reasons in quotes.
"""

from collections.abc import Callable, Sequence

from companion.core.model.entries import Command, New, Score, Step
from companion.errors import Refusal
from companion.notation.grammar import ENTRY_WORDS, looks_like_an_entry, read_command
from companion.notation.new_match import is_new
from companion.notation.readers import read_hand, read_reason
from companion.notation.spelling import spell
from companion.notation.words import Quoted, Recorded, as_word, split_words

__all__ = ["ENTRY_WORDS", "RECORD_FORMAT", "looks_like_an_entry", "parse", "read_hand"]

RECORD_FORMAT = 2

Reading = Callable[[list[str], Sequence[str]], Command]


def parse(line: str | Sequence[str], names: Sequence[str]) -> Command:
    """Read one line, or its words as a shell has split them. `names` are the match's players."""
    words = split_words(line) if isinstance(line, str) else list(line)
    record_format = line.record_format if isinstance(line, Recorded) else None
    refusals = {}
    for reading in _readings(words, record_format):
        try:
            return reading(words, names)
        except Refusal as refusal:
            refusals[reading] = refusal
    raise refusals[read_command]


def _readings(words: list[str], record_format: int | None) -> tuple[Reading, ...]:
    """The ways to try, in order. What the first release accepted is read as it was."""
    if not words or is_new(words):
        return (read_command,)
    if record_format == 1:
        return read_command, _read_exactly, _read_as_if_quoted
    has_quotes = any(isinstance(word, Quoted) for word in words)
    # Bare counts could be taken for the start of a name such as "4 9ers".
    if record_format and (has_quotes or words[0] == "count"):
        return _read_exactly, read_command
    return (read_command, _read_exactly) if has_quotes else (read_command,)


def _read_exactly(words: list[str], names: Sequence[str]) -> Command:
    """Only a word in quotes is a name, and it is the whole of one; or else a score's reason."""
    # The grammar is given names that nothing typed can resemble.
    stand_ins = {name: f"\0{seat}\0" for seat, name in enumerate(names)}
    first, *rest = words
    if isinstance(first, Quoted) and first.endswith(":") and first[:-1] in stand_ins:
        first = f"{stand_ins[first[:-1]]}:"
    has_reason = first == "score" and len(rest) == 3 and isinstance(rest[-1], Quoted)
    reason = read_reason(rest.pop()) if has_reason else ""
    rest = [stand_ins.get(word, word) if isinstance(word, Quoted) else word for word in rest]
    command = read_command([first, *rest], list(stand_ins.values()))
    return command._replace(reason=reason) if reason and isinstance(command, Score) else command


def _read_as_if_quoted(words: list[str], names: Sequence[str]) -> Command:
    """The first release's exports left out quotes that they needed."""
    command = _read_exactly([Quoted(word) for word in words], names)
    if isinstance(command, Step | New) or split_words(spell(command, names, as_word)) != words:
        raise Refusal("usage")
    return command
