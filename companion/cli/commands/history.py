"""Past matches: their sheets, the list of them, and taking one up or out."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli import answers
from companion.cli.context import Context
from companion.cli.help_text import command
from companion.cli.progress import progress_line
from companion.cli.usage import Number
from companion.language import all_of, sentences, tr, tr_later, trn
from companion.records import history as past
from companion.views.history import history_text
from companion.views.layout import wrapped

if TYPE_CHECKING:
    from companion.records.export import Exported

LATEST_SHOWN = 20
optional_id = click.argument("match_id", metavar="[ID]", type=Number(1), required=False)
_required_id = click.argument("match_id", metavar="ID", type=Number(1))


def read_match(context: Context, match_id: int | None) -> "Exported":
    from companion.records.export import export_match

    with progress_line(tr("Reading the match")) as progress:
        return export_match(context.table, match_id, progress)


@command(
    tr_later("Show a match hand by hand, with running totals."),
    examples=["sheet", "sheet 12 --html > match.html"],
)
@optional_id
@click.option("--html", is_flag=True, help=tr_later("One self-contained page, to print or send."))
@click.pass_obj
def sheet(context: Context, match_id: int | None, html: bool) -> None:
    from companion.views.sheet import sheet_data, sheet_text
    from companion.views.sheet_page import sheet_page

    match = read_match(context, match_id)
    if html:
        context.write_file(sheet_page(match.state, match.started), "html")
    elif context.json:
        context.answer(sheet_data(match.state), "")
    else:
        context.answer({}, sheet_text(match.state))


@command(
    tr_later("List past matches, the latest first. With --json, all of them."),
    examples=["history", "history --all", "history --deleted"],
)
@click.option("--all", "everything", is_flag=True, help=tr_later("Not just the latest 20."))
@click.option("--deleted", is_flag=True, help=tr_later("Those that have been deleted."))
@click.pass_obj
def history(context: Context, everything: bool, deleted: bool) -> None:
    damaged: list[int] = []
    if context.json:
        data = past.history_data(context.table, None, damaged.append, deleted)
        answer_without(context, damaged, {"matches": data}, "")
        return
    limit = None if everything else LATEST_SHOWN
    matches = past.history(context.table, limit, damaged.append, deleted)
    total = past.count_matches(context.table, deleted) - len(damaged)
    text = history_text(matches, total, deleted) if matches or not damaged else ""
    answer_without(context, damaged, {}, text)


def answer_without(context: Context, damaged: list[int], data: dict[str, Any], text: str) -> None:
    """Answer, and name any matches that had to be left out."""
    if damaged:
        data["damaged"] = sorted(damaged)
        text = f"{text}\n{_left_out(damaged)}".lstrip("\n")
    context.answer(data, text)


def report_left_out(context: Context, damaged: list[int]) -> None:
    """For when standard output is a file."""
    if damaged:
        context.warn(_left_out(damaged))


def _left_out(damaged: list[int]) -> str:
    return trn(
        "Match {ids} is damaged, and is left out.",
        "Matches {ids} are damaged, and are left out.",
        len(damaged),
        ids=all_of(sorted(damaged)),
    )


@command(tr_later("Take up a match from `history` again."), examples=["resume 12"])
@_required_id
@click.pass_obj
def resume(context: Context, match_id: int) -> None:
    context.check_settings()
    context.expect_to_save()
    answers.show(context, context.table.resume(match_id), tr("Resumed match {id}.", id=match_id))


@command(
    tr_later("Take a match out of `history` and `stats`."),
    tr_later("Nothing is erased: `restore` brings it back."),
    examples=["delete 12"],
)
@_required_id
@click.pass_obj
def delete(context: Context, match_id: int) -> None:
    context.table.delete(match_id)
    context.expect_to_save()
    news = tr("Deleted match {id}. `domino restore {id}` brings it back.", id=match_id)
    _answer_with_current(context, {"deleted": match_id}, news)


class _IdOrBackup(Number):
    """A whole number is a match, even if a file has that name."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # The prompt has no shell to expand ~.
        path = os.path.expanduser(value)  # noqa: PTH111 (Path's raises for an unknown user)
        is_file = path.lower().endswith(".zip") or (os.path.lexists(path) and not path.isdecimal())
        return Path(path) if is_file else super().convert(value, param, ctx)

    def _wanted(self) -> str:
        return tr("Give a match's ID, or the name of a backup's zip.")


@command(
    tr_later("Bring back a deleted match, or put a backup into an empty home."),
    tr_later("`history --deleted` lists the IDs. A home that has matches refuses a backup."),
    examples=["restore 12", "restore dominoes.zip"],
)
@click.argument("wanted", metavar="ID|FILE.zip", type=_IdOrBackup(1))
@click.pass_obj
def restore(context: Context, wanted: int | Path) -> None:
    if isinstance(wanted, Path):
        _restore_backup(context, wanted)
        return
    context.table.restore(wanted)
    context.expect_to_save()
    _answer_with_current(context, {"restored": wanted}, tr("Restored match {id}.", id=wanted))


def _restore_backup(context: Context, file: Path) -> None:
    from companion.records.restore import restore_backup
    from companion.views.history import restoration_text

    with progress_line(tr("Restoring")) as progress:
        done = restore_backup(context.table, file, progress)
    context.expect_to_save()
    version = context.table.version()
    data = {"file": str(file), **done._asdict(), "current": (version and version[0]) or None}
    context.answer(data, restoration_text(done))


def _answer_with_current(context: Context, data: dict[str, int], news: str) -> None:
    version = context.table.version()
    if version is None:
        news = sentences(news, tr("No match is current now: `new` starts one."))
    context.answer({**data, "current": version and version[0]}, "\n".join(wrapped([news])))
