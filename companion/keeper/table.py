"""The table's saved matches: the one way in for the CLI, the device and scripts."""

from collections.abc import Sequence
from os import PathLike
from sqlite3 import Connection
from typing import NamedTuple, Self

from companion.core.engine import apply, reaches_back
from companion.core.model.entries import Command, New, Step
from companion.core.rules import Setup
from companion.core.state import State
from companion.core.undo import Progress, check_room, stepped
from companion.errors import Refusal
from companion.files.home import resolved_home
from companion.notation.new_match import is_new, parse_new
from companion.notation.parse import parse
from companion.notation.words import split_words
from companion.store import log
from companion.store.database import Database
from companion.store.log import MatchRow

# A match's ID, and a number that changes with each write to it.
Version = tuple[int, int]


class Change(NamedTuple):
    """What a command did. A new match has nothing `before` it."""

    command: Command
    before: State | None
    state: State
    # What `Table.version` gave just afterwards.
    version: Version | None = None


class Table:
    """The current match in a home. Any number of processes may share one.

    Each entry is checked against the log as it then stands, and is on disk before it returns.
    """

    def __init__(self, home: str | PathLike[str] | None = None) -> None:
        self.home = resolved_home(home)
        self.database = Database(self.home)
        self._cached: tuple[MatchRow, State] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def enter(self, line: str) -> State:
        """Take one entry as it would be typed, `new` and `undo` included, or raise `Refusal`."""
        return self.take(split_words(line)).state

    def state(self) -> State:
        """The current match. Use `whole_state` to reach its earlier hands."""
        with self.database.reading() as connection:
            return self._state(connection, log.read_row(connection))

    def whole_state(self, match_id: int | None = None, progress: Progress | None = None) -> State:
        with self.database.reading() as connection:
            return log.read_whole_state(connection, log.read_row(connection, match_id), progress)

    def version(self) -> Version | None:
        """Something cheap that changes whenever the current match does; None with no match."""
        with self.database.reading() as connection:
            query = "SELECT id, revision FROM matches JOIN current ON id = match_id"
            row = connection.execute(query).fetchone()
        return (row[0], row[1]) if row else None

    def look(self) -> tuple[State | None, Version | None]:
        """The current match and its version, as they stood at one moment."""
        with self.database.reading() as connection:
            if log.current_id(connection) is None:
                return None, None
            row = log.read_row(connection)
            return self._state(connection, row), (row.id, row.revision)

    def take(self, words: Sequence[str], seen: Version | None = None) -> Change:
        """Like `apply`, for the words of a line."""
        if is_new(words):
            return self.apply(parse_new(words[1:]))
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            row = log.read_row(connection)
            if seen not in (None, (row.id, row.revision)):
                raise Refusal.of("changed")
            return self._change(connection, row, parse(words, row.setup.names))

    def apply(self, command: Command, seen: Version | None = None) -> Change:
        """With `seen`, only if the match is still at that version."""
        if isinstance(command, New):
            from companion.files.games import set_up

            return Change(command, None, self.start(set_up(command, self.home)))
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            row = log.read_row(connection)
            if seen not in (None, (row.id, row.revision)):
                raise Refusal.of("changed")
            return self._change(connection, row, command)

    def start(self, setup: Setup, started: str | None = None, identity: str | None = None) -> State:
        state = State.dealt(setup)
        with self.database.writing() as connection:
            log.save_position(connection, log.add_match(connection, setup, started), state)
        return state

    def resume(self, match_id: int) -> State:
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            state = self._state(connection, log.read_row(connection, match_id))
            log.make_current(connection, match_id)
        return state

    def _check_there_is_a_match(self) -> None:
        """A refusal should not leave an empty database behind."""
        if self._cached is None:
            with self.database.reading() as connection:
                log.read_row(connection)

    def _state(self, connection: Connection, row: MatchRow) -> State:
        if self._cached is None or self._cached[0] != row:
            self._cached = row, log.read_state(connection, row)
        return self._cached[1]

    def _change(self, connection: Connection, row: MatchRow, command: Command) -> Change:
        assert not isinstance(command, New)
        if not isinstance(command, Step) and reaches_back(command):
            before = log.read_whole_state(connection, row)
        else:
            before = self._state(connection, row)
        if isinstance(command, Step):
            position = stepped(row.position, log.last_position(connection, row.id), command)
            row = row._replace(position=position)
            state = log.read_state(connection, row)
            row = log.save_position(connection, row, state)
        else:
            check_room(row.position)
            state = apply(before, command)
            row = log.add_entries(connection, row, (before, state))
        # Only what is on disk may be remembered.
        connection.commit()
        self._cached = row, state
        return Change(command, before, state, (row.id, row.revision))
