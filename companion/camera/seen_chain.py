"""A chain that a camera has seen, set beside the chain in the record."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.camera.vision.joins import Join, Run
from companion.core.model.chain import Chain, End
from companion.core.tiles import Tile


class Links(NamedTuple):
    """By the record: the tile at each end, and what each tile was laid on, where it is known."""

    tips: list[Tile | None]
    laid_on: dict[Tile, Tile]


def links_of(chain: Chain) -> Links:
    tips: list[Tile | None] = [None, None, chain.spinner, chain.spinner]
    laid_on = {}
    for place, laid in enumerate(chain.laid):
        if laid.direction is not None:
            if tip := tips[laid.direction]:
                laid_on[laid.tile] = tip
            tips[laid.direction] = laid.tile
        elif place == 0 and laid.leaves is not None:
            tips[:2] = laid.tile, laid.tile
        else:
            # A fix put it there, and did not say where.
            tips = [None] * 4
    showing = zip(tips, chain.numbers, strict=False)
    return Links([tip if tip and number in tip else None for tip, number in showing], laid_on)


def is_standing(chain: Chain, runs: Iterable[Run]) -> bool:
    """Whether the record's chain is on the table. The next hand's has the same tiles in time."""
    runs = list(runs)
    read = {tile for run in runs for tile in run.tiles} & chain.tiles
    pairs = [pair for pair in links_of(chain).laid_on.items() if read.issuperset(pair)]
    joined = sum(any(on in run.neighbours(tile) for run in runs) for tile, on in pairs)
    return 2 * len(read) >= len(chain.laid) and 2 * joined >= len(pairs)


def direction_onto(chain: Chain, tile: Tile, join: Join, is_all_seen: bool) -> int | None:
    """The record's end for a tile that lies against `tile`, as `join` says.

    Where two ends showed one number, the keyer may have taken either. That can be made up for
    only while every tile in the record is seen, since a miskeyed one would look the same.
    """
    fitting = [d for d, end in enumerate(chain.ends) if end.number == join.number]
    tips = links_of(chain).tips
    exact = [d for d in fitting if tips[d] == tile]
    as_an_arm = tile == chain.spinner and join.is_at_an_end

    def unlikeness(direction: int) -> tuple[bool, bool]:
        end = chain.ends[direction]
        return end.started == as_an_arm, end.started and end.double != tile.is_double

    return min(exact or (fitting if is_all_seen else []), key=unlikeness, default=None)


class SeenEnd(NamedTuple):
    """`path` has the tiles that lead to it, from the end inwards."""

    end: End
    path: tuple[Tile, ...]


def line_and_arms(run: Run, spinner: Tile | None) -> tuple[list[SeenEnd], list[SeenEnd]] | None:
    """The two ends of the line, and those of the spinner's arms that have been started.

    None if the run branches anywhere else.
    """
    if any(len(joins) > 2 for tile, joins in run.joins.items() if tile != spinner):
        return None
    if spinner is None:
        return list(_ends_among(run, list(run.tiles))), []
    sides = [join for join in run.joins[spinner] if not join.is_at_an_end]
    arms = [join for join in run.joins[spinner] if join.is_at_an_end]
    if not sides or len(sides) > 2:
        # It lies in line, and not crosswise.
        sides, arms = (arms + sides)[:2], (arms + sides)[2:]
    line, started = (
        [next(_ends_among(run, run.beyond(join.other, spinner))) for join in joins]
        for joins in (sides, arms)
    )
    uncovered = SeenEnd(End(spinner.high, double=True), (spinner,))
    return line + [uncovered] * (2 - len(line)), started


def _ends_among(run: Run, tiles: list[Tile]) -> Iterator[SeenEnd]:
    for tile in tiles:
        for number in run.open_numbers(tile):
            path = tuple(each for each in run.beyond(tile, tile) if each in tiles)
            yield SeenEnd(End(number, tile.is_double), path)


def possible_spinners(chain: Chain, run: Run) -> list[Tile]:
    """The doubles that may have been laid first, by how they join and by the record's order."""
    doubles = [tile for tile in run.tiles if tile.is_double]
    if branching := [tile for tile in doubles if len(run.joins[tile]) > 2]:
        return branching
    places = {laid.tile: n for n, laid in enumerate(chain.laid) if laid.tile in run.tiles}
    paths = paths_from_the_first(chain, run)

    def is_before(one: Tile, other: Tile) -> bool:
        beyond = [n for tile, n in places.items() if one in paths[tile]]
        on_the_way = [places[tile] for tile in paths[other] if tile in places]
        return one in paths[other] or any(n < max(on_the_way, default=0) for n in beyond)

    return [d for d in doubles if not any(is_before(each, d) for each in doubles if each != d)]


def paths_from_the_first(chain: Chain, run: Run) -> dict[Tile, tuple[Tile, ...]]:
    """The way to each tile from the record's earliest, with the nearest first."""
    first = next((laid.tile for laid in chain.laid if laid.tile in run.tiles), max(run.tiles))
    paths: dict[Tile, tuple[Tile, ...]] = {first: (first,)}
    reached = [first]
    for tile in reached:
        onward = [each for each in run.neighbours(tile) if each not in paths]
        paths |= {each: (*paths[tile], each) for each in onward}
        reached += onward
    return paths
