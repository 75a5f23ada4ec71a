"""Past matches, players' records and a restored backup, as text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from companion.files.titles import game_title
from companion.language import all_of, tr, trc, trn
from companion.records.restore import Restoration
from companion.store.database import FILE_NAME
from companion.store.history import PastMatch
from companion.store.stats import Partnership, PlayerRecord, Stats
from companion.store.summaries import Tally
from companion.text import printable
from companion.views.layout import COLUMNS, clipped, columns, padded, width, wrapped

_WIDEST_TITLE = 16


def history_text(matches: list[PastMatch], total: int, deleted: bool = False) -> str:
    if not matches:
        return tr("No match has been deleted.") if deleted else tr("There is no match to list.")
    id_width = len(str(matches[0].id))
    titles = {match.game: clipped(game_title(match.game), _WIDEST_TITLE) for match in matches}
    game_width = max(map(width, titles.values()))
    states = (tr("playing"), tr("won"), tr("tied"))
    state_width = max(map(width, states))
    lines = [
        clipped(
            f"{'>' if match.current else ' '} {match.id:{id_width}}  {match.started[:10]}  "
            f"{padded(titles[match.game], game_width)}  "
            f"{padded(states[match.over + match.tied], state_width)}  "
            + ", ".join(
                f"{('=' if match.tied else '*') * (name in match.winners)}{name} {score}"
                for name, score in zip(match.names, match.scores, strict=True)
            ),
            COLUMNS,
        )
        for match in matches
    ]
    notes = [
        tr("These are deleted. `domino restore ID` brings one back.")
        if deleted
        else tr("> is the current match, * a winner, = a tie. `domino resume ID` takes one up.")
    ]
    if total > len(matches):
        notes.append(
            tr(
                "These are the latest {shown} of {total}; --all lists every one.",
                shown=len(matches),
                total=total,
            )
        )
    return "\n".join([*lines, *wrapped(notes)])


class StatsTable(NamedTuple):
    """The first row has the headings, and the first `names` columns are not numbers."""

    title: str
    names: int
    rows: Sequence[Sequence[object]]


def stats_tables(stats: Stats) -> list[StatsTable]:
    """The standings, and then the other records."""
    against, difference = trc("points against", "Against"), trc("point difference", "Diff.")
    heads = (tr("Matches won"), tr("Tied"), difference, tr("Points for"), against)
    overall: list[tuple[object, ...]] = [(tr("Player"), *heads, tr("Hands won"))]
    overall += [
        (*_standing(each, each.name), _out_of(each.hands_won, each.hands)) for each in stats.players
    ]
    tables = [StatsTable(tr("Overall"), 1, overall), *_by_game(stats.by_game)]
    if stats.partnerships:
        teams = [_standing(each, f"{each.name} & {each.partner}") for each in stats.partnerships]
        tables.append(StatsTable(tr("Partners"), 1, [(tr("Partners"), *heads), *teams]))
    # Each pair is in the list both ways round, unless it is one player's.
    pairs = [p for p in stats.head_to_head if len(stats.players) == 1 or p.name < p.opponent]
    if pairs:
        heads = (tr("Player"), tr("Against"), tr("Matches"), tr("Won"), tr("Lost"))
        tables.append(StatsTable(tr("Head to head"), 2, [heads, *pairs]))
    return tables


def stats_text(stats: Stats, everything: bool) -> str:
    tables = stats_tables(stats if everything else Stats(stats.players, [], []))
    text = "\n\n".join(
        "\n".join(columns(rows, ("<" * names).ljust(len(rows[0]), ">")))
        for _, names, rows in tables
    )
    notes = [
        tr("Ranked by matches won, then by point difference, then by points for."),
        tr("--all adds the records by game, as partners and head to head."),
    ]
    return text if everything else "\n".join([text, *wrapped(notes)])


def stats_data(stats: Stats) -> dict[str, Any]:
    return {key: [each._asdict() for each in rows] for key, rows in stats._asdict().items()}


def stats_csv(stats: Stats) -> str:
    """The standings, a row for each player."""
    from companion.views.spreadsheet import csv_file

    fields = ("name", *Tally._fields, "place")
    rows = ([getattr(each, field) for field in fields] for each in stats.players)
    return csv_file([fields, *rows])


def signed(difference: int) -> str:
    return f"{difference:+}" if difference else "0"


def _standing(record: PlayerRecord | Partnership, name: str) -> tuple[object, ...]:
    return (
        f"{record.place}. {name}",
        _out_of(record.matches_won, record.matches),
        record.matches_tied,
        signed(record.point_difference),
        record.points_for,
        record.points_against,
    )


def _by_game(records: list[PlayerRecord]) -> Iterator[StatsTable]:
    """The standings of each game."""
    difference = trc("point difference", "Diff.")
    heads = (tr("Matches won"), difference, tr("Hands won"), tr("Blocks won"), tr("Pips left"))
    for game, players in groupby(records, lambda each: each.game):
        title = game_title(game or "")
        rows = [
            (
                f"{each.place}. {each.name}",
                _out_of(each.matches_won, each.matches),
                signed(each.point_difference),
                _out_of(each.hands_won, each.hands),
                each.blocks_won,
                each.pips_left,
            )
            for each in players
        ]
        yield StatsTable(title, 1, [(title, *heads), *rows])


def _out_of(won: int, played: int) -> str:
    return tr("{won} of {played}", won=won, played=played)


_MOST_NAMED = 10


def restoration_text(done: Restoration) -> str:
    lines = [trn("Restored {n} match.", "Restored {n} matches.", done.matches)]
    if done.deleted:
        lines.append(
            trn(
                "{n} more is under `history --deleted`.",
                "{n} more are under `history --deleted`.",
                done.deleted,
            )
        )
    if done.damaged:
        lines.append(
            trn(
                "Match {ids} was damaged in the backup, and cannot be read.",
                "Matches {ids} were damaged in the backup, and cannot be read.",
                len(done.damaged),
                ids=all_of(done.damaged),
            )
        )
    if own := [name for name in done.files if name != FILE_NAME]:
        lines.append(tr("Also restored: {files}.", files=_named(own)))
    lines += [
        tr("This home's own {file} is kept as {kept}.", file=printable(name), kept=printable(kept))
        for name, kept in done.set_aside.items()
    ]
    if done.left_out:
        lines.append(tr("Left out, as no part of a backup: {files}.", files=_named(done.left_out)))
    return "\n".join(wrapped(lines))


def _named(files: list[str]) -> str:
    names = [printable(name) for name in files[:_MOST_NAMED]]
    if more := len(files) - len(names):
        names.append(trn("{n} other file", "{n} other files", more))
    return all_of(names)
