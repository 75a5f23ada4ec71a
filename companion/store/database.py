"""Opening the SQLite file, its transactions, and its faults put into words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import Refusal
from companion.store.schema import APPLICATION_ID, MIGRATIONS
from companion.text import printable

FILE_NAME = "matches.db"
PATIENCE_SECONDS = 20
# Up to here, checking the whole file before the first write takes a millisecond or two.
MOST_PAGES_CHECKED = 128


class Database:
    """The file is made by the first write. Until then it reads as empty."""

    def __init__(self, home: Path) -> None:
        self.path = home.absolute() / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._checked = False

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._checked = None, False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the file."""
        with self._faults_explained():
            version = self._version(self._connect()) if self._exists() else 0
        if version == 0:
            with _empty_database() as connection:
                yield connection
            return
        with self._transaction("BEGIN" if version == len(MIGRATIONS) else "BEGIN IMMEDIATE") as c:
            yield c

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """No other process writes until this ends; then all of it is on disk, or none."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            if not self._checked and _pragma(connection, "page_count") <= MOST_PAGES_CHECKED:
                self._check_whole(connection)
            self._checked = True
            yield connection

    def back_up(self, target: Path) -> None:
        """Copy the file as it stands at one moment, while others go on writing."""
        with self.reading() as connection:
            self._check_whole(connection)
            copy = sqlite3.connect(target)
            try:
                connection.backup(copy)
            finally:
                copy.close()

    def damaged(self, why: str) -> Refusal:
        return Refusal(
            "damaged-database",
            f"{printable(str(self.path))} is damaged ({why}), and has been left as it is.",
            "Put a backup in its place, or move it aside to start afresh.",
        )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._faults_explained():
            connection = self._connect()
            connection.execute(begin)
            try:
                _migrate(connection, self._version(connection))
                yield connection
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def _exists(self) -> bool:
        try:
            return self._connection is not None or bool(self.path.stat())
        except FileNotFoundError:
            return False

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, timeout=PATIENCE_SECONDS, isolation_level=None
            )
            # With the rollback journal, this keeps each commit through a pulled plug.
            self._connection.execute("PRAGMA synchronous = EXTRA")
            # A small cache keeps the device's memory flat as the file grows.
            self._connection.execute("PRAGMA cache_size = 32")
        return self._connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version, owner, tables = connection.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > len(MIGRATIONS):
            raise Refusal(
                "newer-database",
                f"{printable(str(self.path))} was written by a newer release (format {version}).",
                "Upgrade Domino Companion, or use another --home.",
            )
        # SQLite reads a file of one byte as empty, and would write over it.
        foreign = (version or tables) and (owner != APPLICATION_ID or version < 1)
        if foreign or self.path.stat().st_size == 1:
            raise self.damaged("it is not a database of matches")
        return int(version)

    def _check_whole(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.damaged("its pages do not agree")

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise self._explained(error) from None

    def _explained(self, error: sqlite3.Error | OSError) -> Refusal:
        home = printable(str(self.path.parent))
        name = getattr(error, "sqlite_errorname", "")
        cause = error.strerror if isinstance(error, OSError) else str(error)
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            reason = f"Not saved: another program is holding the database in {home}."
            return Refusal("busy", reason, "Close it, and try again.")
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")) or _is_full(self.path.parent):
            reason = f"Not saved: the disk is full or failing ({cause})."
            return Refusal("not-saved", reason, f"Free some space for {home}, and key it again.")
        unwritable = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")
        if isinstance(error, OSError) or name.startswith(unwritable):
            reason = f"Not saved: {home} is read-only or not a folder ({cause})."
            return Refusal("not-saved", reason, "Make it writable, or give another --home.")
        return self.damaged(printable(str(cause)))


def _is_full(folder: Path) -> bool:
    try:
        return hasattr(os, "statvfs") and os.statvfs(folder).f_bfree == 0
    except OSError:
        return False


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for reached, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {reached}")


@contextmanager
def _empty_database() -> Iterator[sqlite3.Connection]:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    try:
        _migrate(connection, 0)
        yield connection
    finally:
        connection.close()
