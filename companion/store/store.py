"""The saved matches of a home."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, Self

from companion.core.engine import apply, reaches_back
from companion.core.model.entries import Command, Entry, Step
from companion.core.rules import Setup
from companion.core.state import State, WholeState
from companion.core.undo import Progress, check_room, stepped
from companion.errors import Refusal
from companion.store import log, matches
from companion.store.database import Database
from companion.store.matches import MatchRow, Version
from companion.store.rows import Damage


class Change(NamedTuple):
    """What a command did. A new match has nothing `before` it."""

    command: Command
    before: State | None
    state: State
    # What `version` gave just afterwards.
    version: Version | None = None


class _Folded(NamedTuple):
    row: MatchRow
    state: State


class Store:
    """Any number of processes may share a home, and any number of threads a `Store`.

    Each entry is checked against the log as it then stands, and is on disk before it returns.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.database = Database(home)
        self._latest: _Folded | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def state(self) -> State:
        """The current match. Use `whole_state` to reach its earlier hands."""
        with self.database.reading() as connection:
            return self._fold(connection, matches.read_row(connection)).state

    def whole_state(
        self, match_id: int | None = None, progress: Progress | None = None
    ) -> WholeState:
        with self.database.reading() as connection:
            row = matches.read_row(connection, match_id)
            return log.read_whole_state(connection, row, progress)

    def version(self) -> Version | None:
        """Something cheap that changes whenever the current match does; None with no match."""
        with self.database.reading() as connection:
            return matches.current_version(connection)

    def look(self) -> tuple[State | None, Version | None]:
        """The current match and its version, as they stood at one moment."""
        with self.database.reading() as connection:
            if matches.read_home(connection).current is None:
                return None, None
            row = matches.read_row(connection)
            return self._fold(connection, row).state, row.version

    def start(self, setup: Setup, started: str | None = None, identity: str | None = None) -> State:
        """Make a new match current. It gets a fresh identity unless it brings an unused one."""
        return self.begin(setup, started, identity)[0]

    def begin(
        self,
        setup: Setup,
        started: str | None = None,
        identity: str | None = None,
        seen: Version | None = None,
    ) -> tuple[State, Version]:
        state = State.dealt(setup)
        with self.database.writing() as connection:
            _check_unchanged(connection, seen)
            # A match that brings its own date was played somewhere else.
            follows = None if started else matches.read_home(connection).current or None
            row = matches.new_row(connection, setup, started, identity)
            return state, log.save(connection, row._replace(follows=follows), state).version

    def resume(self, match_id: int) -> State:
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            row = matches.read_row(connection, match_id)
            state = self._fold(connection, row).state
            matches.make_current(connection, row)
        return state

    def add(
        self,
        states: Sequence[State],
        started: str | None,
        identity: str | None,
        progress: Progress | None = None,
    ) -> bool:
        """Make a whole match current. False if it was here already, and so was not added."""
        with self.database.writing() as connection:
            if twin := _twin(connection, states, started, identity):
                matches.make_current(connection, twin)
            else:
                row = matches.new_row(connection, states[0].setup, started, identity)
                log.add_entries(connection, row, states, progress)
        return twin is None

    def change(self, choose: Callable[[State], Entry | Step], seen: Version | None) -> Change:
        """Apply what `choose` makes of the current match, which nobody can change meanwhile."""
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            _check_unchanged(connection, seen)
            row, before = self._fold(connection, matches.read_row(connection))
            command = choose(before)
            if isinstance(command, Step):
                row = row._replace(position=stepped(row.position, row.length, command))
                state = log.read_state(connection, row)
                row = log.save(connection, row, state)
            else:
                check_room(row.position)
                if reaches_back(command) and not isinstance(before, WholeState):
                    before = log.read_whole_state(connection, row)
                state = apply(before, command)
                row = log.add_entries(connection, row, (before, state))
        # Only what is on disk may be remembered.
        self._latest = _Folded(row, state)
        return Change(command, before, state, row.version)

    def _check_there_is_a_match(self) -> None:
        """A refusal should not leave an empty database behind."""
        if self._latest is None:
            with self.database.reading() as connection:
                if matches.read_home(connection).last_id == 0:
                    raise matches.no_match_yet()

    def _fold(self, connection: Connection, row: MatchRow) -> _Folded:
        latest = self._latest
        if latest is None or latest.row != row:
            latest = self._latest = _Folded(row, log.read_state(connection, row))
        return latest


def _check_unchanged(connection: Connection, seen: Version | None) -> None:
    if seen is not None and seen != matches.current_version(connection):
        raise Refusal.of("changed")


def _twin(
    connection: Connection, states: Sequence[State], started: str | None, identity: str | None
) -> MatchRow | None:
    """A second copy would count twice in the players' records."""
    entries = [state.last.entry for state in states[1:] if state.last]
    column, value = ("started", started) if started else ("identity", identity or "")
    for match_id in matches.ids_where(connection, column, value):
        with suppress(Damage):
            row = matches.row_of(connection, match_id)
            alike = (row.setup, row.position) == (states[0].setup, len(entries))
            if alike and log.read_entries(connection, row) == entries:
                return row
    return None
