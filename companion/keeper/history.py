"""Past matches, for names and games as people type them."""

from companion.errors import Refusal
from companion.keeper.table import Table
from companion.language import did_you_mean, sentences, tr
from companion.notation.names import checked_name
from companion.notation.words import read_seat
from companion.store.history import (
    OnDamage,
    count_matches,
    history,
    reading_past,
    recent_games,
    recent_names,
    rename_player,
    warn,
)
from companion.store.stats import Stats, added_up
from companion.text import quoted

__all__ = ["count_matches", "history", "known_name", "recent_names", "rename", "stats"]


def stats(
    table: Table, player: str | None = None, game: str | None = None, on_damage: OnDamage = warn
) -> Stats:
    """Every player's record; or one player's, or those in one game."""
    with reading_past(table, on_damage) as past:
        found = added_up(each for each in past if game is None or each.game == game.lower())
    if game is not None and not found.players:
        reason = tr("No match of {game} has been played.", game=quoted(game))
        hint = did_you_mean(game, recent_games(table))
        raise Refusal(
            "no-match", reason, sentences(hint, tr("`domino history` lists the matches."))
        )
    if player is None:
        return found
    return found.of_player(known_name(player, [each.name for each in found.players]))


def rename(table: Table, old: str, new: str) -> int:
    """Rename a player in every match, and return how many those are."""
    new = checked_name(new)
    return rename_player(table, known_name(old, recent_names(table)), new)


def known_name(typed: str, names: list[str]) -> str:
    try:
        return names[read_seat(typed, names)]
    except Refusal as refusal:
        way_on = tr("`domino stats` lists the players.")
        raise Refusal(refusal.code, refusal.reason, way_on) from None
