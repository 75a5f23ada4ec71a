"""Standard streams that never fail on a character that the locale lacks."""

import codecs
import io
import locale
import os
import sys
import unicodedata
from pathlib import Path

_HANDLER = "domino-nearest"


def _nearest_characters(error: UnicodeError) -> tuple[str, int]:
    """Drop an accent where that leaves a plain letter, and escape anything else."""
    assert isinstance(error, UnicodeEncodeError)
    spelt = ""
    for character in error.object[error.start : error.end]:
        plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
        spelt += plain or ascii(character)[1:-1]
    return spelt, error.end


def prepare_streams() -> None:
    codecs.register_error(_HANDLER, _nearest_characters)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (open until exit)
    # Python writes UTF-8 even in the C locale, where a terminal may show only ASCII.
    chosen = "PYTHONIOENCODING" in os.environ or "PYTHONUTF8" in os.environ
    ascii_only = not chosen and codecs.lookup(locale.getencoding()).name == "ascii"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else None, errors=_HANDLER)


def as_utf8(word: str) -> str:
    """A word of the command line that an ASCII locale left undecoded."""
    return word.encode(errors="surrogateescape").decode(errors="surrogateescape")
