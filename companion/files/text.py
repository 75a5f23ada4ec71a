"""Text files as people really save them: in the usual encodings, line ends and typography."""

import os
import re
import stat
from collections.abc import Iterator
from io import BufferedIOBase, StringIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from companion.errors import Refusal
from companion.language import tr
from companion.language.causes import cause_of
from companion.notation.words import LONGEST_LINE
from companion.text import as_typed

LARGEST_FILE = 1024 * 1024
# The first release wrote a rule's list on one line of a record, however long that made it.
_LIST_RULE = re.compile(r"rule \w+ = \[[\d, ]{0,99999}\]?")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNDECODED = re.compile("[\udc80-\udcff]")


class Unended(str):
    """A last line with no line end, which may have been cut short."""


def open_bytes(path: Path) -> BufferedIOBase:
    try:
        return path.open("rb")
    except OSError as error:
        raise _unreadable(error).at(str(path)) from None


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """A file that we went looking for. A pipe or a device in its place would never answer."""
    try:
        status = path.stat()
    except OSError as error:
        raise _unreadable(error).at(str(path)) from None
    if not (stat.S_ISREG(status.st_mode) or os.path.realpath(path) == os.devnull):
        reason = tr("It is not an ordinary file.")
        raise Refusal("bad-file", reason, tr("Put a text file in its place.")).at(str(path))
    with open_bytes(path) as stream:
        return read_stream(stream, str(path), limit)


def _unreadable(error: OSError) -> Refusal:
    reason = tr("It cannot be read ({cause}).", cause=cause_of(error))
    return Refusal("bad-file", reason, tr("Check its name and permissions."))


def too_large(reason: str) -> Refusal:
    return Refusal("too-large", reason, tr("Check that it is the right file."))


def _not_text(reason: str) -> Refusal:
    return Refusal("bad-file", reason, tr("Save it as UTF-8 text and try again."))


def read_stream(
    stream: BufferedIOBase,
    name: str,
    limit: int = LARGEST_FILE,
    larger: tuple[tuple[bytes, ...], int] | None = None,
) -> str:
    """All of a stream as clean text. One that runs past the limit is refused there.

    `larger` gives a higher limit for a stream that opens in one of certain ways.
    """
    try:
        data = stream.read(limit + 1)
        if larger and len(data) > limit and data.startswith(larger[0]):
            limit = larger[1]
            data += stream.read(limit + 1 - len(data))
        lines = list(_lines_of_bytes(data, limit))
        ended = lines and not isinstance(lines[-1], Unended)
        return "\n".join([*lines, ""] if ended else lines)
    except Refusal as refusal:
        raise refusal.at(name) from None
    except OSError as error:
        raise _unreadable(error).at(name) from None


def file_lines(stream: BufferedIOBase, limit: int) -> Iterator[str]:
    """A line that is no text is refused only when its turn comes."""
    return _lines_of_bytes(stream.read(limit + 1), limit)


def pipe_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line of UTF-8 as soon as it has arrived, for a writer that waits for our answer."""
    text = TextIOWrapper(cast(BinaryIO, stream), "utf-8", "surrogateescape")
    try:
        yield from _lines(text)
    finally:
        # Or it would close the stream, which is the caller's.
        if not stream.closed:
            text.detach()


def _lines_of_bytes(data: bytes, limit: int) -> Iterator[str]:
    if len(data) > limit:
        size = f"{limit // LARGEST_FILE} MiB" if limit >= LARGEST_FILE else f"{limit // 1024} KiB"
        raise too_large(tr("It is larger than the limit of {size}.", size=size))
    from charset_normalizer import from_bytes

    # With no sample to judge, the first encoding that fits is taken. Judged by their looks,
    # some short files of good UTF-8 pass for Windows text.
    text = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None:
        raise _not_text(tr("It is not text in UTF-8, UTF-16 or Windows-1252."))
    return _lines(StringIO(str(text), newline=None))


def _lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(LARGEST_FILE):
        clean = _clean_line(line.removesuffix("\n"))
        yield clean if line.endswith("\n") else Unended(clean)


def _clean_line(line: str) -> str:
    if len(line) > LONGEST_LINE and not _LIST_RULE.fullmatch(line):
        raise too_large(
            tr("A line is longer than the limit of {limit:,} characters.", limit=LONGEST_LINE)
        )
    if "\0" in line:
        raise _not_text(tr("It is not a text file."))
    if _UNDECODED.search(line):
        raise _not_text(tr("It is not UTF-8 text."))
    return as_typed(line).rstrip("\x1a")
