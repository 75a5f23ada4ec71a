"""One match's entries and checkpoints: folding them into a state, and adding to them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from sqlite3 import Connection
from zlib import crc32

from companion.core.engine import apply, needs_the_past
from companion.core.model.entries import AsBefore, Entry
from companion.core.model.standing import Standing
from companion.core.rules import Setup
from companion.core.state import AnyState, Event, State, WholeState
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
    """Fold only the latest hand, unless it has a correction whose outcome is not stored."""
    if not (checkpoint := _checkpoint(connection, row)):
        return read_whole_state(connection, row)
    first, state = checkpoint[0], checkpoint[1].in_series(row.earlier_wins)
    for position, entry in enumerate(read_entries(connection, row, first), first):
        if not needs_the_past(state, entry):
            state = _after(state, entry, row)
        elif corrected := _rescored(connection, row, position, state, entry):
            state = corrected
        else:
            return read_whole_state(connection, row)
    return state


def _rescored(
    connection: Connection, row: MatchRow, position: int, state: State, entry: Entry
) -> State | None:
    from companion.core.edits.past_hands import restarted

    clauses = "WHERE match_id = ? AND position = ?"
    for *place, standing in list(rows.sound(connection, "rescores", clauses, row.id, position)):
        with suppress(codec.Misfit):
            if place == [row.id, position] and not isinstance(entry, AsBefore):
                after = restarted(state, codec.decode(standing, Standing), notes=())
                return replace(after, last=Event(entry, state.hand.turn))
    return None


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
        state = _after(state, entry, row)
        yield state


def _after(state: AnyState, entry: Entry, row: MatchRow) -> AnyState:
    try:
        return apply(state, entry)
    except Refusal:
        raise Damage(row.id) from None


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
        for table in ("entries", "checkpoints", "rescores"):
            undone = f"DELETE FROM {table} WHERE match_id = ? AND position > ?"
            connection.execute(undone, (row.id, row.position))
    put_entries(connection, row, states, row.position + 1, progress)
    length = row.position + len(states) - 1
    return save(connection, row._replace(position=length, length=length), states[-1])


def put_entries(
    connection: Connection,
    row: MatchRow,
    states: Sequence[State],
    first: int,
    progress: Progress | None = None,
) -> None:
    """With what spares a fold the earlier ones. The second state is at position `first`."""
    entries, checkpoints, rescores = [], [], []
    for position, (before, after) in enumerate(pairwise(states), first):
        assert after.last is not None
        entries.append((row.id, position, codec.encode_entry(after.last.stored)))
        if after.number != before.number:
            dealt = before.next_hand()
            setup = None if dealt.setup == row.setup else codec.encode(dealt.setup, Setup)
            checkpoints.append((row.id, position, codec.encode(dealt.start, Standing), setup))
        # Notes are not stored, so a correction that has any is worked out again.
        if needs_the_past(after, after.last.entry) and not after.hand.notes:
            rescores.append((row.id, position, codec.encode(after.start, Standing)))
        if progress:
            progress(len(entries), len(states) - 1)
    rows.put(connection, "entries", entries)
    rows.put(connection, "checkpoints", checkpoints)
    rows.put(connection, "rescores", rescores)


def save(connection: Connection, row: MatchRow, state: State) -> MatchRow:
    """Record where the match stands, with the summary that `history` and `stats` read."""
    summaries.write(connection, summaries.of(row, state))
    # A step that goes by the entry, so a restored backup does not reach an old version by others.
    step = crc32(ascii((row.position, state.last)).encode()) >> 8
    return matches.write_row(connection, row._replace(revision=row.revision + step))
