"""Entries from a file or a pipe."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from companion.cli import answers
from companion.cli.context import Context
from companion.cli.helping import command
from companion.errors import Refusal
from companion.language import tr, tr_later
from companion.notation.parse import is_meant_as_an_entry
from companion.notation.words import split_words

if TYPE_CHECKING:
    from companion.keeper.record_reader import RecordReader


def opened(file: str) -> AbstractContextManager[BufferedIOBase]:
    from companion.files.text import open_bytes

    if file == "-":
        return nullcontext(cast(BufferedIOBase, sys.stdin.buffer))
    return open_bytes(Path(file))


def input_name(file: str) -> str:
    return tr("standard input") if file == "-" else file


def record_text(file: str) -> str:
    """The whole of a record. An export may be as large as a match can make it."""
    from companion.files.text import read_stream
    from companion.keeper.records import EXPORT_OPENING, LARGEST_EXPORT, LARGEST_RECORD

    with opened(file) as stream:
        return read_stream(
            stream, input_name(file), LARGEST_RECORD, (EXPORT_OPENING, LARGEST_EXPORT)
        )


@command(
    tr_later("Take entries from a file, or from standard input with -."),
    tr_later("Each line is saved and answered before the next is read."),
    examples=["run evening.txt", "--json run - --keep-going"],
)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option("--keep-going", is_flag=True, help=tr_later("Carry on after a refusal."))
@click.pass_obj
def run(context: Context, file: str, keep_going: bool = False) -> None:
    from companion.keeper.record_reader import RecordReader, line_place

    context.expect_to_save()
    reader, refused = RecordReader(context.home), False
    for number, words, ended in _lines(file):
        try:
            _take(context, reader, words, ended)
        except Refusal as refusal:
            context.refuse(refusal.at(line_place(input_name(file), number)), line=number)
            refused = True
            if not keep_going:
                break
    click.get_current_context().exit(int(refused))


def _take(context: Context, reader: "RecordReader", words: list[str], ended: bool) -> None:
    from companion.keeper.record_reader import Keyed, Question, Start

    if not words:
        reader.finish()
        return
    match reader.read(words, ended):
        case Question(word):
            answers.QUESTIONS[word](context)
        case Start(setup, started, identity):
            context.check_settings()
            state = context.table.start(setup, started, identity)
            answers.show(context, state, tr("A new match."))
        case Keyed(keyed):
            _check_is_no_command(keyed)
            answers.enter(context, keyed)


def _check_is_no_command(words: Sequence[str]) -> None:
    from companion.cli.commands import COMMAND_WORDS

    if words[0].lower() in COMMAND_WORDS and not is_meant_as_an_entry(words):
        reason = tr("`run` does not take `{word}`.", word=words[0])
        raise Refusal(
            "usage", reason, tr("It takes entries, `status`, `explain`, `hint` and `moves`.")
        )


def _lines(file: str) -> Iterator[tuple[int, list[str], bool]]:
    """Each line's number and words, and whether it had a line end. No words mark the file's end."""
    from companion.core.undo import MOST_ENTRIES
    from companion.files.text import Unended, stream_lines, too_large
    from companion.keeper.record_reader import line_place

    number = last_with_words = 0
    with opened(file) as stream:
        try:
            for number, line in enumerate(stream_lines(stream), 1):
                if words := split_words(line):
                    last_with_words = number
                    yield number, words, not isinstance(line, Unended)
                elif number - last_with_words > MOST_ENTRIES:
                    raise too_large(
                        tr("More than {limit:,} lines in a row hold no entry.", limit=MOST_ENTRIES)
                    )
        except Refusal as refusal:
            raise refusal.at(line_place(input_name(file), number + 1)) from None
    yield number, [], True
