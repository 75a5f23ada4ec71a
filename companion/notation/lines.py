"""Several entries on one line."""

import re
from collections.abc import Sequence
from contextlib import suppress

from companion.core.model.entries import New
from companion.errors import Refusal
from companion.notation.parse import is_meant_as_an_entry, parse
from companion.notation.words import split_words

# A quote opens only at the start of a word, and a comment runs to the end of the line.
_PIECE = re.compile(r"""(?:(?<![^\s;])(?:"(?:[^"\\]|\\.)*"|'[^']*'|#.*)|[^;])+""")


def entries_on(line: str, names: Sequence[str]) -> list[str]:
    """Parted at semicolons, unless the line is one entry with a semicolon in a name or a reason."""
    pieces = [piece.strip() for piece in _PIECE.findall(line) if split_words(piece)]
    if len(pieces) < 2:
        return [line if not pieces or any(";" in name for name in names) else pieces[0]]
    with suppress(Refusal):
        command = parse(line, names)
        if not (isinstance(command, New) and _goes_on(command, pieces[1])):
            return [line]
    return pieces


def _goes_on(new: New, piece: str) -> bool:
    return is_meant_as_an_entry(split_words(piece), [name.rstrip(";,") for name in new.names])
