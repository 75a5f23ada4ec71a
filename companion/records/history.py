"""Past matches, for names and games as people type them."""

from collections.abc import Callable
from datetime import date
from functools import cache

from companion.errors import Refusal
from companion.files.titles import game_title
from companion.keeper.table import Table
from companion.language import did_you_mean, sentences, tr
from companion.notation.names import checked_name
from companion.notation.words import Loosely, read_seat
from companion.store.history import (
    OnDamage,
    count_matches,
    history,
    history_data,
    reading_past,
    recent_games,
    recent_names,
    warn,
)
from companion.store.rename import Renaming, rename_player
from companion.store.stats import Stats, added_up
from companion.text import quoted

__all__ = [
    "count_matches",
    "history",
    "history_data",
    "known_name",
    "recent_names",
    "rename",
    "renaming",
    "stats",
]


def stats(
    table: Table,
    player: str | None = None,
    game: str | None = None,
    on_damage: OnDamage = warn,
    *,
    since: date | None = None,
    until: date | None = None,
) -> Stats:
    """Every player's record; or one player's, in one game, or from one day to another."""
    first, last = str(since or date.min)[:10], str(until or date.max)[:10]
    is_wanted = _is_called(game or "")
    with reading_past(table, on_damage) as past:
        chosen = iter(past)
        if since or until:
            chosen = (each for each in chosen if first <= each.started[:10] <= last)
        found = added_up(each for each in chosen if game is None or is_wanted(each.game))
    if game is not None and not found.players and not any(map(is_wanted, recent_games(table))):
        reason = tr("No match of {game} has been played.", game=quoted(game))
        hint = did_you_mean(game, recent_games(table))
        raise Refusal(
            "no-match", reason, sentences(hint, tr("`domino history` lists the matches."))
        )
    if player is None:
        return found
    # Somebody who did not play on those days is still known.
    known = recent_names(table) if since or until else [each.name for each in found.players]
    return found.of_player(known_name(player, known))


def _is_called(typed: str) -> Callable[[str], bool]:
    """Tells whether that is a game's name or its title."""
    return cache(lambda game: typed.lower() in (game, game_title(game).lower()))


def rename(table: Table, old: str, new: str) -> int:
    """Rename a player in every match, and return how many those are."""
    return renaming(table, old, new, save=True).matches


def renaming(table: Table, old: str, new: str, save: bool = False) -> Renaming:
    """What a rename would do. It refuses whatever `rename` would."""
    new = checked_name(new)
    return rename_player(table, known_name(old, recent_names(table)), new, save)


def known_name(typed: str, names: list[str]) -> str:
    try:
        return names[read_seat(typed, Loosely(names))]
    except Refusal as refusal:
        way_on = tr("`domino stats` lists the players.")
        raise Refusal(refusal.code, refusal.reason, way_on) from None
