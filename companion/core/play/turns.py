"""Passing the turn on; drawing and passing in games where players see their tiles."""

from companion.core.model import proof
from companion.core.model.entries import Draw, Pass
from companion.core.model.hand import CHAIN_DOUBT, HOLDINGS_DOUBT, Hand
from companion.core.play.checks import seat_in_turn
from companion.core.rules import Setup
from companion.core.rules.choices import NoMatch
from companion.errors import Refusal
from companion.phrases import counted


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
    shuffle = ", and shuffles" if holding.discards > 1 else ""
    return hand.with_holding(seat, picked_up).noting(
        "pick-up", f"{setup.names[seat]} picks up {counted(holding.discards, 'discard')}{shuffle}."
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
        "took-boneyard",
        f"{setup.names[seat]} takes the {counted(left, 'tile')} left in the boneyard.",
    )


def draw(setup: Setup, hand: Hand, entry: Draw) -> Hand:
    _check_drawing_is_keyed(setup)
    seat = seat_in_turn(setup, hand, entry.by)
    left = hand.boneyard or 0
    tiles = left if entry.tiles is None else entry.tiles
    if not left:
        raise Refusal(
            "cannot-draw",
            "The boneyard is empty.",
            "Key `pass`; or, if tiles are left, `fix tiles NAME N` for whoever holds fewer.",
        )
    if not 0 < tiles <= left:
        reason = f"The boneyard has {counted(left, 'tile')}, so {tiles} cannot be drawn."
        raise Refusal("cannot-draw", reason, "`draw all` takes what is left.")
    return hand.with_more_tiles(seat, tiles)._replace(
        boneyard=left - tiles, drawn=hand.drawn + tiles
    )


def _check_drawing_is_keyed(setup: Setup) -> None:
    rules = setup.rules
    if rules.no_match != NoMatch.DRAW:
        word = "miss" if rules.blind else "pass"
        raise Refusal("cannot-draw", "Nobody draws in this game.", f"With no match, key `{word}`.")
    if not rules.follows_tiles:
        raise Refusal(
            "cannot-draw",
            "Draws are not keyed in this match.",
            "Key the tile that is laid, or `pass` once the boneyard is empty.",
        )


def pass_turn(setup: Setup, hand: Hand, entry: Pass) -> Hand:
    if setup.rules.blind:
        raise Refusal("not-in-game", "Nobody passes in this game.", "With no match, key `miss`.")
    seat = seat_in_turn(setup, hand, entry.by)
    if hand.boneyard and not entry.force:
        raise Refusal(
            "must-draw",
            f"{setup.names[seat]} must draw: the boneyard has {counted(hand.boneyard, 'tile')}.",
            "Key `draw`. If it is empty and draws were not keyed, `pass --force`.",
        )
    if hand.boneyard:
        # The draws that were not keyed may have been anybody's.
        hand = hand.doubting(HOLDINGS_DOUBT)
    hand = take_boneyard(setup, hand, seat)
    hand = showing_no_match(hand, seat, kept_a_tile=hand.drawn > 0)._replace(passes=hand.passes + 1)
    if hand.passes < len(hand.seats_in_play):
        return end_turn(setup, hand, seat)
    return block(setup, hand, entry.force)


def block(setup: Setup, hand: Hand, force: bool) -> Hand:
    hand = proof.overruled(hand, proof.false_block(setup, hand), force, CHAIN_DOUBT)
    return hand.ended("blocked", hand.last_layer)


def showing_no_match(hand: Hand, seat: int, kept_a_tile: bool) -> Hand:
    """Record that a player holds no open number. A tile that they kept may show any other."""
    holding = hand.holdings[seat]
    earlier: frozenset[int] = frozenset() if kept_a_tile else holding.lacks
    return hand.with_holding(seat, holding._replace(lacks=earlier | set(hand.chain.numbers)))
