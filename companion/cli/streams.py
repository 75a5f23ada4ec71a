"""The command line and the standard streams, whatever the locale and the buffering."""

import codecs
import io
import locale
import os
import sys
import unicodedata
from pathlib import Path
from typing import TextIO

_HANDLER = "domino-nearest"
_PLAINER = {
    **dict.fromkeys("¿¡", ""),
    **dict.fromkeys("«»“”„", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\u2013\u2014·", "-"),
}


def _nearest_characters(error: UnicodeError) -> tuple[str, int]:
    """Drop an accent where that leaves a plain letter, and escape what has nothing like it."""
    assert isinstance(error, UnicodeEncodeError)
    spelt = ""
    for character in error.object[error.start : error.end]:
        plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
        spelt += _PLAINER.get(character, plain or ascii(character)[1:-1])
    return spelt, error.end


def prepare_streams() -> None:
    codecs.register_error(_HANDLER, _nearest_characters)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (open until exit)
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Unbuffered, Python drops whatever a full disk does not take, and reports nothing.
        encoding = sys.stdout.encoding
        sys.stdout = open(sys.stdout.fileno(), "w", 1, encoding, closefd=False)  # noqa: SIM115
    # Python writes UTF-8 even in the C locale, where a terminal may show only ASCII.
    chosen = "PYTHONIOENCODING" in os.environ or "PYTHONUTF8" in os.environ
    ascii_only = not chosen and codecs.lookup(locale.getencoding()).name == "ascii"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else None, errors=_HANDLER)


def discard(stream: TextIO) -> None:
    """Send the rest nowhere, since Python would try the broken stream again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def restart_if_ascii() -> None:
    """Start again in UTF-8 mode where Python has been told to take the command line as ASCII.

    That reads names, options and the files in the home alike, and every file name still opens.
    """
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.environ.setdefault("PYTHONIOENCODING", "ascii:surrogateescape")
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
