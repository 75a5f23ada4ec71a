"""One `mend` puts right a play that was forgotten at the joystick."""

from collections import Counter

import pytest

from tests.support.forgotten_plays import mend_outcomes
from tests.support.simulated_table import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_mend_gives_the_true_state_or_says_why_not(game):
    seatings = GAMES[game].deal
    seeds = range(4 // len(seatings))
    outcomes = sum((mend_outcomes(game, players, seeds) for players in seatings), Counter())
    assert outcomes["true"] >= max(25, 19 * outcomes["refused"])
    assert not outcomes["wrong"]
