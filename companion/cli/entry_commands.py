"""The entries as commands. Their words go untouched to the one parser of entries."""

from typing import TYPE_CHECKING

import click

from companion.cli import answers
from companion.cli.context import Context
from companion.cli.entry_help import ENTRIES
from companion.cli.helping import command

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
        answers.enter(context, [*first, *words])

    return enter
