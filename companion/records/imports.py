"""Storing a record: as a new match, or into the copy of it that is here already."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from companion.core.edits.seats import name_in, names_after, with_name
from companion.core.engine import apply
from companion.core.model.entries import Entry
from companion.core.rules import Setup
from companion.core.rules.choices import Choice
from companion.core.rules.players import name_key
from companion.core.state import WholeState
from companion.core.undo import Progress
from companion.errors import Refusal
from companion.files.titles import game_title
from companion.keeper.match import Match
from companion.keeper.table import Table
from companion.language import all_of, tr
from companion.notation.record_lines import write
from companion.records.text import Record
from companion.store import deletion, log, matches, series
from companion.store.matches import MatchRow
from companion.store.rows import Damage
from companion.text import quoted


def further_entries(row: MatchRow, stored: Sequence[Entry], record: Match) -> list[Entry]:
    """What the record has after the stored entries, under this home's names for its players."""
    _check_same_rules(row, record.setup)
    ours, theirs = row.setup.names, record.setup.names
    # This home's name for each of the record's players, by key.
    known: dict[str, str] = {}
    if not _paired_off(known, ours, theirs):
        difference = tr(
            "Its players are {theirs}, and here they are {ours}.",
            theirs=all_of(theirs),
            ours=all_of(ours),
        )
        raise records_differ(row, difference)
    entries = record.entries
    for number, (own, other) in enumerate(zip(stored, entries, strict=False), 1):
        after = names_after(ours, own), names_after(theirs, other)
        if (name := name_in(own)) and name_in(other):
            agree = own == with_name(other, name) and _paired_off(known, *after)
        else:
            agree = own == other
        if not agree:
            difference = tr(
                "Its entry {number} is {theirs}, and here it is {ours}.",
                number=number,
                theirs=quoted(write(other, theirs)),
                ours=quoted(write(own, ours)),
            )
            raise records_differ(row, difference)
        ours, theirs = after
    return [_as_here(entry, known) for entry in entries[len(stored) :]]


def records_differ(row: MatchRow, difference: str) -> Refusal:
    reason = tr("The record differs from match {id}. {how}", id=row.id, how=difference)
    way_on = tr(
        "To keep both, import it without --update. To keep just the record, `domino delete {id}` "
        "first.",
        id=row.id,
    )
    return Refusal("records-differ", reason, way_on)


def _check_same_rules(row: MatchRow, theirs: Setup) -> None:
    ours = row.setup
    if ours.game != theirs.game:
        difference = tr(
            "Its game is {theirs}, and here it is {ours}.",
            theirs=game_title(theirs.game),
            ours=game_title(ours.game),
        )
        raise records_differ(row, difference)
    for key, value in ours.rules._asdict().items():
        if value != getattr(theirs.rules, key):
            raise records_differ(row, tr("It starts with another `{setting}`.", setting=key))


