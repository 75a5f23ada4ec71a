"""What the record claims to prove, against a table that sees every tile."""

from itertools import count, islice

import pytest

from companion import Refusal
from companion.views.data import explain_data, hint_data
from tests.support.agreement import about_to_key, match_for
from tests.support.simulated_table import GAMES, NAMES, simulate
from tests.support.table_chain import pips, written

OPEN_GAMES = ["draw", "block", "pip-race", "partners", "cuban", "all-fives"]


def states(game, players, seeds, **options):
    for seed in seeds:
        match = match_for(game, players, **options)
        for step in simulate(game, players, seed, max_hands=3, varied=True, **options):
            yield match, match.enter(step.line), step


def hands_until(event, game, players):
    """Yield a match and the step for each first hand that comes to this, keyed up to there."""
    for seed in count():
        steps = list(simulate(game, players, seed, max_hands=1))
        if last := next((step for step in steps if event(step)), None):
            match = match_for(game, players)
            for step in steps[: steps.index(last) + 1]:
                match.enter(step.line)
            yield match, last


def is_blocked(step):
    return "blocked" in step.events


@pytest.mark.sweep
@pytest.mark.parametrize("keyed", ["all", "plays"])
@pytest.mark.parametrize("game", [*OPEN_GAMES, "hughie-scored", "hughie-nine"])
def test_no_true_count_is_refused_as_pips_or_as_tiles(game, keyed):
    tried = 0
    for match, state, step in states(game, 4, range(2), keyed=keyed):
        for seat, tiles in enumerate(step.hands if {"out", "blocked"} & step.events else ()):
            for given in filter(None, [str(pips(tiles)), " ".join(map(written, tiles))]):
                assert match.enter(f"count {NAMES[seat]} {given}").hand.pips(seat) == pips(tiles)
                assert match.enter("undo") == state
                tried += 1
    assert tried > 10


@pytest.mark.sweep
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game", ["draw", "pip-race"])
def test_each_single_wrong_count_in_a_blocked_hand_is_refused(game, players):
    for match, step in islice(hands_until(is_blocked, game, players), 2):
        true = [pips(tiles) for tiles in step.hands]
        for seat in range(players):
            for wrong in set(range(100)) - {true[seat]}:
                counts = [*true[:seat], wrong, *true[seat + 1 :]]
                with pytest.raises(Refusal) as caught:
                    match.enter(f"count {' '.join(map(str, counts))}")
                assert caught.value.code in ("impossible-count", "count-mismatch")


def test_a_wrong_count_keyed_by_itself_never_settles_the_hand():
    match, step = next(hands_until(is_blocked, "pip-race", 3))
    start = len(match.entries)
    for seat in range(3):
        for slip in (-10, -1, 1, 10):
            with pytest.raises(Refusal):
                for each, tiles in enumerate(step.hands):
                    match.enter(f"count {NAMES[each]} {pips(tiles) + slip * (each == seat)}")
            assert match.state.phase == "counting"
            if len(match.entries) > start:
                match.enter(f"undo {len(match.entries) - start}")


@pytest.mark.sweep
@pytest.mark.parametrize("keyed", ["all", "plays"])
@pytest.mark.parametrize("game", OPEN_GAMES)
def test_hints_are_true_of_the_real_hands(game, keyed):
    lacks = 0
    players = min(GAMES[game].deal)
    for _, state, step in states(game, players, range(4), keyed=keyed):
        hint = hint_data(state)
        assert "could-have-played" not in [note["code"] for note in hint["notes"]]
        for player, tiles in zip(hint["players"], step.hands, strict=True):
            assert not set(player["lacks"]) & {number for tile in tiles for number in tile}
            lacks += len(player["lacks"])
        unplayed = set(GAMES[game].tile_set(players)) - set(step.layout.tiles)
        assert set(hint["fits"]) == {written(tile) for tile in unplayed if step.layout.fits(tile)}
    assert lacks


@pytest.mark.parametrize("game", ["draw", "pip-race", "cut-throat", "partners"])
def test_the_debrief_names_the_number_the_player_and_the_tile(game):
    closings = hands_until(lambda step: step.expected["closed"] and all(step.hands), game, 4)
    for match, step in islice(closings, 2):
        for state in (match.state, match.enter("blocked")):
            debrief = explain_data(state, state)
            assert debrief["ran_out"] == [step.leaves]
            assert debrief["closed_by"] == {"player": NAMES[step.seat], "tile": written(step.tile)}
        before = match.enter("undo 2")
        debrief = explain_data(before, before)
        assert (debrief["ran_out"], debrief["closed_by"]) == ([], None)


@pytest.mark.sweep
@pytest.mark.parametrize("misses", ["named", "unnamed", "mixed"])
@pytest.mark.parametrize("game", ["hughie", "hughie-boneyard"])
def test_a_blind_hand_is_never_declared_blocked_while_a_held_tile_fits(game, misses):
    blocks = 0
    for _, state, step in states(game, 4, range(4), misses=misses):
        if state.hand.ending and state.hand.ending.how == "blocked":
            assert not any(step.layout.fits(tile) for tiles in step.hands for tile in tiles)
            blocks += 1
    assert blocks


def test_a_block_is_refused_whenever_somebody_must_hold_a_tile_that_fits():
    tried = 0
    for match, step in about_to_key("partners", 4, 6):
        if step.kind == "play":
            with pytest.raises(Refusal) as caught:
                match.enter("blocked")
            assert caught.value.code == "false-block"
            tried += 1
    assert tried > 20
