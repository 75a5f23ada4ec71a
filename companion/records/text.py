"""Records: a match as the entries that a person would type, under its own settings."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.edits.seats import names_after
from companion.core.model.entries import Entry
from companion.core.rules import Setup
from companion.core.undo import MOST_ENTRIES, Progress
from companion.errors import Refusal
from companion.files.text import LARGEST_FILE, too_large
from companion.keeper.match import Match
from companion.language import tr
from companion.notation.record_lines import RECORD_FORMAT, write
from companion.notation.words import Verbatim, split_words
from companion.records.header import FORMAT_WORD, header_lines
from companion.records.reader import CLOSING_LINE, Keyed, RecordReader, Start, line_place

LARGEST_RECORD = 8 * LARGEST_FILE
# Room for a match of the most entries, each with the longest name and reason.
LARGEST_EXPORT = 100 * LARGEST_FILE
EXPORT_OPENING = tuple(f"{FORMAT_WORD} {each}\n".encode() for each in range(2, RECORD_FORMAT + 1))
_MOST_RULE_LINES = 2000
_MOST_OTHER_LINES = 40


class Record(NamedTuple):
    match: Match
    started: str | None
    identity: str | None = None


def read_record(
    text: str, name: str = "record", home: Path | None = None, progress: Progress | None = None
) -> Record:
    """Read a whole record, or refuse it with the line and the cause."""
    every_line = text.split("\n")
    lines = _lines_with_words(every_line, name)
    reader, record = RecordReader(home, one_match=True), None
    for done, (number, line) in enumerate(lines, 1):
        try:
            words = split_words(line)
            match reader.read(words, ended=number < len(every_line)) if words else None:
                case Start(setup, started, identity):
                    names = [Verbatim(each) for each in setup.names]
                    record = Record(Match(setup.rules, names, setup.game), started, identity)
                case Keyed(keyed) if record:
                    record.match.take(keyed)
        except Refusal as refusal:
            code = "bad-record" if refusal.code == "usage" else refusal.code
            place = line_place(name, number)
            raise Refusal(code, refusal.reason, refusal.way_on).at(place) from None
        if progress:
            progress(done, len(lines))
    try:
        reader.finish()
    except Refusal as refusal:
        raise refusal.at(name) from None
    if record is None:
        way_on = tr("A record needs a `new` line.")
        raise Refusal("bad-record", tr("It holds no match."), way_on).at(name)
    return record


def _lines_with_words(every_line: list[str], name: str) -> list[tuple[int, str]]:
    lines = [
        (number, line)
        for number, line in enumerate(every_line, 1)
        if line.strip()[:1] not in ("", "#")
    ]
    rules = sum(line.lstrip()[:5].lower() == "rule " for _, line in lines[:_MOST_RULE_LINES])
    if len(lines) - rules > MOST_ENTRIES + _MOST_OTHER_LINES:
        reason = tr("It has more than the limit of {limit:,} entries.", limit=MOST_ENTRIES)
        raise too_large(reason).at(name)
    return lines


def write_record(
    setup: Setup,
    hands: Iterable[Sequence[Entry]],
    started: str | None = None,
    identity: str | None = None,
) -> str:
    lines = list(header_lines(setup, started, identity))
    for number, entries in enumerate(written_hands(setup, hands), 1):
        # A record is the same in every language, its comments too.
        lines += ["", f"# Hand {number}", *entries]
    return "\n".join([*lines, "", CLOSING_LINE, ""])


def written_hands(setup: Setup, hands: Iterable[Sequence[Entry]]) -> Iterator[list[str]]:
    """Each entry as it would be typed, with the names that were at the table just then."""
    names = setup.names
    for entries in hands:
        lines = []
        for entry in entries:
            lines.append(write(entry, names))
            names = names_after(names, entry)
        yield lines
