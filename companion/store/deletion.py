"""Deleting a match only marks it, so that it can be restored whole."""

from sqlite3 import Connection

from companion.errors import Refusal
from companion.language import tr
from companion.store import log, matches, series, summaries
from companion.store.matches import Home, MatchRow


def delete(connection: Connection, row: MatchRow) -> None:
    matches.check_not_deleted(row)
    _mark(connection, row, deleted=True)
    home = matches.read_home(connection)
    if home.current == row.id:
        matches.write_home(connection, Home(None, home.last_id, dropped=row.id))
    series.count_again(connection)


def restore(connection: Connection, row: MatchRow) -> MatchRow:
    if not row.deleted:
        reason = tr("Match {id} is not deleted.", id=row.id)
        raise Refusal("no-match", reason, tr("`domino history --deleted` lists those that are."))
    row = _mark(connection, row, deleted=False)
    if matches.read_home(connection).dropped == row.id:
        return series.make_current(connection, row)
    series.count_again(connection)
    return row


def take_back(connection: Connection, row: MatchRow) -> bool:
    """Delete a match in which nothing was ever keyed, for the finished one that it followed."""
    if row.length or not row.follows:
        return False
    earlier = matches.row_of(connection, row.follows)
    if earlier.deleted or not log.read_state(connection, earlier).is_over:
        return False
    _mark(connection, row, deleted=True)
    series.make_current(connection, earlier)
    return True


def _mark(connection: Connection, row: MatchRow, deleted: bool) -> MatchRow:
    """It reads no entries, so a match whose entries are damaged can be deleted too."""
    if summary := summaries.stored(connection, row.id):
        summaries.write(connection, summary._replace(deleted=int(deleted)))
    return matches.write_row(connection, row._replace(deleted=deleted))
