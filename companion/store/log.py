"""One match's entries and checkpoints: folding them into a state, and adding to them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from sqlite3 import Connection

from companion.core.engine import apply, reaches_back
from companion.core.model.entries import Entry
from companion.core.model.standing import Standing
from companion.core.rules import Setup
from companion.core.state import AnyState, State, WholeState
from companion.core.undo import Progress
from companion.errors import Refusal
from companion.store import codec, matches, rows, summaries
from companion.store.matches import MatchRow
from companion.store.rows import Damage


def read_entries(connection: Connection, row: MatchRow, first: int = 1) -> list[Entry]:
    """Those in force, from a position on."""
    clauses = "WHERE match_id = ? AND position BETWEEN ? AND ? ORDER BY position"
    found = list(rows.sound(connection, "entries", clauses, row.id, first, row.position))
    if [each[:2] for each in found] != [(row.id, n) for n in range(first, row.position + 1)]:
        raise Damage(row.id)
    try:
        return [codec.decode_entry(text) for _, _, text in found]
    except codec.Misfit:
        raise Damage(row.id) from None


def read_state(connection: Connection, row: MatchRow) -> State:
    """Fold only the latest hand, unless one of its entries corrects an earlier one."""
    if checkpoint := _checkpoint(connection, row):
        first, state = checkpoint
        entries = read_entries(connection, row, first)
        if not any(map(reaches_back, entries)):
            return _last(folded(state.in_series(row.earlier_wins), entries, row))
    return read_whole_state(connection, row)


def read_whole_state(
    connection: Connection, row: MatchRow, progress: Progress | None = None
) -> WholeState:
    return _last(read_states(connection, row, progress))


def read_states(
    connection: Connection, row: MatchRow, progress: Progress | None = None
) -> Iterator[WholeState]:
    """The state at the start of the match, and after each entry in force."""
    entries = read_entries(connection, row)
    first = State.dealt(row.setup).in_series(row.earlier_wins)
    for done, state in enumerate(folded(first, entries, row)):
        if progress:
            progress(done, row.position)
        yield state


def folded(state: AnyState, entries: Iterable[Entry], row: MatchRow) -> Iterator[AnyState]:
    yield state
    for entry in entries:
        try:
            state = apply(state, entry)
        except Refusal:
            raise Damage(row.id) from None
        yield state


def _last(states: Iterator[AnyState]) -> AnyState:
    return deque(states, maxlen=1)[0]


def _checkpoint(connection: Connection, row: MatchRow) -> tuple[int, State] | None:
    """The latest that is sound. An earlier one, or none, only makes the fold longer."""
    clauses = "WHERE match_id = ? AND position <= ? ORDER BY position DESC"
    for match_id, position, standing, setup in rows.sound(
        connection, "checkpoints", clauses, row.id, row.position
    ):
        if match_id != row.id or position > row.position:
            break
        try:
            now = row.setup if setup is None else codec.decode(setup, Setup)
            return position, State.dealt(now, codec.decode(standing, Standing))
        except codec.Misfit:
            break
    return None


def add_entries(
    connection: Connection, row: MatchRow, states: Sequence[State], progress: Progress | None = None
) -> MatchRow:
    """Append the entries that led from the first of these states to each of the others."""
    if row.length > row.position:
        for table in ("entries", "checkpoints"):
            undone = f"DELETE FROM {table} WHERE match_id = ? AND position > ?"
            connection.execute(undone, (row.id, row.position))
    added = []
    for done, state in enumerate(states[1:], 1):
        assert state.last is not None
        added.append((row.id, row.position + done, codec.encode_entry(state.last.entry)))
        if progress:
            progress(done, len(states) - 1)
    rows.put(connection, "entries", added)
    add_checkpoints(connection, row, states, row.position + 1)
    length = row.position + len(added)
    return save(connection, row._replace(position=length, length=length), states[-1])


def add_checkpoints(
    connection: Connection, row: MatchRow, states: Iterable[State], first: int = 1
) -> None:
    """One for each hand that starts among these states. The second is at position `first`."""
    checkpoints = [
        (
            row.id,
            position,
            codec.encode(dealt.start, Standing),
            None if dealt.setup == row.setup else codec.encode(dealt.setup, Setup),
        )
        for position, (before, after) in enumerate(pairwise(states), first)
        if after.number != before.number and (dealt := before.next_hand())
    ]
    rows.put(connection, "checkpoints", checkpoints)


def save(connection: Connection, row: MatchRow, state: State) -> MatchRow:
    """Record where the match stands, with the summary that `history` and `stats` read."""
    summaries.write(connection, summaries.of(row, state))
    return matches.write_row(connection, row)
