"""Whatever is typed, the engine answers with a state or a refusal, and the table can go on."""

from contextlib import suppress
from random import Random

import pytest

from companion import Refusal
from companion.core.scoring.bonuses import BONUSES
from companion.views.data import explain_data, hint_data
from tests.support.agreement import match_for
from tests.support.simulated_table import GAMES, NAMES

SETTINGS = [
    {},
    {"deal": 2},
    {"keyed": "plays"},
    {"keyed": "scores"},
    {"deal": 2, "teams": True, "both_out": True},
    {"deal": 3, "reserve": 2, "block_winner": "blocker-or-next", "tie": "leader"},
    {"deal": 2, "spinner": True, "arms_open": "at-once", "target": 5},
]
FORMS = [
    *["{fit}", "{fit} {end}", "{name}: {fit} {end}{force}"] * 5,
    *["pass{force}", "miss", "draw", "count {name} {pips}{force}", "fix {clauses}"] * 3,
    "{name}: {double}",
    "{name}: {tile}{force}",
    "flip {tile} {end}{force}",
    "miss {tile}{force}",
    "glimpse {name}",
    "glimpse {name} {tile}",
    "draw {few}",
    "draw all",
    "blocked{force}",
    "{name}: blocked{force}",
    "out {name}{force}",
    "count",
    "count {counts}{force}",
    "count {name} {tile} {double}{force}",
    "count --total {pips}{force}",
    "count --hand {few} {counts}{force}",
    "count --hand {few} {name} {pips}{force}",
    "count --hand {few} --total {pips}{force}",
    "score {name} {points}",
    "claim {bonus} {name}",
    "redeal",
    "undo {few}",
    "redo",
]
CLAUSES = [
    "ends {few} {few2}",
    "ends {double} {few}",
    "ends {few} {few2} {few} {double}",
    "turn {name}",
    "tiles {name} {few}",
    "discards {name} {few}",
    "played {tile} {name}",
    "unplayed {laid}",
    "opener {name}",
]


def any_entry(rng, state):
    """Mostly near enough to the state to be accepted, so that the hand gets somewhere."""

    def words():
        number, other = rng.randrange(7), rng.randrange(7)
        return {
            "name": rng.choice(state.names),
            "tile": f"{number}-{other}",
            "double": rng.choice(["6-6", f"{number}-{number}"]),
            "fit": f"{rng.choice(state.ends or [number])}-{other}",
            "laid": rng.choice([laid.tile for laid in state.hand.chain.laid] or ["6-6"]),
            "end": rng.choice(["left", "right", "up", "down", f"on {other}"]),
            "force": rng.choice(["", " --force"]),
            "few": rng.randrange(4),
            "few2": rng.randrange(7),
            "pips": rng.randrange(30),
            "points": rng.choice([-50, -1, 1, 5, 50]),
            "counts": " ".join(str(rng.randrange(12)) for _ in state.names),
            "bonus": rng.choice(list(BONUSES)),
        }

    clauses = " ".join(rng.choice(CLAUSES).format(**words()) for _ in range(rng.randint(1, 3)))
    return rng.choice(FORMS).format(clauses=clauses, **words())


def check_is_coherent(state):
    data = hint_data(state) | explain_data(state, state)
    held = [player.get(field) for player in data["players"] for field in ("tiles", "stack")]
    assert all(number is None or number >= 0 for number in [*held, data["boneyard"]])
    assert bool(data["counts_needed"]) == (data["phase"] == "counting")
    assert bool(data["match_winners"]) == (data["phase"] == "over")
    if data["phase"] == "playing":
        assert state.tiles(state.names.index(data["turn"])) != 0


def check_can_be_scored(match):
    """The table's word is enough to settle the hand, with no undo."""
    before = len(match.entries)
    if match.state.phase in ("opening", "playing"):
        match.enter(f"{match.state.turn or 'North'}: blocked --force")
    while needed := match.state.seats_to_count:
        match.enter(f"count {NAMES[needed[0]]} 7 --force")
    assert match.state.phase in ("settled", "over")
    if len(match.entries) > before:
        match.enter(f"undo {len(match.entries) - before}")


def wander(game, seed, entries):
    """Key arbitrary entries, checking each state. Gives the phases that were reached."""
    rng, match, phases = Random(f"{game} {seed}"), None, set()
    while match is None:
        with suppress(Refusal):
            match = match_for(game, rng.randint(2, 5), **rng.choice(SETTINGS))
    for _ in range(entries):
        try:
            state = match.enter(any_entry(rng, match.state))
        except Refusal as refusal:
            assert refusal.reason and refusal.way_on
            continue
        phases.add(state.phase)
        check_is_coherent(state)
        if state.rules.chain:
            check_can_be_scored(match)
    return phases


@pytest.mark.parametrize("game", GAMES)
def test_any_entries_give_a_state_or_a_refusal_and_no_dead_end(game):
    phases = set().union(*(wander(game, seed, 120) for seed in range(5)))
    assert phases >= {"playing", "settled"}


def test_any_entries_in_a_tally():
    assert set().union(*(wander("tally", seed, 200) for seed in range(3))) >= {"opening"}
