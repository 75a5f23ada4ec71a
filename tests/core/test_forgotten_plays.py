"""One `mend` puts right a forgotten play, however the plays are keyed."""

import pytest

from tests.support.forgotten_plays import KEYERS, mend_outcomes
from tests.support.simulated_table import GAMES


@pytest.mark.sweep
@pytest.mark.parametrize("keyer", KEYERS)
@pytest.mark.parametrize("game", GAMES)
def test_a_mend_gives_the_true_state(game, keyer):
    outcomes = mend_outcomes(game, max(GAMES[game].deal), range(2), keyer=keyer)
    assert outcomes["true"] >= 10
    assert (outcomes["wrong"], outcomes["refused"]) == (0, 0)
