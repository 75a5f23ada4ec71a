"""Entries from a file or a pipe."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import click

from companion.cli import answers
from companion.cli.context import Context
from companion.cli.helping import command
from companion.errors import Refusal
from companion.language import tr_later


def opened(file: str) -> AbstractContextManager[BufferedIOBase]:
    from companion.files.text import open_bytes

    if file == "-":
        return nullcontext(cast(BufferedIOBase, sys.stdin.buffer))
    return open_bytes(Path(file))


def input_name(file: str) -> str:
    return "standard input" if file == "-" else file


@command(
    tr_later("Take entries from a file, or from standard input with -."),
    tr_later("Each line is saved and answered before the next is read."),
    examples=["run evening.txt", "--json run - --keep-going"],
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option("--keep-going", is_flag=True, help=tr_later("Carry on after a refusal."))
@click.pass_obj
def run(context: Context, file: str, keep_going: bool = False) -> None:
    from companion.cli.commands import COMMAND_WORDS
    from companion.keeper.records import Header
    from companion.notation.new_match import is_new, parse_new
    from companion.notation.parse import looks_like_an_entry

    context.expect_to_save()
    header, refused = Header(), False
    for number, words in _lines(file):
        try:
            if len(words) == 1 and words[0].lower() in answers.QUESTIONS:
                answers.QUESTIONS[words[0].lower()](context)
            elif is_new(words):
                context.check_settings()
                setup = header.set_up(parse_new(words[1:]), context.home)
                answers.show(context, context.table.start(setup), "A new match.")
            elif words[0].lower() in COMMAND_WORDS and not looks_like_an_entry(words):
                way_on = "It takes entries, `status`, `explain` and `hint`."
                raise Refusal("usage", f"`run` does not take `{words[0]}`.", way_on)
            elif not header.takes(words):
                answers.enter(context, words)
        except Refusal as refusal:
            context.refuse(refusal.at(f"{input_name(file)}, line {number}"), line=number)
            refused = True
            if not keep_going:
                break
    click.get_current_context().exit(int(refused))


def _lines(file: str) -> Iterator[tuple[int, list[str]]]:
    from companion.core.undo import MOST_ENTRIES
    from companion.files.text import stream_lines
    from companion.notation.words import split_words

    number = last_with_words = 0
    with opened(file) as stream:
        try:
            for number, line in enumerate(stream_lines(stream), 1):
                if words := split_words(line):
                    last_with_words = number
                    yield number, words
                elif number - last_with_words > MOST_ENTRIES:
                    reason = f"More than {MOST_ENTRIES:,} lines in a row hold no entry."
                    raise Refusal("too-large", reason, "Check that it is the right file.")
        except Refusal as refusal:
            raise refusal.at(f"{input_name(file)}, line {number + 1}") from None
