"""Blind games: each player's stack and discards, misses, glimpses, and the block."""

from math import comb

from companion.core.model import proof
from companion.core.model.entries import Glimpse, Miss
from companion.core.model.hand import Doubt, Hand, Holding, How
from companion.core.model.proof import overruled
from companion.core.play import turns
from companion.core.play.checks import check_not_ended, check_unplayed, seat_in_turn
from companion.core.rules import Setup
from companion.core.tiles import Tile
from companion.errors import Refusal


def check_blind(setup: Setup, hand: Hand) -> None:
    if not setup.rules.blind:
        draws = hand.boneyard and setup.rules.has_boneyard and setup.rules.follows_tiles
        raise Refusal.of("not-in-game.not-blind", draws=bool(draws))


def cannot_turn(setup: Setup, hand: Hand, seat: int, tile: Tile) -> Refusal | None:
    """Why this cannot be the tile that a player has just turned over."""
    holding, name = hand.holdings[seat], setup.names[seat]
    if not hand.from_boneyard and holding.glimpsed_tile not in (None, tile):
        return Refusal.of("not-glimpsed", name=name, tile=holding.glimpsed_tile)
    return _cannot_hold(setup, hand, seat, tile, hand.from_boneyard)


def _cannot_hold(
    setup: Setup, hand: Hand, seat: int, tile: Tile, from_boneyard: bool
) -> Refusal | None:
    holding, name = hand.holdings[seat], setup.names[seat]
    owner = next((each for each in setup.seats if tile in hand.holdings[each].known), None)
    if owner is not None and (owner != seat or from_boneyard):
        return Refusal.of("not-held.elsewhere", tile=tile, name=setup.names[owner])
    if from_boneyard:
        return None
    if tile in holding.known_discards and holding.stack:
        return Refusal.of("not-held.discarded", tile=tile, name=name)
    if owner is None and holding.all_known:
        return Refusal.of("not-held.all-seen", tile=tile, name=name)
    return None


def after_laying(hand: Hand, seat: int, tile: Tile) -> Hand:
    """New ends make every discard worth turning again."""
    holdings = tuple(
        holding._replace(fresh_discards=0, exhausted=False, tried=0, known=holding.known - {tile})
        for holding in hand.holdings
    )
    hand = hand._replace(holdings=holdings)
    return hand if hand.from_boneyard else hand.with_holding(seat, _turned(holdings[seat]))


def miss(setup: Setup, hand: Hand, entry: Miss) -> Hand:
    check_blind(setup, hand)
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
    check_unplayed(setup, hand, tile, "miss")
    hand = overruled(hand, cannot_turn(setup, hand, seat, tile), force, Doubt.PILES)
    if directions := hand.chain.directions_for(tile):
        raise Refusal.of("must-play", tile=tile, number=hand.chain.ends[directions[0]].number)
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
        tried=max(holding.tried, holding.fresh_discards + 1),
        known_discards=holding.known_discards | seen,
    )


def is_blocked(hand: Hand) -> bool:
    """Every tile held has been seen against these ends, and none fits.

    One round of misses is not enough, and nothing is declared from a record in doubt.
    """
    if hand.boneyard != 0 or hand.doubts & {Doubt.PILES, Doubt.CHAIN}:
        return False
    holdings = [hand.holdings[seat] for seat in hand.seats_in_play]
    if all(holding.exhausted for holding in holdings):
        return True
    return all(holding.all_known for holding in holdings) and not any(
        hand.chain.directions_for(tile) for holding in holdings for tile in holding.known
    )


def block_is_worth_suggesting(setup: Setup, hand: Hand) -> bool:
    """More likely than not; or at least seven chances in ten, where misses are being named.

    Named misses prove a block as soon as the last unseen tile is turned, so the odds seldom
    have time to climb: at evens, over a third of the suggestions would be false.
    """
    chance = chance_of_block(setup, hand)
    named = any(holding.known for holding in hand.holdings) and all(
        len(holding.known) >= holding.discards for holding in hand.holdings
    )
    return chance >= 0.7 if named else chance > 0.5


def chance_of_block(setup: Setup, hand: Hand) -> float:
    """That none of the tiles which fit is among those held and not turned since the last play."""
    if hand.boneyard != 0 or not setup.rules.follows_tiles or not proof.chain_is_known(hand):
        return 0
    fits = proof.fitting(setup, hand)
    holdings = [hand.holdings[seat] for seat in hand.seats_in_play]
    if any(tile in holding.known for holding in holdings for tile in fits):
        return 0
    untried = sum(
        max((holding.tiles or 0) - max(holding.tried, len(holding.known)), 0)
        for holding in holdings
        if not holding.exhausted
    )
    # Those that fit are among the untried tiles, or among those that were never dealt.
    if len(fits) > hand.aside:
        return 0
    return comb(hand.aside, len(fits)) / comb(hand.aside + untried, len(fits))


def glimpse(setup: Setup, hand: Hand, entry: Glimpse) -> Hand:
    check_blind(setup, hand)
    check_not_ended(hand)
    seat, tile = entry
    holding = hand.holdings[seat]._replace(glimpsed=True)
    if tile is not None:
        check_unplayed(setup, hand, tile, "glimpse")
        if holding.glimpsed_tile not in (None, tile):
            raise Refusal.of(
                "not-glimpsed.on-top", name=setup.names[seat], tile=holding.glimpsed_tile
            )
        if objection := _cannot_hold(setup, hand, seat, tile, from_boneyard=False):
            raise objection
        known = holding.known if holding.tiles is None else holding.known | {tile}
        holding = holding._replace(glimpsed_tile=tile, known=known)
    hand = hand.with_holding(seat, holding)
    return hand.ended(How.BLOCKED, hand.last_layer) if hand.begun and is_blocked(hand) else hand
