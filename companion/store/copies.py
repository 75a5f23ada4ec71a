"""Another home's database: checking it, and copying it into this one's."""

from sqlite3 import Connection

from companion.core.undo import Progress
from companion.store import matches, rows
from companion.store.database import Database
from companion.store.rows import Damage

_TABLES = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


def damaged_matches(database: Database, progress: Progress | None = None) -> list[int]:
    """Those that cannot be read. It is refused if the file itself is damaged."""
    damaged = []
    # An empty file reads as a home with no matches, but no backup has one.
    is_empty = not database.path.stat().st_size
    # Writing converts an older file itself, where reading might make do with a copy of part.
    with database.writing() as connection:
        if is_empty or list(rows.readable(connection, "PRAGMA quick_check(1)")) != [("ok",)]:
            raise Damage
        last_id = matches.read_home(connection).last_id
        for match_id in range(1, last_id + 1):
            if not _is_sound(connection, match_id):
                damaged.append(match_id)
            if progress:
                progress(match_id, last_id)
    return damaged


def _is_sound(connection: Connection, match_id: int) -> bool:
    """By the checksums alone: decoding every entry of a large home would take a minute."""
    try:
        in_force = matches.row_of(connection, match_id).position
    except Damage:
        return False
    found = rows.sound(
        connection, "entries", "WHERE match_id = ? AND position <= ?", match_id, in_force
    )
    return sum(1 for _ in found) == in_force


def copy_tables(source: Connection, target: Connection) -> None:
    """Row by row, in the caller's transaction: a device that has the file open must see them."""
    present = dict(target.execute(_TABLES))
    for name, definition in source.execute(_TABLES).fetchall():
        table = '"{}"'.format(name.replace('"', '""'))
        # One that is not there holds what a migration could not carry over.
        target.execute(f"DELETE FROM {table}" if name in present else definition)
        found = source.execute(f"SELECT * FROM {table}")
        places = ", ".join("?" * len(found.description))
        target.executemany(f"INSERT INTO {table} VALUES ({places})", found)
