"""Matches on their way in and out, as records."""

from itertools import chain, groupby
from typing import NamedTuple

from companion.core.model.entries import Entry
from companion.core.rules import Setup
from companion.core.state import WholeState
from companion.core.undo import Progress
from companion.keeper.records import Record, write_record, written_hands
from companion.keeper.table import Table
from companion.store import log, matches
from companion.tuples import released_with


@released_with(4)
class Exported(NamedTuple):
    id: int
    started: str
    state: WholeState
    # The entries in force, hand by hand.
    hands: list[list[Entry]]
    identity: str | None = None
    # The set-up that the match started with, if its entries have changed it.
    first_setup: Setup | None = None

    @property
    def record(self) -> str:
        setup = self.first_setup or self.state.setup
        return write_record(setup, self.hands, self.started, self.identity)

    @property
    def lines(self) -> list[str]:
        return list(chain(*written_hands(self.first_setup or self.state.setup, self.hands)))


def export_match(
    table: Table,
    match_id: int | None = None,
    progress: Progress | None = None,
    *,
    id: int | None = None,
) -> Exported:
    """The match with this ID, given under either name, or else the current one."""
    if None not in (match_id, id) and match_id != id:
        raise TypeError("export_match() takes id or match_id, not both")
    numbered = []
    with table.database.reading() as connection:
        row = matches.read_row(connection, match_id if id is None else id)
        for state in log.read_states(connection, row, progress):
            numbered += [(state.number, state.last.entry)] if state.last else []
    hands = [[entry for _, entry in hand] for _, hand in groupby(numbered, lambda pair: pair[0])]
    first_setup = None if row.setup == state.setup else row.setup
    return Exported(row.id, row.started, state, hands, row.identity, first_setup)


def import_record(table: Table, record: Record, progress: Progress | None = None) -> bool:
    """Make a record the current match. False if the home had it already, so it was not added."""
    return table.add(list(record.match.states()), record.started, record.identity, progress)
