"""Past matches, the latest first, and renaming a player in them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from sqlite3 import Connection
from typing import NamedTuple

from companion.core.rules.players import name_key
from companion.errors import Refusal
from companion.language import tr
from companion.store import log, matches, rows, summaries
from companion.store.matches import MatchRow
from companion.store.rows import Damage
from companion.store.store import Store
from companion.store.summaries import Summary
from companion.text import quoted

# Told the ID of each match that is left out because it is damaged.
OnDamage = Callable[[int], object]


class PastMatch(NamedTuple):
    id: int
    started: str
    game: str
    names: list[str]
    scores: list[int]
    hand: int
    over: bool
    winners: list[str]
    current: bool


class Past:
    """Every match's summary. One that is damaged or lost is made again from the entries."""

    def __init__(self, connection: Connection, on_damage: OnDamage) -> None:
        self._connection, self._on_damage = connection, on_damage
        self.home = matches.read_home(connection)
        self.rebuilt: list[tuple[MatchRow, Summary]] = []

    def __iter__(self) -> Iterator[Summary]:
        return (summary for summary in self.with_deleted() if not summary.deleted)

    def with_deleted(self) -> Iterator[Summary]:
        wanted = self.home.last_id
        stored = rows.sound(self._connection, "summaries", "ORDER BY match_id DESC")
        # A last row of ID 0 shows up a gap at the end.
        for row in chain(stored, [(0,)]):
            while wanted > row[0]:
                yield from self._rebuild(wanted)
                wanted -= 1
            if wanted == row[0] != 0:
                yield Summary._make(row)
                wanted -= 1

    def _rebuild(self, match_id: int) -> Iterator[Summary]:
        try:
            row = matches.row_of(self._connection, match_id)
            summary = summaries.of(row, log.read_state(self._connection, row))
        except Damage:
            self._on_damage(match_id)
        else:
            self.rebuilt.append((row, summary))
            yield summary


def warn(match_id: int) -> None:
    warnings.warn(tr("Match {id} is damaged, and is left out.", id=match_id), stacklevel=1)


def _ignore(match_id: int) -> None:
    """For lists that hold no scores."""


@contextmanager
def reading_past(store: Store, on_damage: OnDamage = _ignore) -> Iterator[Past]:
    with store.database.reading() as connection:
        past = Past(connection, on_damage)
        yield past
    if past.rebuilt:
        # Keeping them only saves time, so a home that cannot be written is no matter.
        with suppress(Refusal), store.database.writing() as connection:
            for row, summary in past.rebuilt:
                if matches.row_of(connection, row.id) == row:
                    summaries.write(connection, summary)


def history(table: Store, limit: int | None = None, on_damage: OnDamage = warn) -> list[PastMatch]:
    """The latest matches first."""
    with reading_past(table, on_damage) as past:
        current = past.home.current
        return [
            PastMatch._make(
                (each.match_id, each.started, each.game, *each.outcome(), each.match_id == current)
            )
            for each in islice(past, None if limit is None or limit < 0 else limit)
        ]


def count_matches(table: Store) -> int:
    with table.database.reading() as connection:
        deleted = list(rows.sound(connection, "summaries", "WHERE deleted"))
        return matches.read_home(connection).last_id - len(deleted)


def recent_games(table: Store) -> list[str]:
    """Each game that has been played, the latest first."""
    with reading_past(table) as past:
        return list(dict.fromkeys(summary.game for summary in past))


def recent_names(table: Store) -> list[str]:
    """Each player, those of the latest match first, as their latest match spells them."""
    with reading_past(table) as past:
        spellings = dict.fromkeys(name for summary in past for name, _, _ in summary.seats())
    names: dict[str, str] = {}
    for name in spellings:
        names.setdefault(name_key(name), name)
    return list(names.values())


def rename_player(store: Store, old: str, new: str) -> int:
    """Rename a player in every match, and return how many those are. `new` is a legal name."""
    old_key, new_key, renamed = name_key(old), name_key(new), 0
    with store.database.writing() as connection:
        for summary in reversed(list(Past(connection, _ignore).with_deleted())):
            names = {name_key(name): name for name, _, _ in summary.seats()}
            if old_key not in names:
                continue
            if new_key != old_key and new_key in names:
                reason = tr(
                    "The name {name} belongs to another player in match {id}.",
                    name=quoted(new),
                    id=summary.match_id,
                )
                raise Refusal("bad-name", reason, tr("Choose another."))
            summaries.write(connection, summary.renamed(names[old_key], new))
            with suppress(Damage):
                _rename_in(connection, summary.match_id, names[old_key], new)
            renamed += 1
    return renamed


def _rename_in(connection: Connection, match_id: int, old: str, new: str) -> None:
    """Entries know players by their seats, so only set-ups hold names."""
    row = matches.row_of(connection, match_id)
    names = tuple(new if name == old else name for name in row.setup.names)
    matches.write_row(connection, row._replace(setup=row.setup._replace(names=names)))
    stale = "DELETE FROM checkpoints WHERE match_id = ? AND setup IS NOT NULL"
    connection.execute(stale, (match_id,))
