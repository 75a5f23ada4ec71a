"""Blind games: each player's stack and discards, misses, glimpses, and the block."""

from companion.core.model.entries import Glimpse, Miss
from companion.core.model.hand import CHAIN_DOUBT, PILES_DOUBT, Hand, Holding
from companion.core.model.proof import overruled
from companion.core.play import turns
from companion.core.play.checks import check_in_set, check_not_ended, check_unplayed, seat_in_turn
from companion.core.rules import Setup
from companion.core.tiles import Tile
from companion.errors import Refusal

_LOOK_AGAIN = "Look at the tile again; `undo` takes back a wrong entry, and --force overrules."


def check_blind(setup: Setup) -> None:
    if not setup.rules.blind:
        raise Refusal(
            "not-in-game",
            "No tiles are turned over in this game.",
            "Key the tile that is laid, or `draw` or `pass`.",
        )


def cannot_turn(setup: Setup, hand: Hand, seat: int, tile: Tile) -> Refusal | None:
    """Why this cannot be the tile that a player has just turned over."""
    holding, name = hand.holdings[seat], setup.names[seat]
    if not hand.from_boneyard and holding.glimpsed_tile not in (None, tile):
        reason = f"{name} glimpsed {holding.glimpsed_tile}, and must turn that tile."
        return Refusal("not-glimpsed", reason, _LOOK_AGAIN)
    return _cannot_hold(setup, hand, seat, tile, hand.from_boneyard)


def _cannot_hold(
    setup: Setup, hand: Hand, seat: int, tile: Tile, from_boneyard: bool
) -> Refusal | None:
    holding, name = hand.holdings[seat], setup.names[seat]
    owner = next((each for each in setup.seats if tile in hand.holdings[each].known), None)
    if owner is not None and (owner != seat or from_boneyard):
        reason = f"{tile} is known to be {setup.names[owner]}'s."
    elif from_boneyard:
        return None
    elif tile in holding.known_discards and holding.stack:
        reason = f"{tile} is among {name}'s discards, not in the stack."
    elif owner is None and holding.all_known:
        reason = f"All of {name}'s tiles have been seen, and {tile} is not one of them."
    else:
        return None
    return Refusal("not-held", reason, _LOOK_AGAIN)


def after_laying(hand: Hand, seat: int, tile: Tile) -> Hand:
    """New ends make every discard worth turning again."""
    holdings = tuple(
        holding._replace(fresh_discards=0, exhausted=False, known=holding.known - {tile})
        for holding in hand.holdings
    )
    hand = hand._replace(holdings=holdings)
    return hand if hand.from_boneyard else hand.with_holding(seat, _turned(holdings[seat]))


def miss(setup: Setup, hand: Hand, entry: Miss) -> Hand:
    check_blind(setup)
    seat = seat_in_turn(setup, hand, entry.by)
    tile = entry.tile or (None if hand.from_boneyard else hand.holdings[seat].glimpsed_tile)
    if tile is not None:
        hand = _checked_miss(setup, hand, seat, tile, entry.force)
    hand = put_away(setup, hand, seat, tile)
    if hand.from_boneyard:
        return hand
    if is_blocked(hand):
        return turns.block(setup, hand, entry.force)
    return turns.end_turn(setup, hand, seat)


def _checked_miss(setup: Setup, hand: Hand, seat: int, tile: Tile, force: bool) -> Hand:
    check_in_set(setup, tile)
    way_on = f"Look at the tile again; if it is not on the chain, `fix unplayed {tile}`."
    check_unplayed(setup, hand, tile, way_on)
    hand = overruled(hand, cannot_turn(setup, hand, seat, tile), force, PILES_DOUBT)
    if directions := hand.chain.directions_for(tile):
        raise Refusal(
            "must-play",
            f"{tile} fits the open {hand.chain.ends[directions[0]].number}, so it must be laid.",
            f"Key `{tile}`. If the table shows other ends, `fix ends N N`.",
        )
    return hand


def put_away(setup: Setup, hand: Hand, seat: int, tile: Tile | None) -> Hand:
    """Deal with a turned tile that does not fit. The turn goes on if the boneyard is next."""
    holding = hand.holdings[seat]
    seen = frozenset([tile] if tile and holding.tiles is not None else [])
    holding = holding._replace(known=holding.known | seen)
    if hand.from_boneyard:
        hand = hand.with_holding(seat, _discarded(holding, seen)).with_more_tiles(seat, 1)
        hand = hand._replace(boneyard=hand.boneyard and hand.boneyard - 1, from_boneyard=False)
    elif setup.rules.has_boneyard and hand.boneyard:
        return hand.with_holding(seat, _turned(holding))._replace(from_boneyard=True)
    else:
        holding = _discarded(_turned(holding), seen)
        spent = holding.stack == 0 and holding.fresh_discards == holding.discards
        hand = hand.with_holding(seat, holding._replace(exhausted=holding.exhausted or spent))
    return hand._replace(passes=hand.passes + 1)


def _turned(holding: Holding) -> Holding:
    return holding._replace(glimpsed=False, glimpsed_tile=None)


def _discarded(holding: Holding, seen: frozenset[Tile]) -> Holding:
    if holding.tiles is None:
        return holding
    return holding._replace(
        discards=holding.discards + 1,
        fresh_discards=holding.fresh_discards + 1,
        known_discards=holding.known_discards | seen,
    )


def is_blocked(hand: Hand) -> bool:
    """Every tile held has been seen against these ends, and none fits.

    One round of misses is not enough, and nothing is declared from a record in doubt.
    """
    if hand.boneyard != 0 or hand.doubts & {PILES_DOUBT, CHAIN_DOUBT}:
        return False
    holdings = [hand.holdings[seat] for seat in hand.seats_in_play]
    if all(holding.exhausted for holding in holdings):
        return True
    return all(holding.all_known for holding in holdings) and not any(
        hand.chain.directions_for(tile) for holding in holdings for tile in holding.known
    )


def glimpse(setup: Setup, hand: Hand, entry: Glimpse) -> Hand:
    check_blind(setup)
    check_not_ended(hand)
    seat, tile = entry
    holding = hand.holdings[seat]._replace(glimpsed=True)
    if tile is not None:
        check_in_set(setup, tile)
        check_unplayed(setup, hand, tile, "Look at the tile again.")
        if holding.glimpsed_tile not in (None, tile):
            reason = f"{setup.names[seat]} glimpsed {holding.glimpsed_tile}, which is still on top."
            raise Refusal("not-glimpsed", reason, "Look at the tile again, or `undo`.")
        if objection := _cannot_hold(setup, hand, seat, tile, from_boneyard=False):
            raise Refusal(objection.code, objection.reason, "Look at the tile again, or `undo`.")
        known = holding.known if holding.tiles is None else holding.known | {tile}
        holding = holding._replace(glimpsed_tile=tile, known=known)
    hand = hand.with_holding(seat, holding)
    return hand.ended("blocked", hand.last_layer) if hand.begun and is_blocked(hand) else hand
