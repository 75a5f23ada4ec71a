"""Text files as people really save them: any usual encoding, line end or typography."""

import codecs
import os
import re
import stat
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from companion.errors import Refusal
from companion.language import tr
from companion.language.causes import cause_of
from companion.notation.words import LONGEST_LINE
from companion.text import as_typed

LARGEST_FILE = 1024 * 1024
# The first release wrote a rule's list on one line of a record, however long that made it.
_LIST_RULE = re.compile(r"rule \w+ = \[[\d, ]{0,99999}\]?")

_LINE_END = re.compile(r"\r\n|\r|\n")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Unended(str):
    """A last line with no line end, which may have been cut short."""


def open_bytes(path: Path) -> BufferedIOBase:
    try:
        return path.open("rb")
    except OSError as error:
        raise _unreadable(error).at(str(path)) from None


def read_text(path: Path) -> str:
    """A file that we went looking for. A pipe or a device in its place would never answer."""
    try:
        status = path.stat()
    except OSError as error:
        raise _unreadable(error).at(str(path)) from None
    if not (stat.S_ISREG(status.st_mode) or os.path.realpath(path) == os.devnull):
        reason = tr("It is not an ordinary file.")
        raise Refusal("bad-file", reason, tr("Put a text file in its place.")).at(str(path))
    with open_bytes(path) as stream:
        return read_stream(stream, str(path))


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
        if len(data) > limit:
            mebibytes = limit // LARGEST_FILE
            raise too_large(tr("It is larger than the limit of {limit} MiB.", limit=mebibytes))
        lines = list(_decoded_lines(iter([data])))
        ended = lines and not isinstance(lines[-1], Unended)
        return "\n".join([*lines, ""] if ended else lines)
    except Refusal as refusal:
        raise refusal.at(name) from None
    except OSError as error:
        raise _unreadable(error).at(name) from None


def stream_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it has arrived, for a pipe whose writer waits for our answer."""
    return _decoded_lines(iter(lambda: stream.read1(LONGEST_LINE), b""))


def _decoded_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    pending = ""
    after_return = False
    for text in _decoded_chunks(chunks):
        # A Windows line end may be split between two chunks.
        pending += text.removeprefix("\n") if after_return else text
        after_return = text.endswith("\r") if text else after_return
        *lines, pending = _LINE_END.split(pending)
        yield from map(_clean_line, lines)
        _check_length(pending)
    if pending:
        yield Unended(_clean_line(pending))


def _decoded_chunks(chunks: Iterator[bytes]) -> Iterator[str]:
    head = next(chunks, b"")
    if len(head) == 1 and not head.isascii():
        head += next(chunks, b"")
    decoder = codecs.getincrementaldecoder(_encoding_of(head))("surrogateescape")
    try:
        yield decoder.decode(head)
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise _not_text(tr("Its text is damaged or cut short.")) from None


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) > 1 and head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8"


def _check_length(line: str) -> None:
    if len(line) > LONGEST_LINE and not _LIST_RULE.fullmatch(line):
        raise too_large(
            tr("A line is longer than the limit of {limit:,} characters.", limit=LONGEST_LINE)
        )


def _clean_line(line: str) -> str:
    _check_length(line)
    if "\0" in line:
        raise _not_text(tr("It is not a text file."))
    try:
        line.encode()
    except UnicodeEncodeError:
        line = _as_windows_text(line.encode(errors="surrogateescape"))
    return as_typed(line).rstrip("\x1a")


def _as_windows_text(data: bytes) -> str:
    from companion.files.western import western_text

    text = western_text(data)
    if text is None:
        raise _not_text(
            tr("Its encoding cannot be told: it is neither UTF-8 nor Western Windows text.")
        )
    return text
