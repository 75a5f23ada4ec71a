"""Players' records, and their names."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import click

from companion.cli.commands.history import answer_without, report_left_out
from companion.cli.completion import complete_game, complete_player
from companion.cli.confirm import can_ask, confirm, yes_option
from companion.cli.context import Context
from companion.cli.help_text import command
from companion.cli.usage import OneOf
from companion.language import sentences, tr, tr_later, trn
from companion.records import history as past
from companion.text import quoted
from companion.views.history import stats_csv, stats_data, stats_text

_DAYS_AGO = {"today": 0, "yesterday": 1}


class Day(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic in later clicks
    """The year comes first, since 3/4 is in March for some and in April for others."""

    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        typed = str(value).strip().lower()
        if typed in _DAYS_AGO:
            return date.today() - timedelta(days=_DAYS_AGO[typed])
        if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed):
            with suppress(ValueError):
                return date(*map(int, parts.groups()))
        if re.fullmatch(r"\d\d?[-/.]\d\d?([-/.]\d{2,4})?", typed):
            wrong = tr("{date} could have the day or the month first.", date=quoted(value))
        else:
            wrong = tr("{date} is not a day.", date=quoted(value))
        wanted = tr("Give the year, the month and the day, as in 2025-03-31.")
        raise click.UsageError(sentences(wrong, wanted), ctx)


@command(
    tr_later("Show the standings, or one player's records."),
    examples=[
        "stats",
        "stats --all",
        "stats North --game pip-race",
        "stats --since 2025-09-01 --format csv",
    ],
)
@click.argument("player", required=False, shell_complete=complete_player)
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help=tr_later("Add the records by game, as partners and head to head."),
)
@click.option(
    "--game", metavar="GAME", shell_complete=complete_game, help=tr_later("Count this game alone.")
)
@click.option("--since", type=Day(), help=tr_later("Count matches started on this day or later."))
@click.option("--until", type=Day(), help=tr_later("Count matches started on this day or earlier."))
@click.option(
    "--format",
    "form",
    type=OneOf(["text", "csv"], case_sensitive=False),
    default="text",
    help=tr_later("CSV has a row for each player."),
)
@click.pass_obj
def stats(
    context: Context,
    player: str | None,
    everything: bool,
    game: str | None,
    since: date | None,
    until: date | None,
    form: str,
) -> None:
    if since and until and since > until:
        reason = tr("--since {since} is later than --until {until}.", since=since, until=until)
        raise click.UsageError(reason, click.get_current_context())
    damaged: list[int] = []
    found = past.stats(context.table, player, game, damaged.append, since=since, until=until)
    if context.json:
        data = {"csv": stats_csv(found)} if form == "csv" else stats_data(found)
        answer_without(context, damaged, data, "")
    elif form == "csv":
        context.write_file(stats_csv(found), form)
        report_left_out(context, damaged)
    elif found.players or damaged:
        text = stats_text(found, everything or player is not None) if found.players else ""
        answer_without(context, damaged, {}, text)
    elif since or until:
        context.answer({}, tr("There is no match to count on those days."))
    else:
        context.answer({}, tr("There is no match to count."))


@command(
    tr_later("Rename a player in every match. No score changes."),
    examples=["rename P1 North"],
)
@click.argument("old", shell_complete=complete_player)
@click.argument("new")
@yes_option
@click.pass_obj
def rename(context: Context, old: str, new: str, yes: bool) -> None:
    if not yes and can_ask(context):
        _ask_before_joining(context, old, new)
    matches = past.rename(context.table, old, new)
    context.expect_to_save()
    context.answer(
        {"matches": matches}, trn("Renamed in {n} match.", "Renamed in {n} matches.", matches)
    )


def _ask_before_joining(context: Context, typed_old: str, typed_new: str) -> None:
    old, new, matches, of_new = past.renaming(context.table, typed_old, typed_new)
    if of_new:
        warning = sentences(
            trn("{new} has {n} match already.", "{new} has {n} matches already.", of_new, new=new),
            trn(
                "This renames {old} in {n} match, and joins the two records for good.",
                "This renames {old} in {n} matches, and joins the two records for good.",
                matches,
                old=old,
            ),
        )
        confirm(warning, tr("Another name would keep them apart."))
