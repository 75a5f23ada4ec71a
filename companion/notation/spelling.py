"""The words in which a person would type each entry."""

from collections.abc import Callable, Sequence

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import (
    Blocked,
    Claim,
    Count,
    Draw,
    Entry,
    Fix,
    Glimpse,
    Miss,
    Out,
    Pass,
    Play,
    Redeal,
    Score,
)


def spell(entry: Entry, names: Sequence[str], quote: Callable[[str], str]) -> str:
    """`quote` makes one word of a name or a reason."""
    written = [quote(name) for name in names]
    words = _words(entry, written, quote)
    by = getattr(entry, "by", None)
    if by is not None:
        words.insert(0, f"{written[by]}:")
    if getattr(entry, "force", False):
        words.append("--force")
    return " ".join(str(word) for word in words if word is not None)


def _words(entry: Entry, names: Sequence[str], quote: Callable[[str], str]) -> list[object]:
    match entry:
        case Play((left, right), on, direction):
            end = (
                DIRECTIONS[direction]
                if direction is not None
                else None
                if on is None
                else f"on {on}"
            )
            return ["flip" if entry.flip else None, f"{left}-{right}", end]
        case Draw(tiles):
            return ["draw", "all" if tiles is None else None if tiles == 1 else tiles]
        case Pass():
            return ["pass"]
        case Miss(tile):
            return ["miss", tile]
        case Glimpse(seat, tile):
            return ["glimpse", names[seat], tile]
        case Count():
            return _count_words(entry, names)
        case Blocked():
            return ["blocked"]
        case Out(seat):
            return ["out", names[seat]]
        case Redeal():
            return ["redeal"]
        case Score(seat, points, reason):
            return ["score", names[seat], f"{points:+}", quote(reason) if reason else None]
        case Claim():
            return ["claim", entry.bonus, None if entry.seat is None else names[entry.seat]]
        case Fix():
            return _fix_words(entry, names)


def _count_words(entry: Count, names: Sequence[str]) -> list[object]:
    return [
        "count",
        None if entry.hand is None else f"--hand {entry.hand}",
        None if entry.total is None else f"--total {entry.total}",
        None if entry.seat is None else names[entry.seat],
        *entry.pips,
        *entry.tiles,
    ]


def _fix_words(entry: Fix, names: Sequence[str]) -> list[object]:
    ends = [f"{end.number}-{end.number}" if end.double else end.number for end in entry.ends]
    return [
        "fix",
        *(f"unplayed {tile}" for tile in entry.unplayed),
        *(f"played {tile} {names[seat]}" for tile, seat in entry.played),
        *(["ends", *ends] if ends else []),
        *(f"tiles {names[seat]} {tiles}" for seat, tiles in entry.tiles),
        *(f"discards {names[seat]} {tiles}" for seat, tiles in entry.discards),
        None if entry.opener is None else f"opener {names[entry.opener]}",
        None if entry.turn is None else f"turn {names[entry.turn]}",
    ]
