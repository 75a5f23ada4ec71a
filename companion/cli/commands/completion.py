"""The script that makes a shell complete words."""

import click

from companion.cli.context import Context
from companion.cli.help_text import command
from companion.cli.usage import OneOf
from companion.language import tr_later


@command(
    tr_later("Print the script that makes a shell complete words."),
    examples=["completion bash >> ~/.bashrc"],
)
@click.argument("shell", type=OneOf(["bash", "zsh", "fish"]))
@click.pass_obj
def completion(context: Context, shell: str) -> None:
    from click.shell_completion import get_completion_class

    writer = get_completion_class(shell)
    assert writer is not None
    root = click.get_current_context().find_root().command
    context.write_file(writer(root, {}, "domino", "_DOMINO_COMPLETE").source() + "\n", "script")
