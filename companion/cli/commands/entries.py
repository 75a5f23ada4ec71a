"""The entries as commands. Their words go untouched to the one parser of entries."""

from typing import TYPE_CHECKING

import click

from companion.cli import answers
from companion.cli.confirm import answer_to, can_ask
from companion.cli.context import Context
from companion.cli.entry_help import ENTRIES
from companion.cli.help_text import command
from companion.core.model.entries import Join, New, Substitute
from companion.errors import Refusal
from companion.keeper.table import Change
from companion.keeper.typed.lines import sole_reading

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def entry_command(word: str | None) -> click.Command:
    """With no word, the command for a line that starts with a tile or a name."""
    first = [word] if word else []
    about = ENTRIES[word or "play"]

    def complete(
        context: click.Context, parameter: click.Parameter, begun: str
    ) -> list["CompletionItem"]:
        from companion.cli.completion import shell_items

        return shell_items(context, [*first, *(context.params.get("words") or ())], begun)

    @command(
        about.about,
        about.more,
        examples=about.examples,
        name=word or "play",
        options_metavar="",
        context_settings={"ignore_unknown_options": True},
    )
    @click.argument(
        "words", nargs=-1, type=click.UNPROCESSED, metavar=about.words, shell_complete=complete
    )
    @click.pass_obj
    def enter(context: Context, words: tuple[str, ...]) -> None:
        context.expect_to_save()
        line = [*first, *words]
        if not (can_ask(context) and _enter_asking_of_names(context, line)):
            answers.enter(context, line)

    return enter


def _enter_asking_of_names(context: Context, words: list[str]) -> bool:
    """False for a line that brings no new name, which is left for the caller."""
    seen = context.keeper.look()
    try:
        commands = sole_reading(words, seen.state, context.home)
    except Refusal:
        return False
    if not isinstance(commands[0], New | Join | Substitute):
        return False
    from companion.cli.dialogues import choose
    from companion.keeper.near_names import with_names_checked

    context.check_settings()
    commands = with_names_checked(commands, context.table, lambda each: choose(each, answer_to))
    outcome = context.keeper.key_all(commands, seen)
    if not isinstance(outcome, Change):
        raise outcome.refusal
    answers.show_change(context, outcome)
    return True
