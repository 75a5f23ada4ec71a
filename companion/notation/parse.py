"""From a typed line to every reading of it in which each word has a job, in any language.

The match is not known here, only its names. `keeper/typed` says which readings it can take.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from companion.core.model.entries import (
    Adjust,
    Claim,
    Command,
    Count,
    Fill,
    Join,
    MarkUp,
    OutFor,
    Round,
    Score,
    Strike,
    Substitute,
    Won,
)
from companion.errors import Refusal
from companion.notation.format import could_be_either
from companion.notation.free_text import Stray, check_new_name, check_reason, stray
from companion.notation.grammar import ENTRY_WORDS, read_command
from companion.notation.informal import is_meant_as_an_entry, spoken_readings
from companion.notation.new_match import is_new
from companion.notation.phrases import about_points, seatings
from companion.notation.readers import read_hand
from companion.notation.record_lines import read_exactly, read_recorded
from companion.notation.table_words import TypedNames, is_quoted
from companion.notation.to_english import links_as_in, translations
from companion.notation.words import Quoted, Recorded, split_words

__all__ = ["ENTRY_WORDS", "in_english", "is_meant_as_an_entry", "parse", "read_hand", "readings"]

# The entries that one line stands for.
Reading = tuple[Command, ...]

_ABOUT_POINTS = Won | Round | Fill | MarkUp | Score | Claim | Count | OutFor | Strike | Adjust
_REPEATABLE_OPTIONS = ("--set", "--end", "--photo")


def parse(line: str | Sequence[str], names: Sequence[str]) -> Command:
    """The one command of a line, or of its words as a shell has split them."""
    if isinstance(line, Recorded):
        return read_recorded(line, names)
    words = split_words(line) if isinstance(line, str) else list(line)
    if not words or is_new(words):
        return read_command(words, names)
    commands = [command for reading in readings(words, names) for command in reading]
    if len(commands) > 1:
        raise could_be_either(commands, names)
    return commands[0]


def readings(words: list[str], players: Sequence[str]) -> list[Reading]:
    """With none, it raises the refusal that says most. A `new` line is not read here."""
    names = TypedNames.on(words, players)
    found: list[Reading] = []
    refusals: list[tuple[list[str], Refusal]] = []
    for line, is_about_points in _wordings(words, names):
        try:
            whole = _read_whole(line, names, may_start_with_a_name=line[0] in words)
        except Refusal as refusal:
            refusals.append((line, refusal))
        else:
            found += (r for r in whole if not is_about_points or isinstance(r[0], _ABOUT_POINTS))
    if not found:
        raise _most_telling(refusals, words, names)
    return list(dict.fromkeys(found))


def in_english(words: Sequence[str], players: Sequence[str]) -> list[str]:
    """An entry or a command, for finding out which. One that reads as it stands is left so."""
    typed, names = list(words), TypedNames.on(words, players)
    if not typed or isinstance(words, Recorded) or is_new(typed):
        return typed
    lines = [typed, *translations(typed, names)]
    for line in lines if lines[1:] else ():
        with suppress(Refusal):
            _read_whole(line, names)
            return line
    return lines[1] if lines[1:] else typed


def _wordings(words: list[str], names: TypedNames) -> Iterator[tuple[list[str], bool]]:
    """Each line that may be in the grammar's words, and whether it can only be about points."""
    plainer = about_points(words, names)
    for said in (words, plainer) if plainer != words else (words,):
        for line in (said, *translations(said, names)):
            yield line, said is plainer


def _read_whole(
    line: list[str], names: TypedNames, may_start_with_a_name: bool = True
) -> list[Reading]:
    """The `mark` that stands for `anota` is not Mark, so a translated word starts no name."""
    if is_new(line):
        raise Refusal.of("usage.match-inside-match")
    _check_no_option_is_repeated(line)
    found: list[Reading] = []
    refusal = Refusal("usage")
    try:
        found += seatings(line, names)
    except Stray as unused:
        refusal = unused
    try:
        commands = _commands(line, names, may_start_with_a_name)
    except Refusal as unread:
        commands, refusal = [], refusal if isinstance(refusal, Stray) else unread
    for command in commands:
        try:
            _check_free_text(command, line, names)
            found.append((command,))
        except Stray as unused:
            refusal = refusal if isinstance(refusal, Stray) else unused
    if not found:
        raise refusal
    return found


def _commands(line: list[str], names: TypedNames, may_start_with_a_name: bool) -> list[Command]:
    if any(isinstance(word, Quoted) for word in line):
        # Quotes are how a line is told from its other readings.
        with suppress(Refusal):
            _check_free_text(exact := read_exactly(line, names), line, names)
            return [exact]
    try:
        plain = read_command(line, names)
    except Refusal as refusal:
        return spoken_readings(line, names, refusal, may_start_with_a_name)
    with suppress(Refusal):
        return [plain, *spoken_readings(line, names, Refusal("usage"), may_start_with_a_name)]
    return [plain]


def _check_free_text(command: Command, line: list[str], names: TypedNames) -> None:
    """The grammar takes the rest of a line as a reason or a name, whatever it holds."""
    if isinstance(command, Score) and command.reason:
        wanted = len(command.reason.split())
        tails = (line[start:] for start in reversed(range(len(line))))
        check_reason(next((t for t in tails if len(" ".join(t).split()) >= wanted), line), names)
    elif isinstance(command, Join | Substitute):
        words = [word for word in line if word == command.name][-1:] or command.name.split()
        check_new_name(words, names)


def _check_no_option_is_repeated(line: list[str]) -> None:
    options = [w.lower().partition("=")[0] for w in line if w[:2] == "--" and not is_quoted(w)]
    for option in dict.fromkeys(options):
        if options.count(option) > 1 and option not in (*_REPEATABLE_OPTIONS, "--force", "--"):
            raise stray(option)


def _most_telling(
    refusals: list[tuple[list[str], Refusal]], words: list[str], names: TypedNames
) -> Refusal:
    """Of the likeliest wording that is an entry. A command is refused as it was typed."""
    as_typed = refusals[0][1]
    for line, refusal in refusals:
        if isinstance(refusal, Stray) or (is_new(line) and line is not words):
            return refusal
    likeliest = next(translations(words, names), None)
    if likeliest is None or not is_meant_as_an_entry(likeliest, names):
        return as_typed
    try:
        _read_whole(links_as_in(words, likeliest), names, may_start_with_a_name=False)
    except Refusal as refusal:
        return refusal
    return as_typed
