"""Past matches: the list of them, players' records, and renaming a player."""

import json
from typing import NamedTuple

from companion.core.rules.players import bad_name, name_key
from companion.errors import Refusal
from companion.keeper.table import Table
from companion.notation.names import checked_name
from companion.notation.words import read_seat
from companion.phrases import nearest
from companion.store import log
from companion.text import quoted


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


class PlayerRecord(NamedTuple):
    """One player in one game, or in all where `game` is None. `matches` are finished ones."""

    name: str
    game: str | None
    matches: int
    matches_won: int
    hands: int
    hands_won: int
    blocks_won: int
    pips_left: int


class HeadToHead(NamedTuple):
    """Finished matches between two players on different sides, and how many each won alone."""

    name: str
    opponent: str
    matches: int
    won: int
    lost: int


class Stats(NamedTuple):
    players: list[PlayerRecord]
    by_game: list[PlayerRecord]
    head_to_head: list[HeadToHead]


def history(table: Table, limit: int | None = None) -> list[PastMatch]:
    """The latest matches first."""
    with table.database.reading() as connection:
        current = log.current_id(connection)
        rows = connection.execute(
            "SELECT id, started, game, hand, over, '[' || names || ',' || scores || ',' || winners"
            " || ']' FROM matches ORDER BY id DESC LIMIT ?",
            (-1 if limit is None else limit,),
        ).fetchall()
    try:
        # One call for all the rows: a call for each would take most of the time.
        lists = json.loads(f"[{','.join(row[-1] for row in rows)}]")
        return [
            PastMatch(
                *(number, started, game, names, scores, hand, bool(over)),
                winners=[names[seat] for seat in winners],
                current=number == current,
            )
            for (number, started, game, hand, over, _), (names, scores, winners) in zip(
                rows, lists, strict=True
            )
        ]
    except (ValueError, TypeError, IndexError):
        raise table.database.damaged("a match's summary cannot be read") from None


def count_matches(table: Table) -> int:
    with table.database.reading() as connection:
        return int(connection.execute("SELECT count(*) FROM matches").fetchone()[0])


def recent_games(table: Table) -> list[str]:
    """Each game that has been played, the latest first."""
    with table.database.reading() as connection:
        query = "SELECT game FROM matches GROUP BY game ORDER BY max(id) DESC"
        return [game for (game,) in connection.execute(query)]


def recent_names(table: Table) -> list[str]:
    """Each player, those of the latest match first."""
    with table.database.reading() as connection:
        query = "SELECT name, max(match_id) AS last FROM seats GROUP BY player ORDER BY -last, seat"
        return [name for name, _ in connection.execute(query)]


def stats(table: Table, player: str | None = None, game: str | None = None) -> Stats:
    """Every player's record; or one player's, or those in one game."""
    if game is not None and game.lower() not in (played := recent_games(table)):
        way_on = f"{nearest(game, played)}`domino history` lists the matches."
        raise Refusal("no-match", f"No match of {quoted(game)} has been played.", way_on)
    only = {"game": game and game.lower()}
    with table.database.reading() as connection:
        rows = connection.execute(
            "SELECT max(match_id), player, name, game, count(won), total(won), total(hands),"
            " total(hands_won), total(blocks_won), total(pips_left) FROM seats"
            " WHERE :game IS NULL OR game = :game GROUP BY player, game",
            only,
        ).fetchall()
        pairs = connection.execute(
            "SELECT a.player, b.player, count(*), total(a.won > b.won), total(a.won < b.won)"
            " FROM seats a JOIN seats b ON b.match_id = a.match_id AND b.seat > a.seat"
            " WHERE a.won IS NOT NULL AND a.side != b.side AND (:game IS NULL OR a.game = :game)"
            " GROUP BY a.player, b.player",
            only,
        ).fetchall()
    # A player is shown as their latest match spells them.
    names = {key: name for _, key, name, *_ in sorted(rows)}
    by_game = [PlayerRecord(names[key], game, *map(int, sums)) for _, key, _, game, *sums in rows]
    found = Stats(_overall(by_game), by_game, _head_to_head(pairs, names))
    if player is None:
        return found
    name = _known_name(player, list(names.values()))
    return Stats(
        [each for each in found.players if each.name == name],
        [each for each in found.by_game if each.name == name],
        [each for each in found.head_to_head if each.name == name],
    )


def _overall(by_game: list[PlayerRecord]) -> list[PlayerRecord]:
    totals: dict[str, list[int]] = {}
    for record in by_game:
        sums = totals.setdefault(record.name, [0] * len(record[2:]))
        sums[:] = map(sum, zip(sums, record[2:], strict=True))
    overall = [PlayerRecord(name, None, *sums) for name, sums in totals.items()]
    return sorted(overall, key=lambda each: (-each.matches_won, -each.hands_won, each.name))


def _head_to_head(
    pairs: list[tuple[str, str, int, float, float]], names: dict[str, str]
) -> list[HeadToHead]:
    totals: dict[tuple[str, str], tuple[int, int, int]] = {}
    for one, other, matches, won, lost in pairs:
        for key, wins, losses in (((one, other), won, lost), ((other, one), lost, won)):
            before = totals.get(key, (0, 0, 0))
            totals[key] = (before[0] + matches, before[1] + int(wins), before[2] + int(losses))
    return [HeadToHead(names[a], names[b], *sums) for (a, b), sums in sorted(totals.items())]


def _known_name(typed: str, names: list[str]) -> str:
    try:
        return names[read_seat(typed, names)]
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.reason, "`domino stats` lists the players.") from None


def rename(table: Table, old: str, new: str) -> int:
    """Rename a player in every match, and return how many those are. Entries hold no names."""
    new = checked_name(new)
    old_key, new_key = name_key(_known_name(old, recent_names(table))), name_key(new)
    with table.database.writing() as connection:
        seats = connection.execute(
            "SELECT match_id, seat FROM seats WHERE player = ?", (old_key,)
        ).fetchall()
        for match_id, seat in seats:
            names = list(log.read_row(connection, match_id).setup.names)
            if new_key != old_key and new_key in map(name_key, names):
                raise bad_name(new, f"belongs to another player in match {match_id}")
            names[seat] = new
            connection.execute(
                "UPDATE matches SET names = ?, revision = revision + 1 WHERE id = ?",
                (json.dumps(names), match_id),
            )
        connection.execute(
            "UPDATE seats SET player = ?, name = ? WHERE player = ?", (new_key, new, old_key)
        )
    return len(seats)
