"""Rows that carry a checksum. One that has changed reads as missing, like one that is lost."""

from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection, DatabaseError
from typing import Any
from zlib import crc32

Row = tuple[Any, ...]


class Damage(Exception):
    """Rows are missing that nothing can replace: a match's, or else the home's own."""

    def __init__(self, match_id: int | None = None) -> None:
        self.match_id = match_id


def checksum(table: str, values: Sequence[object]) -> int:
    return crc32("\t".join([table, *map(str, values)]).encode())


def put(connection: Connection, table: str, rows: Iterable[Row]) -> None:
    sealed = [(*row, checksum(table, row)) for row in rows]
    if sealed:
        places = ", ".join("?" * len(sealed[0]))
        connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({places})", sealed)


def sound(connection: Connection, table: str, clauses: str = "", *values: object) -> Iterator[Row]:
    """The rows that are as they were written, up to any page that cannot be read."""
    for row in readable(connection, f"SELECT * FROM {table} {clauses}", *values):
        if row[-1] == checksum(table, kept := row[:-1]):
            yield kept


def readable(connection: Connection, query: str, *values: object) -> Iterator[Row]:
    try:
        # `yield from` would close the cursor, which fails once its connection is closed.
        for row in connection.execute(query, values):  # noqa: UP028
            yield row
    except DatabaseError as error:
        # The last of these is what a changed table or column name gives.
        spoilt = ("SQLITE_CORRUPT", "SQLITE_TOOBIG", "SQLITE_ERROR")
        if not getattr(error, "sqlite_errorname", "").startswith(spoilt):
            raise
