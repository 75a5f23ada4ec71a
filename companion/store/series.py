"""An evening's rematches, and how many of them each side has won.

A match's row keeps the wins from before it, so that an entry reads no other match. They are sure
to be right only for the current match, and are counted again whenever an earlier one may have
changed: when another becomes current, and after a deletion, a restoring or a rename.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from sqlite3 import Connection

from companion.core.rules import Setup
from companion.core.rules.players import name_key
from companion.store import log, matches
from companion.store.matches import Home, MatchRow
from companion.store.rows import Damage

LONGEST_GAP = timedelta(hours=12)


def read_row(connection: Connection, match_id: int | None) -> MatchRow:
    """Any match's row, with the right wins."""
    row = matches.read_row(connection, match_id)
    return row if row.id == matches.read_home(connection).current else counted(connection, row)


def make_current(connection: Connection, row: MatchRow) -> MatchRow:
    home = matches.read_home(connection)
    if home.current == row.id:
        return row
    matches.write_home(connection, Home(row.id, home.last_id))
    return matches.write_row(connection, counted(connection, row))


def count_again(connection: Connection) -> None:
    """For the current match, after a change to others."""
    with suppress(Damage):
        if current := matches.read_home(connection).current:
            row = matches.row_of(connection, current)
            if (fresh := counted(connection, row)) != row:
                matches.write_row(connection, fresh)


def counted(connection: Connection, row: MatchRow, trusting: int | None = None) -> MatchRow:
    """With its `earlier_wins`. It counts on from those of the match that it is `trusting`."""
    wins = [0] * len(row.setup.sides)
    # For each side of the match that has been reached, the side of `row` that it has become.
    became = {side: side for side in row.setup.sides}
    later = row
    # A damaged match is as far back as anything can be known.
    with suppress(Damage):
        while earlier := _followed(connection, later):
            state = log.read_state(connection, earlier)
            then, now = _sides(state.setup), _sides(later.setup)
            if then.keys() != now.keys():
                break
            became = {then[team]: became[side] for team, side in now.items() if side in became}
            won = state.series if earlier.id == trusting else None
            for side, own in became.items():
                wins[own] += won[side] if won else state.winning_sides == [side]
            later = earlier
            if earlier.id == trusting:
                break
    return row._replace(earlier_wins=None if later is row else tuple(wins))


def _followed(connection: Connection, row: MatchRow) -> MatchRow | None:
    """The match before this one, if that was of the same game on the same evening."""
    earlier = row
    while earlier.follows:
        earlier = matches.row_of(connection, earlier.follows)
        if not earlier.deleted:
            alike = earlier.setup.game == row.setup.game and _is_one_evening(earlier, row)
            return earlier if alike else None
    return None


def _is_one_evening(earlier: MatchRow, later: MatchRow) -> bool:
    try:
        # A record's date may name a time zone, and the table's own never does.
        first, second = (datetime.fromisoformat(row.started[:19]) for row in (earlier, later))
    except ValueError:
        return False
    return abs(second - first) <= LONGEST_GAP


def _sides(setup: Setup) -> dict[frozenset[str], int]:
    """Each side that is seated, by who is on it."""
    return {
        frozenset(map(name_key, setup.names_of(setup.members(side)))): side
        for side in setup.sides_seated
    }
