"""Bonuses. A new one is a test, a row of `BONUSES` and a `bonus_` setting of the same name."""

from collections.abc import Callable
from typing import NamedTuple

from companion.core.model import proof
from companion.core.model.chain import Laid
from companion.core.model.entries import Claim
from companion.core.model.hand import Hand
from companion.core.rules import Rules, Setup
from companion.core.tiles import DOUBLE_BLANK
from companion.errors import Refusal
from companion.phrases import listed, nearest
from companion.text import quoted


class Bonus(NamedTuple):
    """`earned` judges the tile just laid. A bonus `for_going_out` is paid only on the last one."""

    title: str
    meaning: str
    earned: Callable[[Setup, Hand, Laid], bool]
    for_going_out: bool = True
    # One tile cannot earn both a bonus that needs a double and one that does not.
    needs_a_double: bool = False


def _fits_both_ways(setup: Setup, hand: Hand, laid: Laid) -> bool:
    return not laid.tile.is_double and set(laid.tile) <= set(laid.ends_before)


def _is_double_blank(setup: Setup, hand: Hand, laid: Laid) -> bool:
    return laid.tile == DOUBLE_BLANK


def _is_key(setup: Setup, hand: Hand, laid: Laid) -> bool:
    others_fit = any(tile.shows_any(laid.ends_before) for tile in proof.unplayed(setup, hand))
    return _fits_both_ways(setup, hand, laid) and proof.chain_is_known(hand) and not others_fit


def _all_others_passed(setup: Setup, hand: Hand, laid: Laid) -> bool:
    again = [each.seat for each in hand.chain.laid[-2:]] == [laid.seat] * 2
    return again and hand.passes == len(setup.names) - 1


_BOTH_WAYS = "going out with a tile that fits two different open numbers"
BONUSES = {
    "capicu": Bonus("capicú", _BOTH_WAYS, _fits_both_ways),
    "capicua": Bonus("capicúa", _BOTH_WAYS, _fits_both_ways),
    "chuchazo": Bonus("chuchazo", "going out with 0-0", _is_double_blank, needs_a_double=True),
    "key": Bonus("key", "going out with the only tile that fits, on two different ends", _is_key),
    "paso-corrido": Bonus(
        "paso corrido", "laying again after all the others pass", _all_others_passed, False
    ),
}


def in_play(rules: Rules) -> dict[str, int]:
    """The bonuses that a game pays, and what each is worth."""
    worth = {name: getattr(rules, f"bonus_{name.replace('-', '_')}") for name in BONUSES}
    return {name: points for name, points in worth.items() if points}


def after_laying(setup: Setup, hand: Hand) -> Hand:
    """Pay the bonuses that do not wait for the end. `hand.passes` is as before the tile."""
    laid = hand.chain.laid[-1]
    for name, points in in_play(setup.rules).items():
        bonus = BONUSES[name]
        if not bonus.for_going_out and bonus.earned(setup, hand, laid):
            hand = hand.marking("bonus", laid.seat, points, bonus.title)
    return hand


def for_going_out(setup: Setup, hand: Hand) -> list[tuple[str, int]]:
    """The titles and points of what the last tile earned, or the table claimed."""
    if hand.ending is None or hand.ending.how != "out":
        return []
    on_record = hand.last_tile_keyed and hand.last_layer == hand.ending.seat
    last = hand.chain.laid[-1] if on_record else None
    return [
        (bonus.title, points)
        for name, points in in_play(setup.rules).items()
        if (bonus := BONUSES[name]).for_going_out
        and (name in hand.claims or (last and bonus.earned(setup, hand, last)))
    ]


def for_winning(rules: Rules, hand_number: int, after_tie: bool) -> list[tuple[str, int]]:
    """What any winner of this hand gets, however it ended."""
    offered = [
        (f"hand {hand_number}", sum(rules.bonus_hands[hand_number - 1 : hand_number])),
        ("after a tie", rules.bonus_after_tie if after_tie else 0),
    ]
    return [(title, points) for title, points in offered if points]


def claim(setup: Setup, hand: Hand, entry: Claim) -> Hand:
    paid = in_play(setup.rules)
    if entry.bonus not in paid:
        raise Refusal(
            "unknown-bonus",
            f"This game has no bonus called {quoted(entry.bonus)}.",
            f"{nearest(entry.bonus, paid)}It has {listed(paid) or 'none'}; "
            "`score NAME +N` adds any points.",
        )
    bonus = BONUSES[entry.bonus]
    if not bonus.for_going_out:
        if entry.seat is None:
            raise Refusal("usage", "Who earned it?", f"Key `claim {entry.bonus} NAME`.")
        return hand.marking("bonus", entry.seat, paid[entry.bonus], bonus.title)
    how, seat = hand.ending or (None, None)
    if how != "out" or entry.seat not in (None, seat):
        reason = f"A {bonus.title} belongs to the player who has just gone out."
        raise Refusal("wrong-phase", reason, "Key `out NAME` first.")
    earned = dict(for_going_out(setup, hand))
    for other in (each for each in BONUSES.values() if each.title in earned):
        if other == bonus or other.needs_a_double != bonus.needs_a_double:
            reason = f"The last tile has earned a {other.title} already."
            raise Refusal("already-claimed", reason, "If that is wrong, `undo`.")
    return hand._replace(claims=hand.claims | {entry.bonus})
