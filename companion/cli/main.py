"""The `domino` command: its options, how a word finds its command, and how errors end."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from companion import __version__
from companion.cli.context import Context
from companion.cli.entry_commands import ENTRIES, entry_command, examples
from companion.cli.streams import prepare_streams
from companion.errors import Refusal
from companion.files.home import HOME_VARIABLE, resolved_home
from companion.notation.parse import looks_like_an_entry
from companion.notation.words import split_words
from companion.phrases import nearest
from companion.text import printable, quoted

# Each group's heading and module. A module is imported only when one of its commands runs.
GROUPS = (
    ("The match", "match_commands", ("status", "hint", "explain", "run", "settle")),
    ("The games", "game_commands", ("games", "rules")),
    (
        "History",
        "history_commands",
        ("sheet", "history", "resume", "stats", "rename", "export", "import", "backup"),
    ),
    ("The device", "device_commands", ("device", "screen")),
    ("Setting up", "board_commands", ("boards", "doctor", "service")),
    ("The shell", "completion", ("completion",)),
)
_MODULES = {name: module for _, module, names in GROUPS for name in names}
_MODULES["run"] = "run_command"
COMMAND_WORDS = (*ENTRIES, *_MODULES)


class Domino(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_WORDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in ENTRIES:
            return entry_command(name)
        if name not in _MODULES:
            return None
        found = vars(import_module(f"companion.cli.{_MODULES[name]}")).values()
        return next(each for each in found if isinstance(each, click.Command) and each.name == name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if len(args) == 1:
            args = split_words(args[0]) or args
        if args[0].lower() == "help":
            args = [*args[1:2], "--help"]
        if command := self.get_command(ctx, args[0]):
            return command.name, command, args[1:]
        if looks_like_an_entry(args):
            return "play", entry_command(None), args
        if ctx.resilient_parsing:
            return None, None, args[1:]
        if args[0] == "--help":
            click.echo(ctx.get_help())
            ctx.exit()
        way_on = f"{nearest(args[0], COMMAND_WORDS)}`domino --help` lists them."
        raise Refusal("usage", f"{quoted(args[0])} is not a command.", way_on)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, _, names in (("Entries", "", tuple(ENTRIES)), *GROUPS):
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(heading):
                formatter.write_dl([(f"{c.name:10}", c.get_short_help_str(64)) for c in commands])


@click.group(
    "domino",
    cls=Domino,
    invoke_without_command=True,
    epilog=examples("", "new pip-race North East South", "South: 5-5", "settle 4 9 12"),
)
@click.option("--json", "as_json", is_flag=True, help="Answer with one line of JSON each time.")
@click.option(
    "--home",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help=f"Where matches, settings and your own games live (or {HOME_VARIABLE}).",
)
@click.option("--speak/--no-speak", default=None, help="Say each answer aloud.")
@click.option("--learner/--no-learner", default=None, help="Add a hint after each turn.")
@click.version_option(__version__, prog_name="domino")
@click.pass_context
def domino(
    ctx: click.Context, as_json: bool, home: Path | None, speak: bool | None, learner: bool | None
) -> None:
    """Keep the score of dominoes played with real tiles.

    With no command, it opens a prompt that takes the same words.
    """
    context: Context = ctx.obj
    context.home, context.json = resolved_home(home), as_json
    context.override(voice=speak, learner=learner)
    if ctx.invoked_subcommand is not None:
        return
    if sys.stdin.isatty() and sys.stdout.isatty() and not as_json:
        from companion.cli.prompt import Prompt

        Prompt(context, ctx).run()
    else:
        from companion.cli.run_command import run

        ctx.invoke(run, file="-")


def as_refusal(error: click.ClickException) -> Refusal:
    ctx = getattr(error, "ctx", None)
    command = ctx.command_path if ctx else "domino"
    reason = printable(error.format_message())
    return Refusal("usage", reason + "." * (reason[-1] not in ".?"), f"See `{command} --help`.")


def execute(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    context = Context(json="--json" in arguments)
    try:
        return int(domino.main(arguments, "domino", standalone_mode=False, obj=context) or 0)
    except click.ClickException as error:
        refusal = as_refusal(error)
    except (click.Abort, KeyboardInterrupt):
        refusal = Refusal("interrupted", "Interrupted.", "Every entry that was answered is saved.")
    except Refusal as raised:
        refusal = raised
    finally:
        if "table" in vars(context):
            context.table.close()
    context.refuse(refusal)
    return 2 if refusal.code == "usage" else 1


def run_and_exit() -> None:
    prepare_streams()
    try:
        status = execute(sys.argv[1:])
    except OSError as error:
        # Python would try again to flush standard output as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        saved = "An entry may have been saved all the same: see `domino status`."
        print(f"The answer could not be written: {error.strerror}. {saved}", file=sys.stderr)
        status = 1
    sys.exit(status)
