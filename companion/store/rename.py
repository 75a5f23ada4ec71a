"""Renaming a player in every match."""

from collections import defaultdict
from contextlib import suppress
from itertools import accumulate, chain
from sqlite3 import Connection
from typing import NamedTuple

from companion.core.edits.seats import name_in, names_after, with_name
from companion.core.model.entries import AsBefore, Entry, Join, Substitute
from companion.core.rules.players import name_key
from companion.errors import Refusal
from companion.language import tr
from companion.store import codec, matches, rows, series, summaries
from companion.store.history import Past, ignore
from companion.store.rows import Damage
from companion.store.store import Store
from companion.store.summaries import Summary
from companion.text import quoted

# The entries of one match that hold a name, by position. The others know players by their seats.
Naming = dict[int, Entry]


class Renaming(NamedTuple):
    old: str
    new: str
    # How many matches of the history change, and how many the new name has as another player's.
    matches: int
    matches_of_new: int


def rename_player(store: Store, old: str, new: str, save: bool) -> Renaming:
    """`new` is a legal name. Deleted matches change too, unless both players are in one."""
    old_key, new_key = name_key(old), name_key(new)
    changed = of_new = 0
    with store.database.writing() if save else store.database.reading() as connection:
        namings = _namings(connection)
        for summary in reversed(list(Past(connection, ignore).with_deleted())):
            naming = namings.get(summary.match_id, {})
            tables = _tables(connection, summary, naming)
            everyone = set(chain(*tables))
            of_new += new_key != old_key and new_key in everyone and not summary.deleted
            if old_key not in everyone:
                continue
            if new_key != old_key and any({old_key, new_key} <= table for table in tables):
                if summary.deleted:
                    continue
                raise _clash(new, summary.match_id)
            changed += not summary.deleted
            if save:
                summaries.write(connection, summary.renamed(old, new))
                with suppress(Damage):
                    _rename_in(connection, summary.match_id, naming, old_key, new)
        if save:
            series.count_again(connection)
    return Renaming(old, new, changed, of_new)


def _namings(connection: Connection) -> dict[int, Naming]:
    """Undone entries are included, since they can be redone."""
    found: dict[int, Naming] = defaultdict(dict)
    starts = (f'["{codec.TAGS[kind]}",%' for kind in (Substitute, Join, AsBefore))
    clauses = "WHERE entry LIKE ? OR entry LIKE ? OR entry LIKE ? ORDER BY match_id, position"
    for match_id, position, text in rows.sound(connection, "entries", clauses, *starts):
        with suppress(codec.Misfit):
            if name_in(entry := codec.decode_entry(text)):
                found[match_id][position] = entry
    return found


def _tables(connection: Connection, summary: Summary, naming: Naming) -> list[set[str]]:
    """The keys of the names in a match, at each moment of it."""
    if naming:
        with suppress(Damage):
            first = matches.row_of(connection, summary.match_id).setup.names
            moments = accumulate(naming.values(), names_after, initial=first)
            return [set(map(name_key, names)) for names in moments]
    return [set(map(name_key, summary.names()))]


def _clash(new: str, match_id: int) -> Refusal:
    reason = tr(
        "The name {name} belongs to another player in match {id}.", name=quoted(new), id=match_id
    )
    return Refusal("bad-name", reason, tr("Choose another."))


def _rename_in(connection: Connection, match_id: int, naming: Naming, key: str, new: str) -> None:
    row = matches.row_of(connection, match_id)
    names = tuple(new if name_key(name) == key else name for name in row.setup.names)
    matches.write_row(connection, row._replace(setup=row.setup._replace(names=names)))
    entries = [
        (match_id, position, codec.encode_entry(with_name(entry, new)))
        for position, entry in naming.items()
        if name_key(name_in(entry) or "") == key
    ]
    rows.put(connection, "entries", entries)
    stale = "DELETE FROM checkpoints WHERE match_id = ? AND setup IS NOT NULL"
    connection.execute(stale, (match_id,))
