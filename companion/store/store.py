"""The saved matches of a home."""

from collections.abc import Callable, Iterable
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, Self

from companion.core.engine import apply, needs_the_past
from companion.core.model.entries import Command, Entry, Step
from companion.core.rules import Setup
from companion.core.state import State, WholeState
from companion.core.undo import Progress, check_room, stepped
from companion.errors import Refusal
from companion.store import log, matches, series
from companion.store.database import Database
from companion.store.matches import MatchRow, Version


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
            row = series.read_row(connection, match_id)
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
        with self.database.writing() as connection:
            _check_unchanged(connection, seen)
            home = matches.read_home(connection)
            row = matches.new_row(connection, setup, started, identity)
            # A match that brings its own date was played somewhere else.
            if not started:
                row = row._replace(follows=home.current or home.dropped)
                row = series.counted(connection, row, trusting=home.current)
            state = State.dealt(setup).in_series(row.earlier_wins)
            return state, log.save(connection, row, state).version

    def resume(self, match_id: int) -> State:
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            row = matches.read_row(connection, match_id)
            matches.check_not_deleted(row)
            return log.read_state(connection, series.make_current(connection, row))

    def delete(self, match_id: int) -> None:
        """Take a match out of the history. If it was the current one, none is."""
        from companion.store import deletion

        self._check_there_is_a_match()
        with self.database.writing() as connection:
            deletion.delete(connection, matches.read_row(connection, match_id))

    def restore(self, match_id: int) -> None:
        """Undo `delete`. If that left no current match, and there is still none, this is it."""
        from companion.store import deletion

        self._check_there_is_a_match()
        with self.database.writing() as connection:
            deletion.restore(connection, matches.read_row(connection, match_id))

    def take_back_rematch(self, seen: Version | None) -> bool:
        """Go back to the finished match, if the current one follows it and is untouched."""
        from companion.store import deletion

        self._check_there_is_a_match()
        with self.database.writing() as connection:
            _check_unchanged(connection, seen)
            return deletion.take_back(connection, matches.read_row(connection))

    def change(
        self, choose: Callable[[State], Iterable[Entry | Step]], seen: Version | None
    ) -> Change:
        """Apply all that `choose` makes of the current match, or none. It tells of the last."""
        self._check_there_is_a_match()
        with self.database.writing() as connection:
            _check_unchanged(connection, seen)
            row, state = self._fold(connection, matches.read_row(connection))
            for command in choose(state):
                before = state
                if isinstance(command, Step):
                    row = row._replace(position=stepped(row.position, row.length, command))
                    state = log.read_state(connection, row)
                    row = log.save(connection, row, state)
                    continue
                check_room(row.position)
                if needs_the_past(before, command) and not isinstance(before, WholeState):
                    before = log.read_whole_state(connection, row)
                state = apply(before, command)
                row = log.add_entries(connection, row, (before, state))
        # Only what is on disk may be remembered.
        self._latest = _Folded(row, state)
        return Change(command, before, state, row.version)

    def steps(self) -> tuple[int, int]:
        """How many entries of the current match can be undone, and how many redone."""
        with self.database.reading() as connection:
            row = matches.read_row(connection)
            return row.position, row.length - row.position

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
    if seen is not None and seen != (matches.current_version(connection) or matches.NO_MATCH):
        raise Refusal.of("changed")
