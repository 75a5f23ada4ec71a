"""A recount that skips the later hands gives what going through them would."""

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
        ("all-fives", {"target": 900}),
        ("jamaican", {"target": 99}),
    ],
)
def test_the_short_way_agrees_with_the_long(game, settings, monkeypatch):
    quick, slow, rng = keyed(game, 4, **settings), keyed(game, 4, **settings), Random(game)
    recounts = 0
    for _ in range(400):
        counts = " ".join(str(rng.randint(1, 4)) for _ in range(4))
        hand = rng.randint(1, quick.state.number)
        line = rng.choice(
            [
                "blocked",
                f"count {counts}",
                f"count --hand {hand} {counts}",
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
        recounts += "--hand" in line and hand < quick.state.number
    assert recounts > 10


def test_a_trail_is_a_list_that_never_changes():
    trail = Trail()
    for number in range(200):
        trail = trail.plus(number)
    changed = trail.replacing(70, "x").replacing(199, "y")
    assert list(trail) == [trail[place] for place in range(200)] == list(range(200))
    assert (changed[70], changed[-1], changed[71], len(changed)) == ("x", "y", 71, 200)
