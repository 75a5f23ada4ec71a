"""Blind Hughie's suggestion of a block, against what the simulated table really holds.

These are small samples: the benchmark's `blocks` part has each game and number of players.
"""

import pytest

from companion.core.notes import notes
from companion.core.play.stacks import chance_of_block
from tests.support.agreement import about_to_key
from tests.support.suggested_blocks import BLIND_GAMES, pooled_block_counts


@pytest.mark.slow
def test_few_suggestions_are_false_and_most_blocks_are_foreseen():
    counts = pooled_block_counts(BLIND_GAMES, range(12), "unnamed")
    assert counts["first"] > 30
    assert counts["false-all"] <= 0.3 * counts["all"]
    assert counts["false-first"] <= 0.3 * counts["first"]
    assert counts["foreseen"] >= counts["unforeseen"]


@pytest.mark.slow
def test_named_misses_prove_most_blocks_at_once():
    counts = pooled_block_counts(BLIND_GAMES, range(6), "named")
    assert counts["at-once"] > 2 * counts["unforeseen"] > 0


@pytest.mark.parametrize(("misses", "bar"), [("unnamed", 0.5), ("named", 0.7)])
def test_a_block_needs_better_odds_to_be_suggested_where_misses_are_named(misses, bar):
    awaited = {"fair", "good"}
    for seed in range(500):
        for match, _ in about_to_key("hughie", 2, seed, misses=misses, max_hands=1):
            state = match.state
            chance = chance_of_block(state.setup, state.hand)
            if state.phase == "playing" and not state.closed and chance > 0.5:
                assert ("block-likely" in {note.code for note in notes(state)}) == (chance >= bar)
                awaited.discard("good" if chance >= 0.7 else "fair")
        if not awaited:
            break
    assert not awaited
