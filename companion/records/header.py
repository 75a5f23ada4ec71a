"""The lines of a record down to its `new`: format, identity, date, rules and players."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from companion.core.model.entries import New
from companion.core.rules import Rules, Setup
from companion.core.rules.settings import as_toml
from companion.errors import Refusal
from companion.files.games import (
    checked_game_name,
    load_game,
    set_up,
    with_settings,
    with_typed_settings,
)
from companion.files.new_line import read_new
from companion.language import tr, tr_later
from companion.notation.names import checked_name
from companion.notation.new_match import parse_new, read_setting
from companion.notation.record_lines import RECORD_FORMAT
from companion.notation.words import Quoted, Verbatim, as_word, in_quotes, read_number
from companion.text import as_typed, printable, quoted

FORMAT_WORD = "domino-record"
COMPLETE = "rules complete"
_NUMBERS_ON_A_LINE = 200
# Format 1 could not say that its rules were complete. They are if it gives all that it had.
_RULES_OF_FORMAT_1 = """
    highest deal without_double_blank teams both_out no_match reserve opening next_lead
    block_winner tie out_award block_award rounding end_scoring least_first_score spinner
    arms_open bonus_hands bonus_capicu bonus_capicua bonus_chuchazo bonus_paso_corrido bonus_key
    bonus_after_tie target hands finish wins chain keyed
"""


class Header:
    def __init__(self, format_word: str) -> None:
        complaint = tr_later("{word} cannot be a record's format.")
        self.format = read_number(format_word, complaint, 1)
        if self.format > RECORD_FORMAT:
            reason = tr(
                "This record has format {format}; this release reads up to {latest}.",
                format=self.format,
                latest=RECORD_FORMAT,
            )
            raise Refusal("newer-record", reason, tr("Upgrade Domino Companion to read it."))
        self.started: str | None = None
        self.identity: str | None = None
        self._said_complete = False
        self._game: str | None = None
        self._settings: dict[str, Any] = {}

    @property
    def is_exported(self) -> bool:
        """It has lines that only `export` writes, and so must have the closing line too."""
        return self._said_complete or self.identity is not None

    @property
    def _is_complete(self) -> bool:
        if self.format == 1:
            return self._settings.keys() >= set(_RULES_OF_FORMAT_1.split())
        return self._said_complete

    def takes(self, words: Sequence[str]) -> bool:
        """Read the line if it is one of these."""
        first, rest = words[0].lower(), " ".join(words[1:])
        if first == "rule":
            self._take_rule(*read_setting(rest))
        elif first == "started":
            self.started = _checked_date(rest)
        elif self.format == 1:
            return False
        elif first == "identity":
            self.identity = _checked_identity(rest)
        elif first == "game":
            self._game = checked_game_name(unquote(rest))
        elif f"{first} {rest.lower()}" == COMPLETE:
            self._said_complete = True
        else:
            return False
        return True

    def _take_rule(self, typed: str, text: str) -> None:
        adds = self.format > 1 and typed.endswith("+")
        typed = typed[:-1].strip() if adds else typed
        key = typed.replace("-", "_")
        value = getattr(with_typed_settings(Rules(), [(typed, text)]), key)
        if adds:
            if not isinstance(value, tuple):
                reason = tr("{key} is not a list, so += cannot add to it.", key=key)
                raise Refusal("bad-record", reason, tr("Write = instead."))
            value = self._settings.get(key, ()) + value
            with_settings(Rules(), [(key, value)])
        self._settings[key] = value

    def set_up(self, words: Sequence[str], home: Path | None) -> Setup:
        """From the words after `new`. Complete rules stand alone; a few change the game named."""
        if not self._is_complete:
            return self._set_up(words, home)
        # A stored match may have a name that could not be given to a new one.
        exact = [Verbatim(word) if isinstance(word, Quoted) else word for word in words]
        if self.format > 1:
            return self._set_up(exact, home)
        try:
            return self._set_up(words, home)
        except Refusal:
            return self._set_up(exact, home)

    def _set_up(self, words: Sequence[str], home: Path | None) -> Setup:
        is_typed = self.format > 1 and not self._is_complete
        if is_typed and self.format == 2 and not {"vs", "&"} & set(map(str.lower, words)):
            # In that format each word was a player, if that made a table.
            with suppress(Refusal):
                return self._set_up_from(parse_new(words), home)
        return self._set_up_from(read_new(words, home) if is_typed else parse_new(words), home)

    def _set_up_from(self, new: New, home: Path | None) -> Setup:
        base = Rules() if self._is_complete else load_game(new.game, home).rules
        setup = set_up(new, home, base._replace(**self._settings))
        return setup if self._game is None else setup._replace(game=self._game)


def _checked_date(text: str) -> str:
    try:
        return datetime.fromisoformat(text.upper()).isoformat(" ", "seconds")
    except ValueError:
        reason = tr("{text} is not a date.", text=quoted(text))
        raise Refusal("bad-record", reason, tr("Write it as 2026-12-25 19:30.")) from None


def _checked_identity(text: str) -> str:
    if not re.fullmatch(r"[0-9a-z_-]{1,64}", text.lower()):
        reason = tr("{text} is not a match's identity.", text=quoted(text))
        raise Refusal("bad-record", reason, tr("Put back the one exported, or delete the line."))
    return text.lower()


def header_lines(setup: Setup, started: str | None, identity: str | None) -> Iterator[str]:
    yield f"{FORMAT_WORD} {RECORD_FORMAT}"
    if identity:
        yield f"identity {identity}"
    if started:
        yield f"started {started}"
    game = setup.game
    if not _fits_on_the_new_line(game):
        yield f"game {quote(game, errors='replace')}"
        game = "custom"
    yield COMPLETE
    for key, value in setup.rules._asdict().items():
        yield from _rule_lines(key, value)
    yield ""
    yield " ".join(["new", as_word(game), *map(_name_word, setup.names)])


def _fits_on_the_new_line(game: str) -> bool:
    unchanged = game == as_typed(printable(game.lower()))
    return unchanged and game[:1].isalnum() and game != "and" and not game.endswith(":")


def _rule_lines(key: str, value: object) -> Iterator[str]:
    if not isinstance(value, tuple | list) or not value:
        yield f"rule {key} = {as_toml(value)}"
        return
    for start in range(0, len(value), _NUMBERS_ON_A_LINE):
        part = value[start : start + _NUMBERS_ON_A_LINE]
        yield f"rule {key} {'+=' if start else '='} {as_toml(part)}"


def _name_word(name: str) -> str:
    try:
        checked_name(name)
    except Refusal:
        return in_quotes(name)
    return as_word(name)
