"""Each match's own row, and the home's row, which says which match is current."""

import os
import time
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.core.rules import Setup
from companion.errors import Refusal
from companion.language import tr
from companion.store import codec, rows
from companion.store.rows import Damage

# A match's ID, and a number that grows whenever the match changes or becomes the current one.
Version = tuple[int, int]
# Stands for a part of a version that damage hides. No ID or revision is 0.
UNKNOWN = 0
# What a keyer has seen who saw that there was no match.
NO_MATCH: Version = (-1, -1)
_WINS: Any = tuple[int, ...] | None


class Home(NamedTuple):
    current: int | None
    last_id: int
    dropped: int | None = None


class MatchRow(NamedTuple):
    """`setup` is the one that the match started with. `schema.py` describes the rest."""

    id: int
    identity: str
    started: str
    setup: Setup
    follows: int | None = None
    earlier_wins: tuple[int, ...] | None = None
    deleted: bool = False
    position: int = 0
    length: int = 0
    revision: int = 0

    @property
    def version(self) -> Version:
        return self.id, self.revision


def read_home(connection: Connection) -> Home:
    """If its row is damaged, the current match is `UNKNOWN` until one is started or resumed."""
    for _, *fields in rows.sound(connection, "home"):
        return Home(*fields)
    ids = [row[0] for table in ("matches", "summaries") for row in rows.sound(connection, table)]
    if not ids:
        raise Damage
    return Home(UNKNOWN, max(ids))


def write_home(connection: Connection, home: Home) -> None:
    rows.put(connection, "home", [(1, *home)])


def current_version(connection: Connection) -> Version | None:
    """A damaged match has a version too, so that a front end can go on to start another."""
    current = read_home(connection).current
    if current is None:
        return None
    row = _stored(connection, current)
    return current, row[-1] if row else UNKNOWN


def read_row(connection: Connection, match_id: int | None = None) -> MatchRow:
    """The match with this ID, or else the current one."""
    home = read_home(connection)
    if match_id is None:
        if home.current == UNKNOWN:
            raise Damage(UNKNOWN)
        if home.current is None:
            raise _none_current() if home.last_id else no_match_yet()
        match_id = home.current
    if not 1 <= match_id <= home.last_id:
        reason = tr("There is no match {id}.", id=match_id)
        raise Refusal("no-match", reason, tr("`domino history` lists them."))
    return row_of(connection, match_id)


def no_match_yet() -> Refusal:
    way_on = tr("Start one, as in `domino new pip-race North East South`.")
    return Refusal("no-match", tr("There is no match yet."), way_on)


def _none_current() -> Refusal:
    way_on = tr(
        "Start one, as in `domino new pip-race North East South`, or take one up with "
        "`domino resume ID`."
    )
    return Refusal("no-match", tr("The current match was deleted."), way_on)


def check_not_deleted(row: MatchRow) -> None:
    if row.deleted:
        reason = tr("Match {id} has been deleted.", id=row.id)
        raise Refusal("no-match", reason, tr("`domino restore {id}` brings it back.", id=row.id))


def row_of(connection: Connection, match_id: int) -> MatchRow:
    """A match that is known to have been stored."""
    stored = _stored(connection, match_id)
    if stored is None:
        raise Damage(match_id)
    row = MatchRow(*stored)
    try:
        setup, wins = codec.decode(stored[3], Setup), codec.decode(stored[5], _WINS)
        return row._replace(setup=setup, earlier_wins=wins, deleted=bool(row.deleted))
    except codec.Misfit:
        raise Damage(match_id) from None


def _stored(connection: Connection, match_id: int) -> rows.Row | None:
    found = rows.sound(connection, "matches", "WHERE id = ?", match_id)
    # A damaged page can lead a search to another row.
    return next((row for row in list(found) if row[0] == match_id), None)


def write_row(connection: Connection, row: MatchRow) -> MatchRow:
    """Store the row as its next revision."""
    row = row._replace(revision=row.revision + 1)
    stored = row._asdict() | {
        "setup": codec.encode(row.setup, Setup),
        "earlier_wins": codec.encode(row.earlier_wins, _WINS),
        "deleted": int(row.deleted),
    }
    rows.put(connection, "matches", [tuple(stored.values())])
    return row


def new_row(
    connection: Connection, setup: Setup, started: str | None = None, identity: str | None = None
) -> MatchRow:
    """Take the next ID and make it current. The row is the caller's to write."""
    match_id = read_home(connection).last_id + 1
    write_home(connection, Home(match_id, match_id))
    if not identity or not _freed(connection, identity):
        identity = _fresh_identity()
    return MatchRow(match_id, identity, started or time.strftime("%Y-%m-%d %H:%M:%S"), setup)


def _fresh_identity() -> str:
    return os.urandom(16).hex()


def _freed(connection: Connection, identity: str) -> bool:
    """No two matches share one. A deleted match gives its own up to the record that replaces it."""
    for match_id in ids_where(connection, "identity", identity):
        holder = row_of(connection, match_id)
        if not holder.deleted:
            return False
        write_row(connection, holder._replace(identity=_fresh_identity()))
    return True


def ids_where(connection: Connection, column: str, value: str) -> list[int]:
    return [row[0] for row in rows.sound(connection, "matches", f"WHERE {column} = ?", value)]
