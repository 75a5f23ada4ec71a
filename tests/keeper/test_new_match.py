"""A new match does not take the place of one that its keyer has not seen."""

import pytest

from companion import Table, history
from companion.core.rules import Setup
from companion.files.games import load_rules
from companion.keeper.keeper import Keeper


@pytest.mark.parametrize(
    ("before", "meanwhile"),
    [
        ([], "new draw Ada Ben"),
        (["new draw Ada Ben"], "Ada: 6-6"),
        (["new draw Ada Ben"], "new block Ada Ben"),
    ],
)
def test_a_start_is_refused_if_somebody_has_keyed_since(home, before, meanwhile):
    setup = Setup("draw", load_rules("draw"), ("Cy", "Di"))
    with Table(home) as table:
        keeper = Keeper(table)
        for line in before:
            table.enter(line)
        seen = keeper.look()
        table.enter(meanwhile)
        matches = history(table)
        assert keeper.start(setup, seen).is_outdated
        assert history(table) == matches
        assert keeper.start(setup, keeper.look()).state.names == ("Cy", "Di")
