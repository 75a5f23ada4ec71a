"""Comparing a record with a stored copy of its match, where players may have been renamed."""

from collections.abc import Sequence

from companion.core.model.entries import Entry
from companion.core.rules import Setup
from companion.core.rules.players import name_key
from companion.core.seating import name_in, names_after, with_name
from companion.errors import Refusal
from companion.files.titles import game_title
from companion.keeper.match import Match
from companion.language import all_of, tr
from companion.notation.write import write
from companion.store.matches import MatchRow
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
