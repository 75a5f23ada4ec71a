"""Passing the turn on; drawing and passing in games where players see their tiles."""

from companion.core.model import proof
from companion.core.model.entries import Draw, Pass
from companion.core.model.hand import Doubt, Hand, How
from companion.core.play.checks import seat_in_turn
from companion.core.rules import Setup
from companion.core.rules.choices import NoMatch
from companion.core.scoring import bonuses
from companion.errors import Refusal


def next_seat(setup: Setup, hand: Hand, seat: int) -> int:
    """The next player who still has tiles."""
    for _ in setup.seats:
        seat = setup.after(seat)
        if hand.holdings[seat].tiles != 0:
            break
    return seat


def give_turn(setup: Setup, hand: Hand, seat: int) -> Hand:
    """Start a player's turn. In a blind game, one with no stack left picks up their discards."""
    hand = hand._replace(turn=seat, drawn=0, from_boneyard=False)
    holding = hand.holdings[seat]
    if holding.stack != 0 or not holding.discards:
        return hand
    picked_up = holding._replace(discards=0, fresh_discards=0, known_discards=frozenset())
    return hand.with_holding(seat, picked_up).noting(
        "pick-up", name=setup.names[seat], tiles=holding.discards
    )


def end_turn(setup: Setup, hand: Hand, seat: int) -> Hand:
    return give_turn(setup, hand, next_seat(setup, hand, seat))


def take_boneyard(setup: Setup, hand: Hand, seat: int) -> Hand:
    """Give a player all that is left to draw, and say so."""
    left = hand.boneyard
    hand = hand._replace(boneyard=0)
    if not left:
        return hand
    holding = hand.holdings[seat]
    hand = hand.with_holding(seat, holding._replace(lacks=frozenset()))
    return hand.with_more_tiles(seat, left).noting(
        "took-boneyard", name=setup.names[seat], tiles=left
    )


def draw(setup: Setup, hand: Hand, entry: Draw) -> Hand:
    _check_drawing_is_keyed(setup)
    seat = seat_in_turn(setup, hand, entry.by)
    left = hand.boneyard or 0
    tiles = left if entry.tiles is None else entry.tiles
    if not left:
        raise Refusal.of("cannot-draw.empty")
    if not 0 < tiles <= left:
        raise Refusal.of("cannot-draw.too-many", left=left, tiles=tiles)
    return hand.with_more_tiles(seat, tiles)._replace(
        boneyard=left - tiles, drawn=hand.drawn + tiles
    )


def _check_drawing_is_keyed(setup: Setup) -> None:
    rules = setup.rules
    if rules.no_match != NoMatch.DRAW:
        raise Refusal.of("cannot-draw.no-drawing", blind=rules.blind)
    if not rules.follows_tiles:
        raise Refusal.of("cannot-draw.not-keyed")


def pass_turn(setup: Setup, hand: Hand, entry: Pass) -> Hand:
    if setup.rules.blind:
        raise Refusal.of("not-in-game.no-passing")
    seat = seat_in_turn(setup, hand, entry.by)
    if hand.boneyard and not entry.force:
        raise Refusal.of("must-draw", name=setup.names[seat], left=hand.boneyard)
    if hand.boneyard:
        # The draws that were not keyed may have been anybody's.
        hand = hand.doubting(Doubt.HOLDINGS)
    hand = bonuses.before_passing(setup, take_boneyard(setup, hand, seat))
    hand = showing_no_match(hand, seat, kept_a_tile=hand.drawn > 0)._replace(passes=hand.passes + 1)
    if hand.passes < len(hand.seats_in_play):
        return end_turn(setup, hand, seat)
    return block(setup, hand, entry.force)


def block(setup: Setup, hand: Hand, force: bool, undrawn: int = 0) -> Hand:
    hand = proof.overruled(hand, proof.false_block(setup, hand, undrawn), force, Doubt.CHAIN)
    return hand.ended(How.BLOCKED, hand.last_layer)


def showing_no_match(hand: Hand, seat: int, kept_a_tile: bool) -> Hand:
    """Record that a player holds no open number. A tile that they kept may show any other."""
    holding = hand.holdings[seat]
    earlier: frozenset[int] = frozenset() if kept_a_tile else holding.lacks
    return hand.with_holding(seat, holding._replace(lacks=earlier | set(hand.chain.numbers)))
