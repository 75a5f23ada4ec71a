"""`boards`, `doctor` and `service`: wiring a board, checking it, and starting at power-on."""

import click

from companion.cli.context import Context
from companion.cli.help_text import command
from companion.cli.usage import Number
from companion.errors import Refusal
from companion.files.preferences import Preferences, save_preferences
from companion.language import tr, tr_later, trn
from companion.text import quoted

board_option = click.option(
    "--board", metavar="NAME", help=tr_later("A board from `domino boards`, or a .toml file.")
)
keys_option = click.option(
    "--keys", metavar="NAME", help=tr_later("Take the keys of this other board.")
)


def usual_board(preferences: Preferences, keys: str | None) -> tuple[str, str | None]:
    """The board and keys to use without `--board`. The saved keys go with the saved board alone."""
    from hardware.boards import DEFAULT_BOARD

    return preferences.board or DEFAULT_BOARD, keys or preferences.keys or None


def _chosen_board(context: Context, name: str | None, keys: str | None) -> tuple[str, str | None]:
    return (name, keys) if name else usual_board(context.preferences, keys)


def _save_board(context: Context, name: str, keys: str | None) -> None:
    from hardware.boards.loader import from_anywhere

    context.check_settings()
    chosen = {"board": from_anywhere(name), "keys": from_anywhere(keys or "")}
    for value in chosen.values():
        if not value.isprintable():
            reason = tr("The settings cannot hold the path {path}.", path=quoted(value))
            raise Refusal("not-saved", reason, tr("Move the file to a folder with a plainer name."))
    save_preferences(context.home, chosen)
    context.expect_to_save()


@command(
    tr_later("List the boards, or show how one is wired."),
    examples=["boards keypad", "boards panel --labels > labels.svg"],
)
@click.argument("name", required=False)
@keys_option
@click.option("--labels", is_flag=True, help=tr_later("Print the panel's label sheet, as SVG."))
@click.option(
    "--pitch",
    type=Number(10.0, 22.0),
    metavar="MM",
    help=tr_later("For --labels: from the middle of one key to the next (default 16)."),
)
@click.option("--save", is_flag=True, help=tr_later("Use this board and keys when none is named."))
@click.pass_obj
def boards(
    context: Context,
    name: str | None,
    keys: str | None,
    labels: bool,
    pitch: float | None,
    save: bool,
) -> None:
    from hardware.boards import load_board, pinout
    from hardware.boards.label_sheet import USUAL_PITCH, label_sheet

    if pitch is not None and not labels:
        raise click.UsageError(tr("--pitch is a number of millimetres, and goes with --labels."))
    if save and (labels or not name):
        raise click.UsageError(tr("--save needs a board's name, and does not go with --labels."))
    if labels:
        sheet = label_sheet(load_board(name or "panel", context.home, keys), pitch or USUAL_PITCH)
        context.answer({"svg": sheet}, sheet)
    elif name or keys:
        name, keys = _chosen_board(context, name, keys)
        board = load_board(name, context.home, keys)
        if save:
            _save_board(context, name, keys)
        context.answer({"board": pinout.board_facts(board)}, pinout.wiring_text(board))
    else:
        described = pinout.descriptions(context.home)
        rows = [{"name": each, "description": words} for each, words in described.items()]
        context.answer({"boards": rows}, pinout.listing_text(described))


@command(
    tr_later("Check a board's installation, and say how to mend it."),
    examples=["doctor --board pioled --keys numpad"],
)
@board_option
@keys_option
@click.option(
    "--seconds",
    type=Number(0, 600),
    default=20,
    metavar="N",
    help=tr_later("How long to show the test pattern and echo keys (default 20)."),
)
@click.pass_obj
def doctor(context: Context, board: str | None, keys: str | None, seconds: int) -> None:
    from hardware.doctor.visit import examine

    def tell(line: str) -> None:
        click.echo(line, err=context.json)

    findings = []
    board, keys = _chosen_board(context, board, keys)
    for finding in examine(board, context.home, keys, seconds, tell):
        findings.append(finding)
        if not context.json:
            tell(finding.text)
    failed = [finding for finding in findings if finding.status == "fail"]
    verdict = (
        trn("{n} check failed.", "{n} checks failed.", len(failed))
        if failed
        else tr("No check failed.")
    )
    data: dict[str, object] = {"ok": not failed, "checks": [each._asdict() for each in findings]}
    if failed:
        data["error"] = {"code": "check-failed", "message": verdict}
    context.answer(data, f"\n{verdict}")
    if failed:
        raise click.exceptions.Exit(1)


@command(
    tr_later("Print the systemd unit that starts the device at boot."),
    examples=["service --board keypad > domino-companion.service"],
)
@board_option
@keys_option
@click.pass_obj
def service(context: Context, board: str | None, keys: str | None) -> None:
    from hardware.service import unit_text

    unit = unit_text(context.home, *_chosen_board(context, board, keys))
    context.answer({"unit": unit}, unit)
