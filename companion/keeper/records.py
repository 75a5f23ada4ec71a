"""Records: a match as the entries that a person would type, under its own settings."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.core.model.entries import Entry, New
from companion.core.rules import Rules, Setup
from companion.core.rules.settings import as_toml
from companion.core.undo import MOST_ENTRIES, Progress
from companion.errors import Refusal
from companion.files.games import set_up, with_typed_settings
from companion.files.text import LARGEST_FILE
from companion.keeper.match import Match
from companion.notation.new_match import is_new, parse_new, read_setting
from companion.notation.parse import parse
from companion.notation.words import as_word, read_number, split_words
from companion.notation.write import write
from companion.text import quoted
from companion.tuples import released_with

FORMAT_WORD = "domino-record"
FORMAT_VERSION = 1
_RULES_IN_FORMAT_1 = 31
LARGEST_RECORD = 8 * LARGEST_FILE
QUESTIONS = ("status", "explain", "hint")


@released_with(2)
class Record(NamedTuple):
    match: Match
    started: str | None
    identity: str | None = None


class Header:
    """The lines above a record's `new`: its format, its date and its rules."""

    def __init__(self) -> None:
        self.started: str | None = None
        self._settings: dict[str, str] | None = None

    def takes(self, words: Sequence[str]) -> bool:
        """Read the line if it is one of these."""
        first, rest = words[0].lower(), " ".join(words[1:])
        if first == FORMAT_WORD:
            _check_version(rest)
            self._settings = {}
        elif first == "rule" and self._settings is not None:
            key, value = read_setting(rest)
            with_typed_settings(Rules(), [(key, value)])
            self._settings[key] = value
        elif first == "started" and self._settings is not None:
            self.started = _checked_date(rest)
        else:
            return False
        return True

    def set_up(self, new: New, home: Path | None) -> Setup:
        """A whole set of rules stands alone. A few, typed by hand, change the game named."""
        settings, self._settings = self._settings or {}, None
        base = Rules() if len(settings) >= _RULES_IN_FORMAT_1 else None
        return set_up(new._replace(settings=(*settings.items(), *new.settings)), home, base)


def _check_version(word: str) -> None:
    version = read_number(word, "a record's format", 1)
    if version > FORMAT_VERSION:
        reason = f"This record has format {version}; this release reads up to {FORMAT_VERSION}."
        raise Refusal("newer-record", reason, "Upgrade Domino Companion to read it.")


def _checked_date(text: str) -> str:
    try:
        return datetime.fromisoformat(text.upper()).isoformat(" ", "seconds")
    except ValueError:
        reason = f"{quoted(text)} is not a date."
        raise Refusal("bad-record", reason, "Write it as 2026-12-25 19:30.") from None


def read_record(
    text: str, name: str = "record", home: Path | None = None, progress: Progress | None = None
) -> Record:
    """Read a whole record, or refuse it with the line and the cause."""
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()[:1] not in ("", "#")
    ]
    if len(lines) > MOST_ENTRIES + len(Rules._fields) + len(("format", "started", "new")):
        reason = f"It has more than the limit of {MOST_ENTRIES:,} entries."
        raise Refusal("too-large", reason, "Check that it is the right file.").at(name)
    header, match = Header(), None
    for done, (number, line) in enumerate(lines):
        try:
            match = _read_line(split_words(line), header, match, home)
        except Refusal as refusal:
            code = "bad-record" if refusal.code == "usage" else refusal.code
            raise Refusal(code, refusal.reason, refusal.way_on).at(
                f"{name}, line {number}"
            ) from None
        if progress:
            progress(done + 1, len(lines))
    if match is None:
        raise Refusal("bad-record", "It holds no match.", "A record needs a `new` line.").at(name)
    return Record(match, header.started)


def _read_line(
    words: list[str], header: Header, match: Match | None, home: Path | None
) -> Match | None:
    if not words or (len(words) == 1 and words[0].lower() in QUESTIONS):
        return match
    if match is not None:
        if words[0].lower() == FORMAT_WORD or is_new(words):
            reason = "A second match starts here, and a record holds one."
            raise Refusal("bad-record", reason, "Split the file, or give it to `domino run`.")
        match.apply(parse(words, match.setup.names))
        return match
    if header.takes(words):
        return None
    if not is_new(words):
        reason = f"{quoted(' '.join(words))} comes before the match has started."
        raise Refusal(
            "bad-record",
            reason,
            "Only a record made by `export`, or typed from `new` on, can be read.",
        )
    setup = header.set_up(parse_new(words[1:]), home)
    return Match(setup.rules, setup.names, setup.game)


def write_record(
    setup: Setup,
    hands: Iterable[Sequence[Entry]],
    started: str | None = None,
    identity: str | None = None,
) -> str:
    lines = [f"{FORMAT_WORD} {FORMAT_VERSION}"]
    lines += [f"started {started}"] if started else []
    lines += [f"rule {key} = {as_toml(value)}" for key, value in setup.rules._asdict().items()]
    lines += ["", " ".join(["new", *map(as_word, (setup.game, *setup.names))])]
    for number, entries in enumerate(hands, 1):
        lines += ["", f"# Hand {number}", *(write(entry, setup.names) for entry in entries)]
    return "\n".join(lines) + "\n"
