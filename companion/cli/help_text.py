"""Commands and options whose help is put into the table's language when it is shown."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from companion.language import tr, tr_later, trc, trc_later, trn
from companion.notation.localize import as_said, example_said
from companion.text import quoted

_Function = TypeVar("_Function", bound=Callable[..., Any])
# One with a game's title in it is a message, from `trc_later`.
Example = str | tuple[str, str]
# What stands in a usage line for something to fill in.
_BLANKS = (
    trc_later("to fill in", "ARGS"),
    trc_later("to fill in", "BONUS"),
    trc_later("to fill in", "CLAUSE"),
    trc_later("to fill in", "CODE"),
    trc_later("to fill in", "COMMAND"),
    trc_later("to fill in", "COUNT"),
    trc_later("to fill in", "DATE"),
    trc_later("to fill in", "DIR"),
    trc_later("to fill in", "FILE"),
    trc_later("to fill in", "FOLDER"),
    trc_later("to fill in", "GAME"),
    trc_later("to fill in", "KEY"),
    trc_later("to fill in", "MOVE"),
    trc_later("to fill in", "NAME"),
    trc_later("to fill in", "NEW"),
    trc_later("to fill in", "OLD"),
    trc_later("to fill in", "OPTIONS"),
    trc_later("to fill in", "OUT"),
    trc_later("to fill in", "PHOTO"),
    trc_later("to fill in", "PIPS"),
    trc_later("to fill in", "PLAYER"),
    trc_later("to fill in", "POINTS"),
    trc_later("to fill in", "REASON"),
    trc_later("to fill in", "SIDE"),
    trc_later("to fill in", "TILE"),
    trc_later("to fill in", "VALUE"),
)


def in_our_words(usage: str) -> str:
    blanks = {word: trc(context, word) for context, word in _BLANKS}
    return re.sub(r"[A-Z]{2,}", lambda found: blanks.get(found[0], found[0]), usage)


class Command(click.Command):
    """`help` is a line for lists of commands, and `more` a paragraph, both from `tr_later`."""

    def __init__(
        self, name: str, more: str = "", examples: Sequence[Example] = (), **settings: Any
    ) -> None:
        super().__init__(name, **settings)
        self._more, self._examples = more, examples

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # click would refuse surplus words itself, with a sentence and no facts.
        is_welcome, ctx.allow_extra_args = ctx.allow_extra_args, True
        try:
            rest = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if rest and not is_welcome and not ctx.resilient_parsing:
            words = quoted(" ".join(rest))
            ctx.fail(
                trn(
                    "{words} is one word too many.",
                    "{words} are {n} words too many.",
                    len(rest),
                    words=words,
                )
            )
        return rest

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        # click's own would search the disk for a catalogue of click's, which slows each entry.
        return _HELP

    def get_short_help_str(self, limit: int = 45) -> str:
        return tr(self.help or "")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        program, *words = ctx.command_path.split()
        usage = as_said(" ".join([*words, *self.collect_usage_pieces(ctx)])).split(" ")
        name, pieces = " ".join([program, *usage[: len(words)]]), " ".join(usage[len(words) :])
        formatter.write_usage(name, in_our_words(pieces), tr("Usage:") + " ")
        for paragraph in filter(None, (self.help, self._more)):
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(tr(paragraph))
        self.format_options(ctx, formatter)
        with formatter.section(tr("Examples")):
            for example in self._examples:
                line = example_said(example) if isinstance(example, str) else trc(*example)
                formatter.write(f"  domino {line}".rstrip() + "\n")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        with formatter.section(tr("Options")):
            formatter.write_dl([(_spelling(each, ctx), tr(each.help or "")) for each in options])


def _show_help(ctx: click.Context, _: click.Parameter, is_wanted: bool) -> None:
    if is_wanted and not ctx.resilient_parsing:
        # click's own `echo` would write UTF-8 to a terminal that shows only ASCII.
        print(ctx.get_help())
        ctx.exit()


_HELP = click.Option(
    ["--help"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_help,
    help=tr_later("Show this help."),
)


def _spelling(option: click.Option, ctx: click.Context) -> str:
    names = " / ".join([*option.opts, *option.secondary_opts])
    return names if option.is_flag else f"{names} {in_our_words(option.make_metavar(ctx))}"


def command(
    about: str,
    more: str = "",
    *,
    examples: Sequence[Example],
    name: str | None = None,
    **settings: Any,
) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, Command, help=about, more=more, examples=examples, **settings)


def set_option(name: str) -> Callable[[_Function], _Function]:
    about = tr_later("Change a setting.")
    return click.option("--set", name, multiple=True, metavar="KEY=VALUE", help=about)


learner_option = click.option(
    "--learner/--no-learner", default=None, help=tr_later("Add a hint after each turn.")
)
