"""Several entries on one line."""

import re
from collections.abc import Sequence

from companion.notation.words import split_words

# A quote opens only at the start of a word, and a comment runs to the end of the line.
_PIECE = re.compile(r"""(?:(?<![^\s;])(?:"(?:[^"\\]|\\.)*"|'[^']*'|#.*)|[^;])+""")


def entries_on(line: str, names: Sequence[str]) -> list[str]:
    """Parted at semicolons, unless one is in quotes or in a player's name."""
    if any(";" in name and name.lower() in line.lower() for name in names):
        return [line]
    return [piece.strip() for piece in _PIECE.findall(line) if split_words(piece)] or [line]