def _paired_off(known: dict[str, str], ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Note who is who, seat by seat. A name that has moved to another seat is no rename."""
    if len(ours) != len(theirs):
        return False
    own_keys, other_keys = list(map(name_key, ours)), list(map(name_key, theirs))
    for name, own, other in zip(ours, own_keys, other_keys, strict=True):
        moved = own != other and other in own_keys
        if moved or name_key(known.get(other, name)) != own:
            return False
        known[other] = name
    return True


def _as_here(entry: Entry, known: dict[str, str]) -> Entry:
    if (theirs := name_in(entry)) is None:
        return entry
    name = known.get(name_key(theirs), theirs)
    return entry if name_key(name) == name_key(theirs) else with_name(entry, name)


class Arrived(Choice):
    ADDED = "added"
    # An exact copy was here, and is now current; or was deleted, and is back.
    RESUMED = "resumed"
    RESTORED = "restored"
    # These two are for an update.
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Import(NamedTuple):
    """What became of a record, or would. `id` is None for a match that has yet to be added."""

    how: Arrived
    id: int | None
    state: WholeState
    # An added match is another copy of this one, so the two count twice in players' records.
    copy_of: int | None = None


class _Plan(NamedTuple):
    how: Arrived
    row: MatchRow | None
    # From the last state that is stored, to the last of all.
    states: list[WholeState]
    copy_of: int | None = None


def foresee(table: Table, record: Record, update: bool) -> Import:
    """What `take_in` would do, or refuse."""
    with table.database.reading() as connection:
        how, row, states, copy_of = _plan(connection, record, update)
    return Import(how, row.id if row else None, states[-1], copy_of)


def take_in(table: Table, record: Record, update: bool, progress: Progress | None = None) -> Import:
    """The match becomes the current one, unless an `update` finds nothing to change."""
    with table.database.writing() as connection:
        how, row, states, copy_of = _plan(connection, record, update)
        if row is None:
            row = matches.new_row(connection, states[0].setup, record.started, record.identity)
        elif how != Arrived.UNCHANGED:
            row = deletion.restore(connection, row) if row.deleted else row
            row = series.make_current(connection, row)
        if how in (Arrived.ADDED, Arrived.UPDATED):
            log.add_entries(connection, row, states, progress)
    return Import(how, row.id, states[-1].in_series(row.earlier_wins), copy_of)


def _plan(connection: Connection, record: Record, update: bool) -> _Plan:
    copies = _copies(connection, record)
    if update and copies:
        return _update_of_any(connection, copies, record)
    if twin := _twin(connection, record):
        return _Plan(
            Arrived.RESTORED if twin.deleted else Arrived.RESUMED, twin, [record.match.state]
        )
    copy_of = next((row.id for row in copies if not row.deleted), None)
    return _Plan(Arrived.ADDED, None, list(record.match.states()), copy_of)


def _rows_where(connection: Connection, column: str, value: str | None) -> list[MatchRow]:
    """Any that are deleted come last."""
    found = []
    for match_id in matches.ids_where(connection, column, value) if value else ():
        with suppress(Damage):
            found.append(matches.row_of(connection, match_id))
    return sorted(found, key=lambda row: row.deleted)


def _copies(connection: Connection, record: Record) -> list[MatchRow]:
    """A record from before identities is known by its date, its game and its players."""
    if record.identity:
        return _rows_where(connection, "identity", record.identity)
    setup = record.match.setup
    return [
        row
        for row in _rows_where(connection, "started", record.started)
        if row.setup.game == setup.game
        and list(map(name_key, row.setup.names)) == list(map(name_key, setup.names))
    ]


def _twin(connection: Connection, record: Record) -> MatchRow | None:
    column, value = ("started", record.started) if record.started else ("identity", record.identity)
    entries = record.match.entries
    for row in _rows_where(connection, column, value):
        with suppress(Damage):
            alike = (row.setup, row.position) == (record.match.setup, len(entries))
            if alike and log.read_entries(connection, row) == entries:
                return row
    return None


def _update_of_any(connection: Connection, copies: list[MatchRow], record: Record) -> _Plan:
    """Of several copies, the longest that the record agrees with."""
    matches.check_not_deleted(copies[0])
    refusals = []
    for row in sorted((row for row in copies if not row.deleted), key=lambda row: -row.position):
        try:
            return _update(connection, series.counted(connection, row), record)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _update(connection: Connection, row: MatchRow, record: Record) -> _Plan:
    further = further_entries(row, log.read_entries(connection, row), record.match)
    states = [log.read_whole_state(connection, row)]
    for number, entry in enumerate(further, row.position + 1):
        try:
            states.append(apply(states[-1], entry))
        except Refusal as refusal:
            difference = tr(
                "Its entry {number} is refused here: {why}", number=number, why=refusal.reason
            )
            raise records_differ(row, difference) from None
    return _Plan(Arrived.UPDATED if further else Arrived.UNCHANGED, row, states)
