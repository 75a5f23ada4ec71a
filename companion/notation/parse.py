"""From a line to the command that it names.

A line is read in English, and only if that fails in the other languages.

The grammar forgives so much that a few entries cannot be said in it: beside an Ada Turner,
`opener Ada turn Ben` runs two words together. Those are written with names and reasons in quotes.
"""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.model.entries import Command, New, Score, Step
from companion.errors import Refusal
from companion.language import tr
from companion.notation.grammar import ENTRY_WORDS, read_command
from companion.notation.new_match import is_new
from companion.notation.pad_readers import PAD_GRAMMAR
from companion.notation.readers import FIRST_COMMANDS, read_hand, read_reason
from companion.notation.spelling import could_be_either, spell
from companion.notation.spoken import is_meant_as_an_entry, name_first_readings, spoken_readings
from companion.notation.words import Quoted, Recorded, Verbatim, as_word, is_a_name, split_words

__all__ = [
    "ENTRY_WORDS",
    "in_english",
    "is_meant_as_an_entry",
    "parse",
    "read_hand",
]

# Where these entries have a name that need not be at the table yet.
_NEW_NAME_AT = {"join": 1, "seat": 2}

Reading = Callable[[list[str], Sequence[str]], Command]


def parse(line: str | Sequence[str], names: Sequence[str]) -> Command:
    """Read one line, or its words as a shell has split them. `names` are the match's players."""
    words = split_words(line) if isinstance(line, str) else list(line)
    if isinstance(line, Recorded):
        return _read(words, names, line.record_format)
    try:
        return _read(words, names)
    except Refusal:
        english = words if is_new(words) else _translated(words, names, partial(is_entry, names))
        # A command is refused in the words that were typed.
        if english is words or not is_meant_as_an_entry(english, names):
            raise
    if is_new(english):
        raise Refusal.of("usage.match-inside-match")
    return _read(english, names)


def in_english(
    words: Sequence[str],
    names: Sequence[str],
    is_understood: Callable[[list[str]], bool] | None = None,
) -> list[str]:
    """The words of an entry or a command. Any that are understood as they stand are left so."""
    line, is_understood = list(words), is_understood or partial(is_entry, names)
    if isinstance(words, Recorded) or is_new(line) or is_understood(line):
        return line
    return _translated(line, names, is_understood)


def _translated(
    words: list[str], names: Sequence[str], is_understood: Callable[[list[str]], bool]
) -> list[str]:
    """Where none is understood, the likeliest, which is a command or has the fault to report."""
    from companion.notation.translating import links_as_in, translations

    likeliest = words
    for line in translations(words, names):
        if is_understood(line):
            return line
        likeliest = line if likeliest is words else likeliest
    return likeliest if likeliest is words or is_new(likeliest) else links_as_in(words, likeliest)


def is_entry(names: Sequence[str], words: list[str]) -> bool:
    """In English, as it stands."""
    try:
        _read(words, names)
    except Refusal:
        return False
    return True


def _read(words: list[str], names: Sequence[str], record_format: int | None = None) -> Command:
    if not words or is_new(words):
        return read_command(words, names)
    try:
        readings = [_read_by_grammar(words, names, record_format)]
    except Refusal as refusal:
        if record_format == 1:
            raise
        readings = spoken_readings(words, names, refusal)
    else:
        # `Mark won 35`, where Mark and Won are both playing.
        could_be_a_name = words[0].lower() in PAD_GRAMMAR and is_a_name(words[0], names)
        if could_be_a_name and not record_format:
            readings += [each for each in name_first_readings(words, names) if each != readings[0]]
    if len(readings) > 1:
        raise could_be_either(readings, names)
    return readings[0]


def _read_by_grammar(words: list[str], names: Sequence[str], record_format: int | None) -> Command:
    refusals = {}
    for reading in _readings(words, record_format):
        try:
            command = reading(words, names)
            if record_format == 1 and not isinstance(command, FIRST_COMMANDS):
                reason = tr("A record of format 1 cannot hold this entry.")
                raise Refusal("usage", reason, tr("Change its first line to `domino-record 2`."))
            return command
        except Refusal as refusal:
            refusals[reading] = refusal
    raise refusals[read_command]


def _readings(words: list[str], record_format: int | None) -> tuple[Reading, ...]:
    """The ways to try, in order. What the first release accepted is read as it was."""
    if record_format == 1:
        return read_command, _read_exactly, _read_as_if_quoted
    has_quotes = any(isinstance(word, Quoted) for word in words)
    # Bare counts could be taken for the start of a name such as "4 9ers".
    if record_format and (has_quotes or words[0] in ("count", "round")):
        return partial(_read_exactly, new_name=Verbatim), read_command
    return (read_command, _read_exactly) if has_quotes else (read_command,)


def _read_exactly(words: list[str], names: Sequence[str], new_name: type[str] = Quoted) -> Command:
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
        return (prefixes if place == 0 or words[0] == "mend" else stand_ins).get(word, word)

    kept = words[:-1] if has_reason else words
    command = read_command([exact(*each) for each in enumerate(kept)], list(stand_ins.values()))
    return command._replace(reason=reason) if reason and isinstance(command, Score) else command


def _read_as_if_quoted(words: list[str], names: Sequence[str]) -> Command:
    """The first release's exports left out quotes that they needed."""
    command = _read_exactly([Quoted(word) for word in words], names)
    if isinstance(command, Step | New) or split_words(spell(command, names, as_word)) != words:
        raise Refusal("usage")
    return command
