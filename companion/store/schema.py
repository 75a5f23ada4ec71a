"""The tables of the current format. Every row ends in a checksum of the rest: see `rows.py`."""

from sqlite3 import Connection

from companion.store import matches

APPLICATION_ID = int.from_bytes(b"Domi")
FORMAT = 3

_TABLES = (
    # One row. IDs run from 1 to `last_id`, so none is used twice and a lost match leaves a gap.
    # `dropped` is the match that was deleted while current, until another is current.
    """home (
        only_row INTEGER PRIMARY KEY, current INTEGER, last_id INTEGER, dropped INTEGER,
        checksum INTEGER
    )""",
    # `position` of the `length` entries are in force, and the rest can be redone. `follows` is
    # the match that was current when this one was started at the table. For `earlier_wins`, see
    # `series.py`.
    """matches (
        id INTEGER PRIMARY KEY, identity TEXT, started TEXT, setup TEXT, follows INTEGER,
        earlier_wins TEXT, deleted INTEGER, position INTEGER, length INTEGER, revision INTEGER,
        checksum INTEGER
    )""",
    """entries (
        match_id INTEGER, position INTEGER, entry TEXT, checksum INTEGER,
        PRIMARY KEY (match_id, position)
    ) WITHOUT ROWID""",
)
# These follow from the entries.
_DERIVED = (
    # What a hand starts from, at the position of its first entry, with the set-up if that is no
    # longer the match's first.
    """checkpoints (
        match_id INTEGER, position INTEGER, standing TEXT, setup TEXT, checksum INTEGER,
        PRIMARY KEY (match_id, position)
    ) WITHOUT ROWID""",
    # What the hand in play starts from, after the entry there has corrected an earlier one.
    """rescores (
        match_id INTEGER, position INTEGER, standing TEXT, checksum INTEGER,
        PRIMARY KEY (match_id, position)
    ) WITHOUT ROWID""",
    """summaries (
        match_id INTEGER PRIMARY KEY, deleted INTEGER, started TEXT, game TEXT, outcome TEXT,
        seats TEXT, checksum INTEGER
    )""",
)


def create(connection: Connection) -> None:
    for table in _TABLES:
        connection.execute(f"CREATE TABLE {table}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    derive_afresh(connection)
    matches.write_home(connection, matches.Home(None, 0))


def derive_afresh(connection: Connection) -> None:
    """Give the derived tables this format's shape, and no rows."""
    for table in _DERIVED:
        connection.execute(f"DROP TABLE IF EXISTS {table.split()[0]}")
        connection.execute(f"CREATE TABLE {table}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
