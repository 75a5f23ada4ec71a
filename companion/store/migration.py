"""From an earlier format to the current one, inside the caller's one transaction.

Format 1 had no checksums, so its standings and summaries are not believed: all are made again
from the entries. A match that cannot be read keeps its ID, and is reported as damaged.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from sqlite3 import Connection

from companion.core.model.entries import AsBefore, Entry, plain
from companion.core.rules.conflicts import check_setup
from companion.errors import Refusal
from companion.store import codec, format_1, format_2, matches, rows, schema
from companion.store.matches import UNKNOWN, Home, MatchRow
from companion.store.rows import Damage

_OLD_TABLES = ("current", "seats", "entries", "matches")
_KEPT_AS = "format_1_"
# An ID this far past the number of matches is itself damage, not a sign of lost matches.
_MOST_LOST = 10_000


def migrate(connection: Connection, version: int, may_tidy: bool) -> None:
    """Format 1's tables stay, under other names, unless everything in them was carried over."""
    if version == 2:
        format_2.migrate(connection)
        return
    for table in _OLD_TABLES:
        connection.execute(f"ALTER TABLE {table} RENAME TO {_KEPT_AS}{table}")
    if _Migration(connection, _KEPT_AS, connection).run(derive=True) and may_tidy:
        for table in _OLD_TABLES:
            connection.execute(f"DROP TABLE {_KEPT_AS}{table}")


def copy_for_reading(old: Connection, version: int, new: Connection) -> None:
    """For a file that cannot be written."""
    new.execute("BEGIN")
    if version == 2:
        format_2.copy_for_reading(old, new)
    else:
        # Only the matches that are then asked for are folded.
        _Migration(old, "", new).run(derive=False)
    new.commit()


class _Migration:
    def __init__(self, old: Connection, prefix: str, new: Connection) -> None:
        self._old, self._prefix, self._new = old, prefix, new
        # A home has few different lines, however many matches it holds.
        self._recoded: Callable[[str, int], tuple[Entry, str]] = lru_cache(10_000)(_recoded)

    def run(self, derive: bool) -> bool:
        """True if nothing was left behind."""
        schema.create(self._new)
        home = self._home()
        matches.write_home(self._new, home)
        carried = [self._carry(match_id, derive) for match_id in range(1, home.last_id + 1)]
        stored = sum(1 for _ in self._select("id", "matches"))
        return all(carried) and stored == home.last_id and home.current != UNKNOWN

    def _select(
        self, columns: str, table: str, clauses: str = "", *values: object
    ) -> Iterator[rows.Row]:
        query = f"SELECT {columns} FROM {self._prefix}{table} {clauses}"
        return rows.readable(self._old, query, *values)

    def _home(self) -> Home:
        ids = {each for (each,) in self._select("id", "matches")}
        ids |= {each for (each,) in self._select("DISTINCT match_id", "seats")}
        likely = [each for each in ids if type(each) is int and 0 < each <= len(ids) + _MOST_LOST]
        if not likely:
            # Only a table that can be read to its end shows that there are no matches.
            if list(self._select("count(*)", "matches")) != [(0,)]:
                raise Damage
            return Home(None, 0)
        current = [each for (each,) in self._select("match_id", "current") if each in likely]
        return Home(int(current[0]) if current else UNKNOWN, max(likely))

    def _carry(self, match_id: int, derive: bool) -> bool:
        """True if the whole match was carried over, with what can be redone."""
        try:
            row = self._row(match_id)
        except (ValueError, Refusal):
            return False
        clauses = "WHERE match_id = ? ORDER BY position"
        lines = list(self._select("position, line", "entries", clauses, match_id))
        recoded = list(self._readable_start(lines, len(row.setup.names)))
        states = format_2.played_as_before(row, (each for each, _ in recoded)) if derive else []
        length = len(states) - 1 if derive else len(recoded)
        if length < row.position:
            return False
        matches.write_row(self._new, row._replace(length=length))
        if derive:
            format_2.store_entries(self._new, row, states)
        else:
            texts = enumerate((text for _, text in recoded), 1)
            rows.put(self._new, "entries", [(match_id, *each) for each in texts])
        return length == len(lines)

    def _row(self, match_id: int) -> MatchRow:
        columns = "game, rules, names, started, position, revision"
        (stored,) = self._select(columns, "matches", "WHERE id = ?", match_id)
        if list(map(type, stored)) != [str, str, str, str, int, int] or stored[4] < 0:
            raise ValueError(stored)
        game, rules, names, started, position, revision = stored
        setup = format_1.read_setup(game, rules, names)
        check_setup(setup)
        # Not random, so that every copy of an old home gives a match the same identity.
        identity = sha256(f"{match_id} {started} {game} {names}".encode()).hexdigest()[:32]
        return MatchRow(match_id, identity, started, setup, position=position, revision=revision)

    def _readable_start(self, lines: list[rows.Row], players: int) -> Iterator[tuple[Entry, str]]:
        with suppress(ValueError):
            for expected, (position, line) in enumerate(lines, 1):
                if position != expected:
                    return
                yield self._recoded(str(line), players)


def _recoded(line: str, players: int) -> tuple[Entry, str]:
    entry = AsBefore(plain(format_1.read_entry(line, players)))
    return entry, codec.encode_entry(entry)
