"""Sheets, past matches, players' records, and moving matches in and out."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli import answers
from companion.cli.completion import complete_game, complete_player
from companion.cli.context import Context
from companion.cli.helping import command
from companion.cli.progress import progress_line
from companion.cli.usage import Number, OneOf
from companion.keeper import history as past
from companion.language import all_of, tr, tr_later, trn
from companion.text import printable
from companion.views.records import history_text, stats_text

if TYPE_CHECKING:
    from companion.keeper.transfer import Exported

LATEST_SHOWN = 20
_match_id = click.argument("match_id", metavar="[ID]", type=Number(1), required=False)


def _read_match(context: Context, match_id: int | None) -> "Exported":
    from companion.keeper.transfer import export_match

    with progress_line(tr("Reading the match")) as progress:
        return export_match(context.table, match_id, progress)


@command(
    tr_later("Show a match hand by hand, with running totals."),
    examples=["sheet", "sheet 12 --html > match.html"],
)
@_match_id
@click.option("--html", is_flag=True, help=tr_later("One self-contained page, to print or send."))
@click.pass_obj
def sheet(context: Context, match_id: int | None, html: bool) -> None:
    from companion.views.sheet import sheet_data, sheet_text
    from companion.views.sheet_page import sheet_page

    match = _read_match(context, match_id)
    if html:
        context.write_file(sheet_page(match.state, match.started), "html")
    elif context.json:
        context.answer(sheet_data(match.state), "")
    else:
        context.answer({}, sheet_text(match.state))


@command(
    tr_later("List past matches, the latest first. With --json, all of them."),
    examples=["history", "history --all"],
)
@click.option("--all", "everything", is_flag=True, help=tr_later("Not just the latest 20."))
@click.pass_obj
def history(context: Context, everything: bool) -> None:
    damaged: list[int] = []
    limit = None if everything or context.json else LATEST_SHOWN
    matches = past.history(context.table, limit, damaged.append)
    if context.json:
        _answer_without(context, damaged, {"matches": [match._asdict() for match in matches]}, "")
    else:
        total = past.count_matches(context.table) - len(damaged)
        text = history_text(matches, total) if matches or not damaged else ""
        _answer_without(context, damaged, {}, text)


def _answer_without(context: Context, damaged: list[int], data: dict[str, Any], text: str) -> None:
    """Answer, and name any matches that had to be left out."""
    if damaged:
        data["damaged"] = sorted(damaged)
        note = trn(
            "Match {ids} is damaged, and is left out.",
            "Matches {ids} are damaged, and are left out.",
            len(damaged),
            ids=all_of(data["damaged"]),
        )
        text = f"{text}\n{note}".lstrip("\n")
    context.answer(data, text)


@command(tr_later("Take up a match from `history` again."), examples=["resume 12"])
@click.argument("match_id", metavar="ID", type=Number(1))
@click.pass_obj
def resume(context: Context, match_id: int) -> None:
    context.check_settings()
    context.expect_to_save()
    answers.show(context, context.table.resume(match_id), tr("Resumed match {id}.", id=match_id))


@command(
    tr_later("Show players' records, by game and head to head."),
    examples=["stats", "stats North --game pip-race"],
)
@click.argument("player", required=False, shell_complete=complete_player)
@click.option(
    "--game", metavar="GAME", shell_complete=complete_game, help=tr_later("Count this game alone.")
)
@click.pass_obj
def stats(context: Context, player: str | None, game: str | None) -> None:
    damaged: list[int] = []
    found = past.stats(context.table, player, game, damaged.append)
    data = {key: [each._asdict() for each in rows] for key, rows in found._asdict().items()}
    silent = context.json or (damaged and not found.players)
    _answer_without(context, damaged, data, "" if silent else stats_text(found))


@command(
    tr_later("Rename a player in every match. No score changes."), examples=["rename P1 North"]
)
@click.argument("old", shell_complete=complete_player)
@click.argument("new")
@click.pass_obj
def rename(context: Context, old: str, new: str) -> None:
    matches = past.rename(context.table, old, new)
    context.expect_to_save()
    context.answer(
        {"matches": matches}, trn("Renamed in {n} match.", "Renamed in {n} matches.", matches)
    )


@command(
    tr_later("Write a match to standard output."),
    examples=["export > match.txt", "export 12 --format csv > match.csv"],
)
@_match_id
@click.option(
    "--format",
    "form",
    type=OneOf(["record", "csv", "json"], case_sensitive=False),
    default="record",
    help=tr_later("The default, a record, is the one that `import` reads."),
)
@click.pass_obj
def export(context: Context, match_id: int | None, form: str) -> None:
    from companion.views.data import rules_data, state_data
    from companion.views.sheet import sheet_csv, sheet_data

    match = _read_match(context, match_id)
    state = match.state
    if form != "json":
        context.write_file(sheet_csv(state) if form == "csv" else match.record, form)
        return
    data = {
        "started": match.started,
        "players": state.names,
        "settings": rules_data(state.rules),
        "entries": match.lines,
        **sheet_data(state),
        "state": state_data(state),
    }
    context.answer(data, json.dumps(data, indent=2))


@command(
    tr_later("Read a record, whole or not at all, as the current match."),
    examples=["import match.txt --dry-run", "import match.txt"],
    name="import",
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option("--dry-run", is_flag=True, help=tr_later("Check the record, and store nothing."))
@click.pass_obj
def import_(context: Context, file: str, dry_run: bool) -> None:
    from companion.cli.run_command import input_name, record_text
    from companion.keeper.records import read_record
    from companion.keeper.transfer import import_record

    context.check_settings()
    with progress_line(tr("Reading the record")) as progress:
        text = record_text(file)
        record = read_record(text, input_name(file), context.home, progress)
    if dry_run:
        headline = tr("The record is sound. Nothing was stored.")
    else:
        context.expect_to_save()
        with progress_line(tr("Saving the match")) as progress:
            added = import_record(context.table, record, progress)
        headline = (
            tr("Imported.") if added else tr("This match was here already, and is now current.")
        )
    answers.show(context, record.match.state, headline, asked=dry_run)


@command(
    tr_later("Save every match, setting and file of your own as one zip."),
    tr_later("It is safe while the device runs. To restore it, unzip it into an empty home."),
    examples=["backup", "backup /media/stick/dominoes.zip"],
)
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@click.pass_obj
def backup(context: Context, file: Path | None) -> None:
    from companion.keeper.backup import back_up

    name = time.strftime("domino-backup-%Y-%m-%d-%H%M%S.zip")
    target = file / name if file and file.is_dir() else file or Path(name)
    with progress_line(tr("Backing up")) as progress:
        names = back_up(context.table, target, progress)
    context.expect_to_save()
    shown = printable(str(target))
    text = trn("Saved {n} file in {zip}", "Saved {n} files in {zip}", len(names), zip=shown)
    context.answer({"file": str(target), "files": names}, text)
