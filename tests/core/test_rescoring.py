"""A recount, rewrite or strike that skips the later hands gives what going through them would."""

from collections import Counter
from random import Random

import pytest

from companion import Refusal
from companion.core import rescoring
from companion.core.model.trail import Trail
from tests.core.keying import keyed
from tests.support.simulated_table import NAMES


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pip-race", {"target": 100_000, "bonus_after_tie": 7}),
        ("pip-race", {"target": 150}),
        ("puerto-rican", {"target": "none", "bonus_after_tie": 5}),
        ("all-fives", {"target": 2000}),
        ("jamaican", {"target": 99}),
    ],
)
def test_the_short_way_agrees_with_the_long(game, settings, monkeypatch):
    quick, slow, rng = keyed(game, 4, **settings), keyed(game, 4, **settings), Random(game)
    recounts = Counter()
    for _ in range(300):
        counts = " ".join(str(rng.randint(1, 4)) for _ in range(4))
        hand = rng.randint(1, quick.state.number)
        line = rng.choice(
            [
                "blocked",
                "blocked",
                f"count {counts}",
                f"count --hand {hand} {counts}",
                f"count --hand {hand} {counts}",
                f"won {rng.choice(NAMES[:4])} {rng.randint(0, 4)} --hand {hand}",
                f"round {rng.randint(0, 1)} 0 --hand {hand}",
                rng.choice([f"strike {hand}", "round 0 0", "won North 2"]),
                f"score {rng.choice(NAMES[:4])} {rng.randint(-9, 9)}",
            ]
        )
        try:
            quick.enter(line)
        except Refusal:
            continue
        with monkeypatch.context() as patch:
            patch.setattr(rescoring, "_shifted", lambda *_: None)
            slow.enter(line)
        assert quick.state == slow.state
        assert quick.state.past == slow.state.past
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
