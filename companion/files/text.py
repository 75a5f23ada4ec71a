"""Text files as people really save them: any usual encoding, line end or typography."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from companion.errors import Refusal
from companion.text import as_typed

LARGEST_FILE = 1024 * 1024
LONGEST_LINE = 4096

_LINE_END = re.compile(r"\r\n|\r|\n")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Western European text has an accent here and there. Whole words of high bytes are some other
# code page, and which one cannot be told.
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{3}")
_SAVE_AS_UTF8 = "Save it as UTF-8 text and try again."


def open_bytes(path: Path) -> BufferedIOBase:
    try:
        return path.open("rb")
    except OSError as error:
        raise Refusal(
            "bad-file", f"It cannot be read ({error.strerror}).", "Check its name and permissions."
        ).at(str(path)) from None


def read_text(path: Path) -> str:
    with open_bytes(path) as stream:
        return read_stream(stream, str(path))


def read_stream(stream: BufferedIOBase, name: str, limit: int = LARGEST_FILE) -> str:
    """All of a stream as clean text. One that runs past the limit is refused there."""
    data = stream.read(limit + 1)
    try:
        if len(data) > limit:
            raise Refusal(
                "too-large",
                f"It is larger than the limit of {limit // LARGEST_FILE} MiB.",
                "Check that it is the right file.",
            )
        return "\n".join(_decoded_lines(iter([data])))
    except Refusal as refusal:
        raise refusal.at(name) from None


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
        yield _clean_line(pending)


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
        raise Refusal("bad-file", "Its text is damaged or cut short.", _SAVE_AS_UTF8) from None


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    if len(head) > 1 and head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8"


def _check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise Refusal(
            "too-large",
            f"A line is longer than the limit of {LONGEST_LINE:,} characters.",
            "Check that it is the right file.",
        )


def _clean_line(line: str) -> str:
    _check_length(line)
    if "\0" in line:
        raise Refusal("bad-file", "It is not a text file.", _SAVE_AS_UTF8)
    try:
        line.encode()
    except UnicodeEncodeError:
        line = _as_windows_text(line.encode(errors="surrogateescape"))
    return as_typed(line).rstrip("\x1a")


def _as_windows_text(data: bytes) -> str:
    unknown = Refusal("bad-file", "Its encoding cannot be told.", _SAVE_AS_UTF8)
    if _NOT_WESTERN.search(data):
        raise unknown
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        raise unknown from None
