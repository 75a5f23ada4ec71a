"""A keyer at the joystick who forgets one play, keys a few more moves, and then mends the hand."""

from collections import Counter
from random import Random

from companion import Refusal, state_data
from companion.core.notes import no_match_entry
from tests.support.agreement import match_for
from tests.support.simulated_table import played_hands, shown
from tests.support.table_chain import SIDES

MOVES = ("open", "play", "draw", "pass", "miss")


def mend_outcomes(game, players, seeds, *, share=1.0, **settings):
    """Forget a `share` of the plays of two hands for each seed, one at a time, and count:

    "noticed", where a later key was refused; else "true", "refused" or "wrong", for the mend.
    """
    outcomes = Counter()
    for seed in seeds:
        match, rng = match_for(game, players, **settings), Random(seed)
        for _, steps in played_hands(game, players, seed, max_hands=2, **settings):
            for place, step in enumerate(steps):
                later = [each for each in steps[place + 1 :] if each.kind in MOVES]
                if step.kind == "play" and later and rng.random() < share:
                    outcomes[_forget(match, place + 1, step, later[: rng.randint(1, 4)])] += 1
                match.enter(step.line)
    return outcomes


def _forget(match, number, forgotten, later):
    before = len(match.entries)
    try:
        if not all(_press(match, step) for step in later):
            return "noticed"
        try:
            state = match.enter(f"mend before {number} {forgotten.line}")
        except Refusal as refusal:
            assert refusal.reason and refusal.way_on
            return "refused"
        truth = later[-1]
        laid = tuple((each.seat, tuple(each.tile)) for each in state.hand.chain.laid)
        agrees = shown(state_data(state), truth.expected) == truth.expected
        return "true" if agrees and laid == truth.laid else "wrong"
    finally:
        if keyed := len(match.entries) - before:
            match.enter(f"undo {keyed}")


def _press(match, step):
    """Whether the key was accepted."""
    no_match = type(no_match_entry(match.state)).__name__.lower()
    try:
        match.enter(f"{SIDES[step.side]} {step.leaves}" if step.kind == "play" else no_match)
    except Refusal:
        return False
    return True
