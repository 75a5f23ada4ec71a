"""The clauses of a `fix`."""

from collections.abc import Sequence

from companion.core.model.chain import End
from companion.core.model.entries import (
    Fix,
)
from companion.errors import Refusal
from companion.notation import tiles
from companion.notation.words import (
    read_number,
    take_seat,
    usage,
)
from companion.phrases import listed, nearest
from companion.text import quoted

FIX_CLAUSES = ("ends", "turn", "tiles", "played", "unplayed", "discards", "opener")
FIX_EXAMPLE = "fix ends 6 4 turn North"


def parse_fix(words: list[str], names: Sequence[str]) -> Fix:
    entry = Fix()
    if not words:
        raise usage(f"A fix needs a clause: {listed(FIX_CLAUSES, 'or')}.", FIX_EXAMPLE)
    while words:
        clause, rest = words[0].lower(), words[1:]
        if clause not in FIX_CLAUSES:
            way_on = f"{nearest(clause, FIX_CLAUSES)}It takes {listed(FIX_CLAUSES)}."
            raise Refusal("usage", f"A fix has no clause {quoted(clause)}.", way_on)
        if len(rest) < (1 if clause in ("turn", "opener", "unplayed") else 2):
            raise usage(f"The clause `{clause}` needs more words.", FIX_EXAMPLE)
        entry, words = _fix_clause(entry, clause, rest, names)
    return entry


def _fix_clause(
    entry: Fix, clause: str, words: list[str], names: Sequence[str]
) -> tuple[Fix, list[str]]:
    if clause == "ends":
        length = next((n for n, w in enumerate(words) if w.lower() in FIX_CLAUSES), len(words))
        return entry._replace(ends=tuple(map(_end, words[:length]))), words[length:]
    if clause in ("turn", "opener"):
        seat, rest = take_seat(words, names)
        return entry._replace(turn=seat) if clause == "turn" else entry._replace(opener=seat), rest
    if clause in ("tiles", "discards"):
        seat, (number, *rest) = take_seat(words, names, keep=1)
        pair = (seat, read_number(number, "a number of tiles"))
        if clause == "tiles":
            return entry._replace(tiles=(*entry.tiles, pair)), rest
        return entry._replace(discards=(*entry.discards, pair)), rest
    most = len(words) - (clause == "played")
    length = next((n for n in (3, 2) if n <= most and tiles.halves_in(" ".join(words[:n]))), 1)
    tile = tiles.read_tile(" ".join(words[:length]))
    if clause == "unplayed":
        return entry._replace(unplayed=(*entry.unplayed, tile)), words[length:]
    seat, rest = take_seat(words[length:], names)
    return entry._replace(played=(*entry.played, (tile, seat))), rest


def _end(word: str) -> End:
    """A number, or a double that lies at the end."""
    halves = None if word.isdecimal() or word.isalpha() else tiles.halves_in(word)
    if halves and halves[0] == halves[1]:
        return End(halves[0], double=True)
    return End(tiles.read_end(word.rstrip(",")))
