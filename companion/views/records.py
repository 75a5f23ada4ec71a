"""Past matches and players' records as text."""

from companion.store.history import PastMatch
from companion.store.stats import PlayerRecord, Stats
from companion.views.layout import COLUMNS, clipped, columns


def history_text(matches: list[PastMatch], total: int) -> str:
    if not matches:
        return "No match has been played yet."
    id_width = len(str(matches[0].id))
    game_width = min(max(len(match.game) for match in matches), 16)
    lines = [
        clipped(
            f"{'>' if match.current else ' '} {match.id:{id_width}}  {match.started[:10]}  "
            f"{match.game[:game_width]:{game_width}}  {'won    ' if match.over else 'playing'}  "
            + ", ".join(
                f"{'*' * (name in match.winners)}{name} {score}"
                for name, score in zip(match.names, match.scores, strict=True)
            ),
            COLUMNS,
        )
        for match in matches
    ]
    lines.append("> is the current match, * a winner. `domino resume ID` takes one up.")
    if total > len(matches):
        lines.append(f"These are the latest {len(matches)} of {total}; --all lists every one.")
    return "\n".join(lines)


def stats_text(stats: Stats) -> str:
    if not stats.players:
        return "No match has been played yet."
    heads = ("Matches won", "Hands won", "Blocks won", "Pips left")
    overall = [("Player", *heads), *((each.name, *_figures(each)) for each in stats.players)]
    by_game = [("Player", "Game", *heads)]
    by_game += [(each.name, each.game or "", *_figures(each)) for each in stats.by_game]
    tables = [columns(overall, "<>>>>"), columns(by_game, "<<>>>>")]
    # Each pair is in the list both ways round, unless it is one player's.
    pairs = [p for p in stats.head_to_head if len(stats.players) == 1 or p.name < p.opponent]
    if pairs:
        tables.append(columns([("Player", "Against", "Matches", "Won", "Lost"), *pairs], "<<>>>"))
    return "\n\n".join("\n".join(table) for table in tables)


def _figures(record: PlayerRecord) -> tuple[str, str, str, str]:
    return (
        f"{record.matches_won} of {record.matches}",
        f"{record.hands_won} of {record.hands}",
        str(record.blocks_won),
        str(record.pips_left),
    )
