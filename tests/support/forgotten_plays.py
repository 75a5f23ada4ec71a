"""A keyer who forgets one play, keys a few more moves, and then mends the hand.

A question is answered truly, from the simulated table.
"""

from collections import Counter
from random import Random

from companion import Refusal, state_data
from companion.core.engine import apply
from companion.core.model.chain import End
from companion.core.model.entries import Lay, Mend, Play
from companion.core.notes import no_match_entry
from companion.core.state import Phase
from companion.keeper.slips import with_end
from companion.keeper.turn import open_ends
from tests.support.agreement import match_for
from tests.support.simulated_table import played_hands, shown
from tests.support.table_chain import is_double

MOVES = ("open", "play", "draw", "pass", "miss")


def _joystick(state, step, end):
    return Lay(step.side, step.leaves)


def _taps(state, step, end):
    under = _likest(open_ends(state), end)
    return under and under.plays[step.leaves]


def _typed(state, step, end):
    """The bare tile, and its end only if that is asked for."""
    play = Play(step.tile)
    try:
        apply(state, play)
    except Refusal as refusal:
        place = refusal.code == "which-end" and _likest(refusal.fact.values["places"], end)
        if not place:
            return None
        where = {"on": place.number} if place.by_number else {"direction": place.direction}
        return play._replace(**where)
    return play


KEYERS = {"joystick": _joystick, "taps": _taps, "typed tiles": _typed}


def _likest(offered, end):
    """The very end that the tile lies on, or else one that shows its number."""
    showing = [each for each in offered if each.end.number == end.number]
    return max(showing, key=lambda each: each.end == end, default=None)


def mend_outcomes(game, players, seeds, *, keyer="joystick", share=1.0, **settings):
    """Forget a `share` of the plays of two hands for each seed, one at a time, and count:

    "noticed", where a later move could not be keyed; else "refused", "wrong", "true", or
    "asked" for one that is true once its questions are answered.
    """
    outcomes = Counter()
    for seed in seeds:
        match, rng = match_for(game, players, **settings), Random(seed)
        for _, steps in played_hands(game, players, seed, max_hands=2, **settings):
            moves = [step for step in steps if step.kind in MOVES]
            for number, step in enumerate(steps, 1):
                if step.kind == "play" and moves[number:] and rng.random() < share:
                    so_far = moves[: number + rng.randint(1, 4)]
                    outcomes[_forget(match.state, KEYERS[keyer], so_far, number)] += 1
                match.enter(step.line)
    return outcomes


def _forget(state, keyer, moves, number):
    """`moves` are those of the hand so far, and that `number` among them is not keyed."""
    mend = Mend(number, _entry(state, keyer, moves, number), before=True)
    for later in range(number + 1, len(moves) + 1):
        entry = state.phase == Phase.PLAYING and _entry(state, keyer, moves, later)
        if not entry:
            return "noticed"
        try:
            state = apply(state, entry)
        except Refusal:
            return "noticed"
    while True:
        try:
            mended = apply(state, mend)
        except Refusal as refusal:
            assert refusal.reason and refusal.way_on
            if refusal.code != "which-end":
                return "refused"
            # The record's numbers are one short, for want of the forgotten move.
            asked = refusal.fact.values
            place = _likest(asked["places"], _end_covered(moves, asked["move"] + 1))
            if place is None:
                return "refused"
            mend = with_end(mend, refusal, place.direction)
        else:
            if not _agrees(mended, moves[-1], knows_left=keyer is _joystick):
                return "wrong"
            return "asked" if mend.ends else "true"


def _entry(state, keyer, moves, number):
    step = moves[number - 1]
    if step.kind != "play":
        return no_match_entry(state)
    return keyer(state, step, _end_covered(moves, number))


def _end_covered(moves, number):
    tip = moves[number - 2].layout.tips[moves[number - 1].side]
    return End(tip.number, bool(tip.tile and is_double(tip.tile)), started=tip.tile is not None)


def _agrees(state, truth, knows_left):
    """A keyer who never says left or right leaves the order of the ends to the record."""
    got, expected = shown(state_data(state), truth.expected), dict(truth.expected)
    if not knows_left:
        got["ends"], expected["ends"] = sorted(got["ends"]), sorted(expected["ends"])
    laid = tuple((each.seat, tuple(each.tile)) for each in state.hand.chain.laid)
    return got == expected and laid == truth.laid
