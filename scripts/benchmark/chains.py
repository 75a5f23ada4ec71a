"""Drawn photos of chains, against records that lack one to three of their plays."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from PIL import Image

from companion import Match, Refusal
from companion.camera.repair import repair_from_photo
from companion.core.engine import apply
from companion.core.tiles import Tile
from scripts.benchmark.figures import Figure
from tests.camera.vision.films import Film
from tests.camera.vision.scenes import saved
from tests.camera.vision.studio import Studio
from tests.support.agreement import match_for
from tests.support.simulated_table import played_hands
from tests.support.table_chain import SIDES, written
from tests.support.table_steps import Step

CHAINS = 100
GAMES = (
    *(("partners", 4), ("all-fives", 2), ("draw", 3), ("dominican", 4), ("muggins", 2)),
    *(("block", 2), ("all-fives", 3), ("hughie", 3), ("cuban", 4), ("pip-race", 4)),
)
MOVES = ("open", "play", "draw", "pass", "miss")


class Lapse(NamedTuple):
    """`steps` are what happened, and `match` what was keyed."""

    match: Match
    steps: list[Step]
    tile_set: list[Tile]


def lapse(seed: int) -> Lapse:
    """One to three plays are left out, anywhere after the first. The other tiles still fit."""
    rng, (game, players) = Random(seed), GAMES[seed % len(GAMES)]
    for attempt in range(100):
        hand, steps = next(played_hands(game, players, 100 * seed + attempt))
        plays = [place for place, step in enumerate(steps) if step.kind == "play"]
        if len(plays) < 4:
            continue
        plays = plays[: rng.randint(4, len(plays))]
        steps = [step for step in steps[: plays[-1] + 1] if step.kind in MOVES]
        # Half the time the keyer has looked away for the last few.
        left_out = rng.sample(plays[-3:] if seed // len(GAMES) % 2 else plays, 1 + seed % 3)
        match = match_for(game, players)
        for place, step in enumerate(steps):
            if place not in left_out:
                _key(match, step)
        if len(steps[-1].laid) - len(match.state.hand.chain.laid) == len(left_out):
            return Lapse(match, steps, hand.tile_set)
    raise AssertionError(seed)


def _key(match: Match, step: Step) -> None:
    side = step.side if step.kind == "play" else None
    with suppress(Refusal):
        match.enter(_unnamed(step) if side is None else f"{written(step.tile)} {SIDES[side]}")


def _unnamed(step: Step) -> str:
    return step.line if step.kind == "open" else step.kind


def photo_of(found: Lapse, seed: int) -> bytes:
    film = Film(Studio(seed, found.match.state.rules.highest, size=(1920, 1200)))
    pixels = film.still_life(found.steps, found.tile_set)
    photo: bytes = saved(Image.fromarray(pixels), "JPEG", quality=85)
    return photo


def outcome(seed: int) -> str:
    """ "mend" or "fix" for the true tiles and ends; otherwise "refused" or "wrong"."""
    found = lapse(seed)
    state, truth = found.match.state, found.steps[-1]
    try:
        entry = repair_from_photo(state, photo_of(found, seed)).entry
    except Refusal:
        return "refused"
    after = apply(state, entry) if entry else state
    has_tiles = after.hand.chain.tiles == {tile for _, tile in truth.laid}
    if not has_tiles or sorted(after.ends) != sorted(truth.layout.ends):
        return "wrong"
    return type(entry).__name__.lower()


def figures() -> Iterator[Figure]:
    found = Counter(map(outcome, range(CHAINS)))
    detail = f"{found['mend']} restored by a mend, and {found['fix']} by a fix"
    yield Figure(f"`fix --photo`: refused, of {CHAINS} chains", found["refused"], 5, detail=detail)
    yield Figure("`fix --photo`: put wrong", found["wrong"], 0)
