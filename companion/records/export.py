"""Matches on their way in and out, as records."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from companion.core.model.entries import Entry
from companion.core.rules import Setup
from companion.core.state import WholeState
from companion.core.undo import Progress
from companion.keeper.table import Table
from companion.records.imports import Arrived, take_in
from companion.records.text import Record, write_record, written_hands
from companion.store import log, matches, rows, series
from companion.store.history import OnDamage, reading_past, warn
from companion.store.rows import Damage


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


def export_match(table: Table, id: int | None = None, progress: Progress | None = None) -> Exported:
    """The match with this ID, or else the current one."""
    numbered = []
    with table.database.reading() as connection:
        row = series.read_row(connection, id)
        for state in log.read_states(connection, row, progress):
            numbered += [(state.number, state.last.stored)] if state.last else []
    hands = [[entry for _, entry in hand] for _, hand in groupby(numbered, lambda pair: pair[0])]
    first_setup = None if row.setup == state.setup else row.setup
    return Exported(row.id, row.started, state, hands, row.identity, first_setup)


def every_match(
    table: Table, on_damage: OnDamage = warn, progress: Progress | None = None
) -> Iterator[tuple[int, str, WholeState]]:
    """Each one's ID, date and state, the oldest first. Others can write between them."""
    with reading_past(table, on_damage) as past:
        ids = [summary.match_id for summary in past]
    for done, match_id in enumerate(reversed(ids), 1):
        with table.database.reading() as connection:
            try:
                row = matches.row_of(connection, match_id)._replace(earlier_wins=None)
                state = log.read_whole_state(connection, row)
            except Damage:
                on_damage(match_id)
                continue
        yield row.id, row.started, state
        if progress:
            progress(done, len(ids))


def holds_only_ascii(table: Table) -> bool:
    """Of all the names and reasons in the home, which can be asked before any match is read."""
    with table.database.reading() as connection:
        return not any(
            # They are stored as JSON, where any other character is escaped.
            list(rows.readable(connection, f"SELECT 1 FROM {where} LIMIT 1", "\\u"))
            for where in ("matches WHERE instr(setup, ?)", "entries WHERE instr(entry, ?)")
        )


def import_record(
    table: Table, record: Record, progress: Progress | None = None, *, update: bool = False
) -> bool:
    """Store a record, as `import` does. False if no match was added for it."""
    return take_in(table, record, update, progress).how == Arrived.ADDED
