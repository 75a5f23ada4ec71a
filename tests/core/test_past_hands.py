"""A recount, rewrite or strike that skips the later hands gives what going through them would."""

from collections import Counter
from random import Random

import pytest

from companion import Refusal
from companion.core.model.trail import Trail
from tests.core.keying import check_the_long_way_agrees, keyed


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pip-race", {"target": 100_000, "bonus_after_tie": 7}),
        ("pip-race", {"target": 150}),
        ("puerto-rican", {"target": "none", "bonus_after_tie": 5}),
        ("all-fives", {"target": 2000}),
        ("jamaican", {"target": 99}),
        ("draw", {"target": 900, "keyed": "scores", "next_lead": "rotate", "tie": "leader"}),
    ],
)
def test_the_short_way_agrees_with_the_long(game, settings):
    quick, rng = keyed(game, 4, **settings), Random(game)
    recounts = Counter()
    for _ in range(300):
        counts = " ".join(str(rng.randint(1, 4)) for _ in range(4))
        hand, name = rng.randint(1, quick.state.number), rng.choice(quick.state.names)
        line = rng.choice(
            [
                "blocked",
                "blocked",
                f"count {counts}",
                f"count --hand {hand} {counts}",
                f"count --hand {hand} {counts}",
                f"won {name} {rng.randint(0, 4)} --hand {hand}",
                f"round {rng.randint(0, 1)} 0 --hand {hand}",
                rng.choice([f"strike {hand}", "round 0 0", f"won {name} 2"]),
                f"score {name} {rng.randint(-9, 9)}",
                rng.choice([f"seat {name} Sub{hand}", f"leave {name}", f"join {name}", "round 1"]),
            ]
        )
        try:
            quick.enter(line)
        except Refusal:
            continue
        check_the_long_way_agrees(quick.state)
        if hand < quick.state.number and ("--hand" in line or "strike" in line):
            recounts[line.split()[0]] += 1
    assert all(recounts[verb] > 1 for verb in ("count", "won", "round", "strike")), recounts


def test_a_trail_is_a_list_that_never_changes():
    trail = Trail()
    for number in range(200):
        trail = trail.plus(number)
    changed = trail.replacing(70, "x").replacing(199, "y")
    assert list(trail) == [trail[place] for place in range(200)] == list(range(200))
    assert (changed[70], changed[-1], changed[71], len(changed)) == ("x", "y", 71, 200)
