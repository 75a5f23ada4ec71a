"""Putting a backup into a home that has no matches, whole or not at all."""

import filecmp
import os
import shutil
import tempfile
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from companion.core.undo import Progress
from companion.errors import Refusal
from companion.language import tr
from companion.language.causes import cause_of
from companion.records.backup_zip import unpack
from companion.store import copies, matches
from companion.store.database import FILE_NAME
from companion.store.history import count_matches
from companion.store.store import Store
from companion.text import printable


class Restoration(NamedTuple):
    matches: int
    deleted: int
    # Matches that were damaged when the backup was made.
    damaged: list[int]
    files: list[str]
    # The home's own files that the backup's replaced, and the names that they are kept under.
    set_aside: dict[str, str]
    left_out: list[str]


def restore_backup(table: Store, source: Path, progress: Progress | None = None) -> Restoration:
    _check_home(table)
    try:
        with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as backup:
            files, left_out = unpack(source, backup.home)
            damaged = _damage_in(backup, source, progress)
            counts = count_matches(backup), count_matches(backup, deleted=True)
            set_aside = _move_in(backup, files, table)
    except OSError as error:
        reason = tr("Nothing was restored: {cause}.", cause=cause_of(error))
        where = printable(str(Path(error.filename or table.home / FILE_NAME).parent))
        way_on = tr("Check the space and permissions of {folder}.", folder=where)
        raise Refusal("not-saved", reason, way_on) from None
    return Restoration(*counts, damaged, files, set_aside, left_out)


def _check_home(table: Store) -> None:
    try:
        with table.database.reading() as connection:
            _check_empty(connection, table.home)
    except Refusal as refusal:
        if refusal.code != "damaged-database":
            raise
        way_on = tr("Stop the device and any server, move that file aside, and restore again.")
        raise Refusal(refusal.code, refusal.reason, way_on) from None


def _check_empty(connection: Connection, home: Path) -> None:
    if matches.read_home(connection).last_id:
        reason = tr(
            "{home} has matches already, counting any that are deleted. Nothing was changed.",
            home=printable(str(home)),
        )
        way_on = tr(
            "Restore into another --home; or stop the device and any server, and move {database} "
            "out of this one first.",
            database=FILE_NAME,
        )
        raise Refusal("home-not-empty", reason, way_on)


def _damage_in(backup: Store, source: Path, progress: Progress | None) -> list[int]:
    """The backup's damaged matches. Its faults name the zip, since the unpacked file is ours."""
    file = printable(str(source))
    try:
        return copies.damaged_matches(backup.database, progress)
    except Refusal as refusal:
        if refusal.code == "newer-database":
            reason = tr("{file} was made by a newer release.", file=file)
            raise Refusal(refusal.code, reason, tr("Upgrade Domino Companion first.")) from None
        if refusal.code == "damaged-database":
            reason = tr("The database in {file} is damaged. Nothing was restored.", file=file)
            raise Refusal(refusal.code, reason, tr("Give another backup.")) from None
        raise


def _move_in(backup: Store, files: list[str], table: Store) -> dict[str, str]:
    """The matches come last, so that after a pulled plug the same command finishes the job."""
    set_aside = {}
    with ExitStack() as undoing:
        with backup.database.reading() as saved, table.database.writing() as connection:
            # Somebody may have started a match since the first look.
            _check_empty(connection, table.home)
            for name in files:
                if name != FILE_NAME and (
                    kept := _put(backup.home / name, table.home / name, undoing)
                ):
                    set_aside[name] = kept.relative_to(table.home).as_posix()
            copies.copy_tables(saved, connection)
        undoing.pop_all()
    return set_aside


def _put(source: Path, target: Path, undoing: ExitStack) -> Path | None:
    """Copy a file, and return where a different one that was in its place has gone."""
    kept = None
    if target.is_file() and filecmp.cmp(source, target, shallow=False):
        return None
    if os.path.lexists(target):
        names = (target.with_name(f"{target.name}.kept-{number}") for number in count(1))
        kept = target.rename(next(name for name in names if not os.path.lexists(name)))
        undoing.callback(kept.rename, target)
    with suppress(FileExistsError):
        target.parent.mkdir()
        undoing.callback(target.parent.rmdir)
    with source.open("rb") as saved, target.open("xb") as copy:
        undoing.callback(target.unlink)
        shutil.copyfileobj(saved, copy)
        copy.flush()
        os.fsync(copy.fileno())
    return kept
