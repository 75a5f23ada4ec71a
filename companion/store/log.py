"""One match's rows: reading them into a state, and writing entries to them."""

import json
import time
from collections import deque
from collections.abc import Iterable, Iterator
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple, get_args

from companion.core.engine import apply, reaches_back
from companion.core.model.entries import Entry
from companion.core.model.standing import Standing
from companion.core.rules import Rules, Setup
from companion.core.rules.players import name_key, numbered_names
from companion.core.state import State
from companion.core.undo import Progress
from companion.errors import Refusal
from companion.notation.parse import parse
from companion.notation.write import write

_ENTRY_TYPES = get_args(Entry)


class MatchRow(NamedTuple):
    id: int
    setup: Setup
    started: str
    position: int
    revision: int


def current_id(connection: Connection) -> int | None:
    row = connection.execute("SELECT match_id FROM current").fetchone()
    return row[0] if row else None


def make_current(connection: Connection, match_id: int) -> None:
    connection.execute("INSERT OR REPLACE INTO current VALUES (1, ?)", (match_id,))


def read_row(connection: Connection, match_id: int | None = None) -> MatchRow:
    """The match with this id, or else the current one."""
    wanted = current_id(connection) if match_id is None else match_id
    if wanted is None:
        way_on = "Start one, as in `domino new pip-race North East South`."
        raise Refusal("no-match", "There is no match yet.", way_on)
    row = connection.execute(
        "SELECT game, rules, names, started, position, revision FROM matches WHERE id = ?",
        (min(wanted, 2**63 - 1),),
    ).fetchone()
    if row is None:
        raise Refusal("no-match", f"There is no match {wanted}.", "`domino history` lists them.")
    game, rules, names, started, position, revision = row
    try:
        setup = Setup(game, _decoded_rules(rules), tuple(json.loads(names)))
    except (ValueError, TypeError, KeyError, AttributeError):
        raise DatabaseError(f"the set-up of match {wanted} cannot be read") from None
    return MatchRow(wanted, setup, started, position, revision)


def _decoded(text: str) -> dict[str, Any]:
    fields = json.loads(text)
    return {key: tuple(each) if isinstance(each, list) else each for key, each in fields.items()}


def _decoded_rules(text: str) -> Rules:
    rules = Rules(**_decoded(text))
    return rules._replace(deal={int(players): tiles for players, tiles in rules.deal.items()})


def last_position(connection: Connection, match_id: int) -> int:
    query = "SELECT ifnull(max(position), 0) FROM entries WHERE match_id = ?"
    return int(connection.execute(query, (match_id,)).fetchone()[0])


def read_state(connection: Connection, row: MatchRow) -> State:
    """Fold only the latest hand, unless one of its entries corrects an earlier one."""
    first, standing = connection.execute(
        "SELECT position, standing FROM entries"
        " WHERE match_id = ? AND position <= ? AND standing IS NOT NULL"
        " ORDER BY position DESC LIMIT 1",
        (row.id, row.position),
    ).fetchone() or (1, None)
    entries = list(_entries(connection, row, first))
    if standing is None or any(map(reaches_back, entries)):
        return read_whole_state(connection, row)
    try:
        state = State.dealt(row.setup, Standing(**_decoded(standing)))
    except (ValueError, TypeError, AttributeError):
        return read_whole_state(connection, row)
    return _last(_folded(state, entries, row))


def read_whole_state(
    connection: Connection, row: MatchRow, progress: Progress | None = None
) -> State:
    return _last(read_states(connection, row, progress))


def read_states(
    connection: Connection, row: MatchRow, progress: Progress | None = None
) -> Iterator[State]:
    """The state at the start of the match, and after each entry in force."""
    for done, state in enumerate(
        _folded(State.dealt(row.setup), _entries(connection, row, 1), row)
    ):
        if progress:
            progress(done, row.position)
        yield state


def _last(states: Iterator[State]) -> State:
    return deque(states, maxlen=1)[0]


def _entries(connection: Connection, row: MatchRow, first: int) -> Iterator[Entry]:
    lines = connection.execute(
        "SELECT line FROM entries WHERE match_id = ? AND position BETWEEN ? AND ?"
        " ORDER BY position",
        (row.id, first, row.position),
    ).fetchall()
    if len(lines) != row.position - first + 1:
        raise DatabaseError(f"entries of match {row.id} are missing")
    names = numbered_names(len(row.setup.names))
    for (line,) in lines:
        try:
            entry: Any = parse(str(line), names)
        except Refusal:
            entry = None
        if not isinstance(entry, _ENTRY_TYPES):
            raise DatabaseError(f"an entry of match {row.id} cannot be read")
        yield entry


def _folded(state: State, entries: Iterable[Entry], row: MatchRow) -> Iterator[State]:
    yield state
    for entry in entries:
        try:
            state = apply(state, entry)
        except Refusal as refusal:
            raise DatabaseError(f"match {row.id} breaks its rules: {refusal.reason}") from None
        yield state


def add_match(connection: Connection, setup: Setup, started: str | None = None) -> MatchRow:
    rules = setup.rules._replace(deal=dict(setup.rules.deal))._asdict()
    started = started or time.strftime("%Y-%m-%d %H:%M:%S")
    cursor = connection.execute(
        "INSERT INTO matches (game, rules, names, started) VALUES (?, ?, ?, ?)",
        (setup.game, json.dumps(rules, separators=(",", ":")), json.dumps(setup.names), started),
    )
    row = MatchRow(cursor.lastrowid or 0, setup, started, 0, 0)
    make_current(connection, row.id)
    return row


def add_entries(
    connection: Connection, row: MatchRow, states: Iterable[State], progress: Progress | None = None
) -> MatchRow:
    """Append the entries that led from the first of these states to each of the others."""
    connection.execute(
        "DELETE FROM entries WHERE match_id = ? AND position > ?", (row.id, row.position)
    )
    names = numbered_names(len(row.setup.names))
    state, *later = states
    rows = []
    for position, following in enumerate(later, row.position + 1):
        assert following.last is not None
        new_hand = following.number != state.number
        standing = json.dumps(following.start._asdict()) if new_hand else None
        rows.append((row.id, position, write(following.last.entry, names), standing))
        state = following
        if progress:
            progress(len(rows), len(later))
    connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)
    return save_position(connection, row._replace(position=row.position + len(rows)), state)


def save_position(connection: Connection, row: MatchRow, state: State) -> MatchRow:
    """Record where the match stands, with the summary that `history` and `stats` read."""
    setup, after = state.setup, state.scored.after
    winners = [seat for seat in setup.seats if setup.side_of(seat) in state.winning_sides]
    connection.execute(
        "UPDATE matches SET position = ?, revision = revision + 1, hand = ?, over = ?,"
        " scores = ?, winners = ? WHERE id = ?",
        (
            row.position,
            state.number,
            state.is_over,
            json.dumps(list(state.scores.values())),
            json.dumps(winners),
            row.id,
        ),
    )
    connection.executemany(
        "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(row.id, seat, setup.side_of(seat), name_key(name), name, setup.game),
                seat in winners if state.is_over else None,
                after.number - 1 if setup.rules.chain else 0,
                *(after.hands_won[seat], after.blocks_won[seat], after.pips_left[seat]),
            )
            for seat, name in enumerate(setup.names)
        ],
    )
    return row._replace(revision=row.revision + 1)
