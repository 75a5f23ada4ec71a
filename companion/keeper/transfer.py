"""Matches on their way in and out: records, and a backup of the whole home."""

import os
import tempfile
import zipfile
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from companion.core.model.entries import Entry
from companion.core.state import State
from companion.core.undo import Progress
from companion.errors import Refusal
from companion.files import preferences
from companion.keeper.records import Record, write_record
from companion.keeper.table import Table
from companion.store import log
from companion.text import printable


class Exported(NamedTuple):
    id: int
    started: str
    state: State
    # The entries in force, hand by hand.
    hands: list[list[Entry]]

    @property
    def record(self) -> str:
        return write_record(self.state.setup, self.hands, self.started)


def export_match(
    table: Table, match_id: int | None = None, progress: Progress | None = None
) -> Exported:
    with table.database.reading() as connection:
        return _exported(connection, log.read_row(connection, match_id), progress)


def _exported(connection: Connection, row: log.MatchRow, progress: Progress | None) -> Exported:
    numbered = []
    for state in log.read_states(connection, row, progress):
        numbered += [(state.number, state.last.entry)] if state.last else []
    hands = [[entry for _, entry in hand] for _, hand in groupby(numbered, lambda pair: pair[0])]
    return Exported(row.id, row.started, state, hands)


def import_record(table: Table, record: Record, progress: Progress | None = None) -> bool:
    """Make a record the current match. False if the home had it already, so it was not added."""
    match = record.match
    with table.database.writing() as connection:
        twin = _same_match(connection, record)
        if twin is None:
            row = log.add_match(connection, match.setup, record.started)
            log.add_entries(connection, row, match.states(), progress)
        else:
            log.make_current(connection, twin)
    return twin is None


def _same_match(connection: Connection, record: Record) -> int | None:
    """A second copy would count twice in the players' records."""
    match = record.match
    query = "SELECT id FROM matches WHERE started = ? AND position = ?"
    for (match_id,) in connection.execute(query, (record.started, len(match.entries))).fetchall():
        row = log.read_row(connection, match_id)
        if row.setup == match.setup and log.read_whole_state(connection, row) == match.state:
            return row.id
    return None


def back_up(table: Table, target: Path, progress: Progress | None = None) -> list[str]:
    """Write the whole home to a new zip file, and return the names in it."""
    home = table.home
    if os.path.lexists(target):
        reason = f"{printable(str(target))} exists already."
        raise Refusal("not-saved", reason, "Give another name: a backup is never written over.")
    try:
        own_files = [home / preferences.FILE_NAME, *home.glob("games/*"), *home.glob("boards/*")]
        # Built beside the target, so that it appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy, draft = Path(folder, table.database.path.name), Path(folder, "backup.zip")
            table.database.back_up(copy)
            with zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as zipped:
                _add_to_zip(zipped, copy, progress)
                for path in sorted(filter(Path.is_file, own_files)):
                    zipped.write(path, path.relative_to(home))
                names = zipped.namelist()
            with draft.open("r+b") as stream:
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        reason = f"{printable(str(target))} could not be written: {error.strerror}."
        raise Refusal(
            "not-saved", reason, "Choose a folder with space that you can write to."
        ) from None
    return names


def _add_to_zip(zipped: zipfile.ZipFile, path: Path, progress: Progress | None) -> None:
    member = zipfile.ZipInfo.from_file(path, path.name, strict_timestamps=False)
    member.compress_type = zipped.compression
    size = member.file_size
    with path.open("rb") as source, zipped.open(member, "w") as packed:
        while chunk := source.read(1 << 18):
            packed.write(chunk)
            if progress:
                progress(source.tell(), size)
