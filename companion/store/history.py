"""Past matches, the latest first."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.core.rules.players import name_key
from companion.errors import Refusal
from companion.language import tr
from companion.store import log, matches, rows, summaries
from companion.store.matches import MatchRow
from companion.store.rows import Damage
from companion.store.store import Store
from companion.store.summaries import Summary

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
    # The winners are of more than one side.
    tied: bool = False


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


def ignore(match_id: int) -> None:
    """For lists that hold no scores."""


@contextmanager
def reading_past(store: Store, on_damage: OnDamage = ignore) -> Iterator[Past]:
    with store.database.reading() as connection:
        past = Past(connection, on_damage)
        yield past
    if past.rebuilt:
        # Keeping them only saves time, so a home that cannot be written is no matter.
        with suppress(Refusal), store.database.writing() as connection:
            for row, summary in past.rebuilt:
                if matches.row_of(connection, row.id) == row:
                    summaries.write(connection, summary)


def history(
    table: Store, limit: int | None = None, on_damage: OnDamage = warn, deleted: bool = False
) -> list[PastMatch]:
    """The latest matches first; or else those that have been `deleted`."""
    return [PastMatch(**fields) for fields in history_data(table, limit, on_damage, deleted)]


def history_data(
    table: Store, limit: int | None = None, on_damage: OnDamage = warn, deleted: bool = False
) -> list[dict[str, Any]]:
    """The same as plain data, which is much quicker to make for thousands of matches."""
    with reading_past(table, on_damage) as past:
        wanted = (each for each in past.with_deleted() if each.deleted == deleted)
        return [
            _listed(each, past.home.current)
            for each in islice(wanted, None if limit is None or limit < 0 else limit)
        ]


def _listed(summary: Summary, current: int | None) -> dict[str, Any]:
    names, scores, hand, over, winners, tied = summary.outcome()
    return {
        "id": summary.match_id,
        "started": summary.started,
        "game": summary.game,
        "names": names,
        "scores": scores,
        "hand": hand,
        "over": over,
        "winners": winners,
        "current": summary.match_id == current,
        "tied": tied,
    }


def count_matches(table: Store, deleted: bool = False) -> int:
    with table.database.reading() as connection:
        gone = len(list(rows.sound(connection, "summaries", "WHERE deleted")))
        return gone if deleted else matches.read_home(connection).last_id - gone


def recent_games(table: Store) -> list[str]:
    """Each game that has been played, the latest first."""
    with reading_past(table) as past:
        return list(dict.fromkeys(summary.game for summary in past))


def recent_names(table: Store) -> list[str]:
    """Each player, those of the latest match first, as their latest match spells them."""
    with reading_past(table) as past:
        spellings = dict.fromkeys(name for summary in past for name in summary.names())
    names: dict[str, str] = {}
    for name in spellings:
        names.setdefault(name_key(name), name)
    return list(names.values())
