"""Past matches and players' records as text."""

from companion.language import tr
from companion.store.history import PastMatch
from companion.store.stats import PlayerRecord, Stats
from companion.views.layout import COLUMNS, clipped, columns


def history_text(matches: list[PastMatch], total: int) -> str:
    if not matches:
        return tr("No match has been played yet.")
    id_width = len(str(matches[0].id))
    game_width = min(max(len(match.game) for match in matches), 16)
    states = (tr("playing"), tr("won"))
    state_width = max(map(len, states))
    lines = [
        clipped(
            f"{'>' if match.current else ' '} {match.id:{id_width}}  {match.started[:10]}  "
            f"{match.game[:game_width]:{game_width}}  {states[match.over]:{state_width}}  "
            + ", ".join(
                f"{'*' * (name in match.winners)}{name} {score}"
                for name, score in zip(match.names, match.scores, strict=True)
            ),
            COLUMNS,
        )
        for match in matches
    ]
    lines.append(tr("> is the current match, * a winner. `domino resume ID` takes one up."))
    if total > len(matches):
        lines.append(
            tr(
                "These are the latest {shown} of {total}; --all lists every one.",
                shown=len(matches),
                total=total,
            )
        )
    return "\n".join(lines)


def stats_text(stats: Stats) -> str:
    if not stats.players:
        return tr("No match has been played yet.")
    heads = (tr("Matches won"), tr("Hands won"), tr("Blocks won"), tr("Pips left"))
    overall = [(tr("Player"), *heads), *((each.name, *_figures(each)) for each in stats.players)]
    by_game = [(tr("Player"), tr("Game"), *heads)]
    by_game += [(each.name, each.game or "", *_figures(each)) for each in stats.by_game]
    tables = [columns(overall, "<>>>>"), columns(by_game, "<<>>>>")]
    # Each pair is in the list both ways round, unless it is one player's.
    pairs = [p for p in stats.head_to_head if len(stats.players) == 1 or p.name < p.opponent]
    if pairs:
        tables.append(
            columns(
                [(tr("Player"), tr("Against"), tr("Matches"), tr("Won"), tr("Lost")), *pairs],
                "<<>>>",
            )
        )
    return "\n\n".join("\n".join(table) for table in tables)


def _figures(record: PlayerRecord) -> tuple[str, str, str, str]:
    return (
        tr("{won} of {played}", won=record.matches_won, played=record.matches),
        tr("{won} of {played}", won=record.hands_won, played=record.hands),
        str(record.blocks_won),
        str(record.pips_left),
    )
