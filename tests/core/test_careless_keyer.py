"""Whole matches keyed with slips, and the ways on that refusals name."""

import re
from itertools import pairwise

import pytest

from companion import Refusal, state_data
from tests.support.agreement import match_for
from tests.support.careless_keyer import cost_of_slips, key_carelessly
from tests.support.simulated_table import NAMES, simulate
from tests.support.table_chain import SIDES, pips, written

TABLES = [
    ("draw", 2),
    ("block", 3),
    ("pip-race", 3),
    ("partners", 4),
    ("hughie", 3),
    ("hughie-scored", 5),
    ("all-fives", 2),
    ("all-fives", 4),
]


def scores(data):
    return [player["score"] for player in data["players"]]


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_careless_keyer_ends_each_hand_with_the_true_score(game, players):
    ending = {"target": 3} if game in ("draw", "block") else {}
    outcomes = [key_carelessly(game, players, seed, **ending) for seed in range(3)]
    for outcome in outcomes:
        for shown, true in outcome.hands:
            assert (shown["hand"], scores(shown)) == (true["hand"], scores(true))
            assert shown["match_winners"] == true["match_winners"]
        assert outcome.hands[-1][0]["phase"] == "over"
    assert all(outcome.slips for outcome in outcomes)
    assert any(outcome.refusals for outcome in outcomes)


def test_a_slip_costs_under_two_entries_and_care_costs_none():
    slips, extra = cost_of_slips("pip-race", 3, range(6))
    assert slips > 10
    assert 0 < extra < 2
    assert cost_of_slips("pip-race", 3, range(2), slip_rate=0) == (0, 0)


def with_one_forgotten(game, players, kind):
    """For each entry of that kind in some hands: the match up to it, and the steps from it on."""
    for seed in range(3):
        steps = list(simulate(game, players, seed, max_hands=1))
        for place, step in enumerate(steps):
            if step.kind == kind and step.expected["turn"]:
                match = match_for(game, players)
                for earlier in steps[:place]:
                    match.enter(earlier.line)
                yield match, steps[place:]


def finish_hand(match, steps):
    """Key the rest with care, and say how it ended if the product could not tell."""
    last = steps[-1]
    for step in steps:
        if step.kind != "count" and match.state.phase == "playing":
            match.enter(step.line)
    if match.state.phase == "playing":
        out = [NAMES[seat] for seat, tiles in enumerate(last.hands) if not tiles]
        match.enter(f"out {out[0]}" if out else "blocked")
    while needed := match.state.seats_to_count:
        match.enter(f"count {NAMES[needed[0]]} {pips(last.hands[needed[0]])}")
    return state_data(match.state)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "players", "kind"),
    [
        ("pip-race", 3, "draw"),
        ("pip-race", 3, "play"),
        ("block", 3, "pass"),
        ("partners", 4, "pass"),
        ("partners", 4, "play"),
        ("hughie-scored", 3, "play"),
    ],
)
def test_one_fix_makes_up_for_a_forgotten_entry(game, players, kind):
    tried = 0
    for match, (forgotten, *rest) in with_one_forgotten(game, players, kind):
        true, name = forgotten.expected, NAMES[forgotten.seat]
        clauses = {
            "draw": f"tiles {name} {len(forgotten.hands[forgotten.seat])}",
            "pass": f"turn {true['turn']}",
        }.get(kind) or (
            f"played {written(forgotten.tile)} {name} "
            f"ends {true['ends'][0]} {true['ends'][1]} turn {true['turn']}"
        )
        data = state_data(match.enter(f"fix {clauses}"))
        for field in ("turn", "ends", "boneyard", "pips"):
            assert data[field] == true[field]
        assert finish_hand(match, rest)["result"] == rest[-1].expected["result"]
        tried += 1
    assert tried > 2


def named_ways_on(refusal, before, step):
    """The entries that a refusal names, with the blanks filled in by looking at the table."""
    true = before.expected
    held = " ".join(f"tiles {each['name']} {each['tiles']}" for each in true["players"])
    for way in re.findall(r"`((?:fix|pass --force|blocked|out)[^`]*)`", refusal.way_on):
        way = way.replace("ends N N", f"ends {true['ends'][0]} {true['ends'][1]}")
        way = way.replace("turn NAME", f"turn {true['turn']}")
        yield re.sub(r"tiles \w+ N( tiles \w+ N)?", held, way)
    if "--force" in refusal.way_on:
        yield f"{named(step)} --force"


def named(step):
    """A careful line that says who acts and where, so that a slip is caught as soon as can be."""
    if step.kind == "play":
        return f"{NAMES[step.seat]}: {written(step.tile)} {SIDES[step.side]}"
    return step.line if step.kind == "count" else f"{NAMES[step.seat]}: {step.line}"


def gets_past(match, refusal, before, step, entries=2):
    """Whether the ways on that are named get this step keyed within so many extra entries."""
    for way in named_ways_on(refusal, before, step) if entries else ():
        try:
            match.enter(way)
        except Refusal:
            continue
        try:
            if not way.endswith("--force"):
                match.enter(named(step))
            return True
        except Refusal as next_refusal:
            if gets_past(match, next_refusal, before, step, entries - 1):
                return True
        match.enter("undo")
    return False


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "players", "kind", "codes"),
    [
        ("pip-race", 2, "draw", "must-draw impossible-count"),
        ("draw", 3, "play", "wrong-turn"),
        ("partners", 4, "pass", "wrong-turn"),
        ("partners", 4, "play", "wrong-turn"),
        ("hughie", 3, "miss", "wrong-turn"),
        ("hughie", 3, "play", "wrong-turn"),
    ],
)
def test_the_refusal_after_a_forgotten_entry_names_a_way_on_that_works(game, players, kind, codes):
    met = set()
    for match, steps in with_one_forgotten(game, players, kind):
        for before, step in pairwise(steps):
            if step.kind == "count" and match.state.phase != "counting":
                break
            try:
                match.enter(named(step))
            except Refusal as refusal:
                met.add(refusal.code)
                assert gets_past(match, refusal, before, step), f"{step.line}: {refusal}"
                break
    assert met >= set(codes.split())
