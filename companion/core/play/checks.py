"""Checks that several kinds of entry share."""

from companion.core.model.hand import Hand
from companion.core.rules import Setup
from companion.core.tiles import Tile
from companion.errors import Refusal


def check_in_set(setup: Setup, tile: Tile) -> None:
    if tile in setup.tiles:
        return
    highest = setup.rules.highest
    left_out = "" if tile.high > highest else f" without {tile}"
    raise Refusal(
        "not-in-set",
        f"{tile} is not in this set, which runs up to {highest}-{highest}{left_out}.",
        "Look at the tile again.",
    )


def check_unplayed(setup: Setup, hand: Hand, tile: Tile, way_on: str) -> None:
    for laid in hand.chain.laid:
        if laid.tile == tile:
            reason = f"{tile} is on the table already: {setup.names[laid.seat]} laid it."
            raise Refusal("already-played", reason, way_on)


def check_not_ended(hand: Hand) -> None:
    if hand.ending:
        raise Refusal(
            "wrong-phase",
            "This hand has ended.",
            "Give any counts that are needed, then the next hand's first tile. "
            "If it has not ended, `undo`, or `fix tiles NAME N` for a player who is not out.",
        )


def seat_in_turn(setup: Setup, hand: Hand, by: int | None) -> int:
    """Who acts now, in a hand that is being played."""
    check_not_ended(hand)
    if hand.turn is None or not hand.chain.ends:
        raise Refusal(
            "wrong-phase",
            "No tile has been laid in this hand.",
            f"Key the first one, as in `{setup.names[0]}: 6-6`.",
        )
    if by is not None and by != hand.turn:
        name = setup.names[by]
        raise Refusal(
            "wrong-turn",
            f"It is {setup.names[hand.turn]}'s turn, not {name}'s.",
            f"If a key was missed, `fix turn {name}` moves the turn, "
            f"and so does `{name}: TILE --force`.",
        )
    return hand.turn
