"""What the table most likely does next. The prompt and the device both offer these."""

from companion.core.model.entries import Draw, Entry, Miss, Pass
from companion.core.rules.choices import NoMatch
from companion.core.state import State


def no_match_entry(state: State) -> Entry:
    """What "no match" means now: a draw, a pass or a miss."""
    if state.rules.blind:
        return Miss()
    if state.hand.boneyard:
        return Draw()
    return Pass()


def block_is_likely(state: State) -> bool:
    """The chain is closed; or, in a blind game, a full round has been missed."""
    if state.phase != "playing":
        return False
    hand = state.hand
    missed_a_round = hand.passes >= len(hand.seats_in_play) and not hand.boneyard
    return state.closed or (state.rules.blind and missed_a_round)


def may_hold_more(state: State) -> int | None:
    """The seat that has just gone out by the record, where a forgotten draw could explain it."""
    hand, rules = state.hand, state.rules
    if hand.ending is None or hand.ending.how != "out" or not hand.chain.ends:
        return None
    # Even with the boneyard empty: `draw all` or a forced pass may have hidden the slip.
    could_have_drawn = rules.no_match == NoMatch.DRAW and rules.follows_tiles
    counted = any(holding.pips is not None for holding in hand.holdings) or hand.total is not None
    return hand.ending.seat if could_have_drawn and not counted else None
