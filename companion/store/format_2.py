"""From format 2, whose entries were played by earlier rules and whose summaries held less."""

from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection

from companion.core.model.entries import AsBefore, Entry
from companion.core.state import State
from companion.store import codec, log, matches, rows, schema, summaries
from companion.store.matches import MatchRow
from companion.store.rows import Damage

# The others follow from these.
_KEYED_TABLES = ("home", "matches", "entries")


def migrate(connection: Connection) -> None:
    """A match that cannot be read is left as it is, and is reported as damaged."""
    schema.derive_afresh(connection)
    for match_id, *_ in list(rows.sound(connection, "matches")):
        with suppress(Damage):
            row = matches.row_of(connection, match_id)
            states = played_as_before(row, _readable_start(connection, row))
            if len(states) > row.position:
                store_entries(connection, row, states)


def copy_for_reading(old: Connection, new: Connection) -> None:
    schema.create(new)
    new.execute("DELETE FROM home")
    for table in _KEYED_TABLES:
        rows.put(new, table, rows.sound(old, table))
    migrate(new)


def played_as_before(row: MatchRow, entries: Iterable[Entry]) -> list[State]:
    """The first state, and the one after each entry, as far as they can be played."""
    states: list[State] = []
    older = (entry if isinstance(entry, AsBefore) else AsBefore(entry) for entry in entries)
    with suppress(Damage):
        for state in log.folded(State.dealt(row.setup), older, row):
            states.append(state)
    return states


def store_entries(connection: Connection, row: MatchRow, states: list[State]) -> None:
    """Those that led to these states, and all that follows from them."""
    log.put_entries(connection, row, states, first=1)
    summaries.write(connection, summaries.of(row, states[row.position]))


def _readable_start(connection: Connection, row: MatchRow) -> list[Entry]:
    """Undone entries are included, since they can be redone."""
    entries: list[Entry] = []
    found = rows.sound(connection, "entries", "WHERE match_id = ? ORDER BY position", row.id)
    with suppress(codec.Misfit):
        for match_id, position, text in list(found):
            if (match_id, position) != (row.id, len(entries) + 1):
                break
            entries.append(codec.decode_entry(text))
    return entries
