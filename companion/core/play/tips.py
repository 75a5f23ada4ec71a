"""Where the ends are once a `fix` has taken tiles off the chain, or put some on it."""

from collections.abc import Iterator
from functools import reduce
from operator import xor

from companion.core.model.chain import Chain, End, Laid
from companion.core.model.entries import Fix
from companion.core.play.laying import as_told_apart
from companion.core.rules import Setup
from companion.core.tiles import Tile
from companion.errors import Refusal

# The ways to join more than this are too many to try, and seldom agree.
MOST_JOINED = 5

Ends = tuple[End, ...]
# The direction of each tile that joins, and the number that it leaves.
Places = dict[Tile, tuple[int, int]]


def following_the_tiles(
    setup: Setup, before: Chain, after: Chain, entry: Fix, in_doubt: bool
) -> Chain:
    """`after` has the right tiles already. Where they do not settle its ends, this refuses.

    `in_doubt` is a chain with tiles that the record lacks, which a fix may be filling in.
    """
    gone, come = before.tiles - after.tiles, [t for t, _ in entry.played if t not in before.tiles]
    # A double changes no number, wherever it lies.
    kept = [laid for laid in before.laid if not (laid.tile in gone and laid.tile.is_double)]
    inside = {tile for tile in gone if not tile.is_double}
    joining = [tile for tile in come if not tile.is_double]
    ends = tuple(
        End(end.number) if end.double and Tile(end.number, end.number) in gone else end
        for end in before.ends
    )
    if in_doubt or before.tiles - gone:
        ends, inside = _peeled(kept, ends, inside, in_doubt)
    elif come:
        first = (joining or come)[0]
        ends, inside, joining = (End(first.high), End(first.low)), set(), joining[1:]
    else:
        return Chain()
    ways = [] if inside or len(joining) > MOST_JOINED else list(_joined(ends, joining, {}))
    if in_doubt or not reduce(xor, (1 << n for tile in (*inside, *joining) for n in tile), 0):
        ways.append((ends, {}))
    outcomes = {tuple(sorted(as_told_apart(setup, end) for end in way)) for way, _ in ways}
    if len(outcomes) != 1:
        raise Refusal.of("bad-fix.ends-unknown", tiles=sorted(inside) or joining or come)
    ends, places = ways[0]
    if before.spinner in gone and any(arm.started for arm in ends[2:]):
        raise Refusal.of("bad-fix.ends-unknown", tiles=[before.spinner])
    # The tile that ended a hand stays its last, so nothing can be put beyond it.
    has_places = before.tiles - gone and after.laid[-1].tile in come
    return after._replace(laid=_placed(after.laid, places if has_places else {}), ends=ends)


def _peeled(
    kept: list[Laid], ends: Ends, going: set[Tile], in_doubt: bool
) -> tuple[Ends, set[Tile]]:
    """Take these off from the tips inwards. Those that are left lie inside the chain."""
    for direction, end in enumerate(ends):
        if not (arm := _inwards(kept, direction, in_doubt)):
            continue
        tip, *behind = arm
        if tip.tile not in going or end.double or end.number not in tip.tile:
            continue
        if tip.direction == direction and tip.leaves != end.number:
            continue
        number = tip.tile.other(end.number)
        is_double = any(laid.tile == Tile(number, number) for laid in behind[:1])
        bared = End(number, is_double, started=direction < 2 or bool(behind))
        rest = [laid for laid in kept if laid is not tip]
        ends = (*ends[:direction], bared, *ends[direction + 1 :])
        return _peeled(rest, ends, going - {tip.tile}, in_doubt)
    return ends, going


def _inwards(kept: list[Laid], direction: int, in_doubt: bool) -> list[Laid]:
    """The tiles whose places are known, from one end towards the other."""
    arm = [laid for laid in reversed(kept) if laid.direction == direction]
    if direction >= 2 or (in_doubt and not arm):
        return arm
    first = [laid for laid in kept if laid.direction is None and laid.leaves is not None]
    return [*arm, *first, *(laid for laid in kept if laid.direction == 1 - direction)]


def _joined(ends: Ends, tiles: list[Tile], places: Places) -> Iterator[tuple[Ends, Places]]:
    """Every way to lay all of these on the ends."""
    if not tiles:
        yield ends, places
    for tile in tiles:
        for direction, end in enumerate(ends):
            if end.number in tile:
                after = (*ends[:direction], End(tile.other(end.number)), *ends[direction + 1 :])
                rest = [each for each in tiles if each != tile]
                yield from _joined(
                    after, rest, {**places, tile: (direction, after[direction].number)}
                )


def _placed(laid: tuple[Laid, ...], places: Places) -> tuple[Laid, ...]:
    """In the order in which they join, so that they are drawn and can be taken off again."""
    by_tile = {each.tile: each for each in laid}
    joined = (by_tile[t]._replace(direction=d, leaves=leaves) for t, (d, leaves) in places.items())
    return tuple(next(joined) if each.tile in places else each for each in laid)
