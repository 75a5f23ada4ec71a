"""Laying a tile: the opening, the choice of end, and what follows from it."""

from companion.core.model.chain import DIRECTIONS, Chain, End
from companion.core.model.entries import Miss, Play
from companion.core.model.hand import CHAIN_DOUBT, HOLDINGS_DOUBT, PILES_DOUBT, Hand
from companion.core.model.proof import overruled
from companion.core.play import declarations, stacks, turns
from companion.core.play.checks import (
    check_in_set,
    check_not_ended,
    check_unplayed,
    seat_in_turn,
)
from companion.core.rules import Setup
from companion.core.rules.choices import EndScoring, NoMatch, Opening
from companion.core.scoring import bonuses
from companion.core.scoring.open_ends import end_count, end_points
from companion.core.tiles import Tile
from companion.errors import Refusal
from companion.phrases import listed, number_plural


def play(setup: Setup, hand: Hand, entry: Play, opening: str) -> Hand:
    """`opening` is the rule for this hand's first tile."""
    if entry.flip:
        stacks.check_blind(setup)
    check_not_ended(hand)
    tile = entry.tile
    check_in_set(setup, tile)
    if not hand.chain.ends:
        seat = _opener(setup, hand, entry, opening)
        hand = _checked_as_theirs(setup, hand._replace(opener=seat), seat, entry)
        return _lay(setup, hand, seat, hand.chain.opened_with(setup.rules, *entry.halves, seat))
    if entry.force and entry.by is not None:
        hand = _skip_to(setup, hand, entry.by)
    seat = seat_in_turn(setup, hand, entry.by)
    if entry.flip and not hand.chain.directions_for(tile):
        return stacks.miss(setup, hand, Miss(tile, seat, entry.force))
    hand = _checked_as_unplayed(setup, hand, entry)
    hand = _checked_as_theirs(setup, hand, seat, entry)
    direction = _chosen_direction(setup, hand, seat, entry)
    return _lay(setup, hand, seat, hand.chain.extended(setup.rules, tile, direction, seat))


def _opener(setup: Setup, hand: Hand, entry: Play, opening: str) -> int:
    tile, highest = entry.tile, setup.rules.highest
    if opening == Opening.HIGHEST_DOUBLE and not tile.is_double:
        raise Refusal(
            "bad-opening",
            f"The highest double opens, and {tile} is no double.",
            "Key the first tile first. If nobody holds a double, deal again and key `redeal`.",
        )
    if opening == Opening.TOP_DOUBLE and tile != Tile(highest, highest):
        raise Refusal(
            "bad-opening",
            f"{highest}-{highest} opens this hand, not {tile}.",
            f"Key `NAME: {highest}-{highest}` for whoever holds it; if nobody does, `redeal`.",
        )
    seat = hand.turn if entry.by is None else entry.by
    if seat is None:
        way_on = f"Put the name first, as in `{setup.names[0]}: {tile}`."
        raise Refusal("who-opens", f"Who opens with {tile}?", way_on, setup.names)
    return seat


def _checked_as_unplayed(setup: Setup, hand: Hand, entry: Play) -> Hand:
    way_on = f"If that was keyed by mistake, `fix unplayed {entry.tile}`, or add --force."
    try:
        check_unplayed(setup, hand, entry.tile, way_on)
    except Refusal as objection:
        return overruled(hand, objection, entry.force, CHAIN_DOUBT)
    return hand


def _checked_as_theirs(setup: Setup, hand: Hand, seat: int, entry: Play) -> Hand:
    if not setup.rules.blind:
        return hand
    objection = stacks.cannot_turn(setup, hand, seat, entry.tile)
    return overruled(hand, objection, entry.force, PILES_DOUBT)


def _skip_to(setup: Setup, hand: Hand, seat: int) -> Hand:
    """Move the turn on, as if those in between had passed or missed where they could have."""
    if seat not in hand.seats_in_play:
        reason = f"{setup.names[seat]} has gone out."
        raise Refusal("wrong-turn", reason, "If not, `fix tiles NAME N` puts them back in.")
    while hand.turn is not None and hand.turn != seat:
        skipped = hand.turn
        # They may have laid a tile that was not keyed, so nothing is learnt of what they hold.
        hand = hand.doubting(HOLDINGS_DOUBT)
        if setup.rules.blind:
            hand = stacks.put_away(setup, hand, skipped, None)
        elif hand.boneyard == 0:
            hand = hand._replace(passes=hand.passes + 1)
        if not hand.from_boneyard:
            hand = turns.end_turn(setup, hand, skipped)
    return hand


def _chosen_direction(setup: Setup, hand: Hand, seat: int, entry: Play) -> int:
    tile, chain = entry.tile, hand.chain
    directions = [
        direction
        for direction in chain.directions_for(tile)
        if entry.direction in (None, direction) and entry.on in (None, chain.ends[direction].number)
    ]
    if not directions:
        raise _no_fit(setup, hand, entry)
    outcomes: dict[object, int] = {}
    for direction in directions:
        outcomes.setdefault(_outcome(setup, hand, seat, tile, direction), direction)
    if len(outcomes) > 1:
        raise _which_end(setup, chain, tile, list(outcomes.values()))
    return directions[0]


def _outcome(setup: Setup, hand: Hand, seat: int, tile: Tile, direction: int) -> object:
    """All that the choice of an end changes. Where it is the same, the end is not asked for."""
    rules = setup.rules
    after = hand.chain.extended(rules, tile, direction, seat)
    if not hand.from_boneyard and declarations.side_is_out(
        setup, hand.with_more_tiles(seat, -1), seat
    ):
        return end_points(rules, after)
    matters_whole = rules.end_scoring != EndScoring.NONE or rules.spinner
    return tuple(sorted(after.ends if matters_whole else map(End, after.numbers)))


def _no_fit(setup: Setup, hand: Hand, entry: Play) -> Refusal:
    tile, ends = entry.tile, hand.chain.ends
    if_missed = "If the table shows other ends, `fix ends N N turn NAME`."
    if entry.direction is not None and entry.direction >= len(ends):
        why = "no spinner's arms are open" if setup.rules.spinner else "this game has no spinner"
        reason = f"There is no {DIRECTIONS[entry.direction]} end: {why}."
        return Refusal("no-fit", reason, f"Use left or right. {if_missed}")
    if hand.chain.directions_for(tile):
        asked = f"on {entry.on}" if entry.direction is None else DIRECTIONS[entry.direction]
        shown = listed(
            f"{end.number} {DIRECTIONS[direction]}" for direction, end in enumerate(ends)
        )
        reason = f"{tile} cannot go {asked}: the ends are {shown}."
        return Refusal("no-fit", reason, f"Name another end, or key just `{tile}`. {if_missed}")
    instead = f"Key `miss {tile}`" if setup.rules.blind else "Look at the tile again"
    return Refusal(
        "no-fit",
        f"{tile} does not fit: the ends are {listed(hand.chain.numbers)}.",
        f"{instead}. {if_missed}",
    )


def _which_end(setup: Setup, chain: Chain, tile: Tile, directions: list[int]) -> Refusal:
    numbers = [chain.ends[direction].number for direction in directions]
    choices = tuple(
        f"on {number}" if _names_one_end(setup, chain, number) else DIRECTIONS[direction]
        for direction, number in zip(directions, numbers, strict=True)
    )
    reason = f"{tile} fits more than one end."
    if setup.rules.blind:
        reason += f" {end_advice(chain, numbers)}"
    typed = listed((f"`{tile} {choice}`" for choice in choices), "or")
    return Refusal("which-end", reason, f"Key {typed}.", choices)


def _names_one_end(setup: Setup, chain: Chain, number: int) -> bool:
    alike = {end for end in chain.ends if end.number == number}
    return len(alike) == 1 or not (
        setup.rules.spinner or setup.rules.end_scoring != EndScoring.NONE
    )


def end_advice(chain: Chain, numbers: list[int]) -> str:
    """Blind Hughie's advice: take the end whose number shows less often on the chain."""
    rare, *_, common = sorted(numbers, key=chain.times_shown)
    fewer, more = chain.times_shown(rare), chain.times_shown(common)
    if fewer == more:
        return "Advice: either, as both numbers show equally often."
    return f"Advice: take the {rare}, as {number_plural(rare)} show less ({fewer} to {more})."


def _lay(setup: Setup, hand: Hand, seat: int, chain: Chain) -> Hand:
    rules, tile = setup.rules, chain.laid[-1].tile
    hand = stacks.after_laying(hand, seat, tile) if rules.blind else _learn(setup, hand, seat, tile)
    if hand.from_boneyard:
        hand = hand._replace(boneyard=hand.boneyard and hand.boneyard - 1)
    else:
        hand = hand.with_more_tiles(seat, -1)
    hand = bonuses.after_laying(setup, hand._replace(chain=chain))._replace(passes=0)
    if points := end_points(rules, chain):
        hand = hand.marking("ends", seat, points, f"end count {end_count(chain)}")
    if declarations.side_is_out(setup, hand, seat):
        return hand.ended("out", seat)
    if rules.blind and stacks.is_blocked(hand):
        return hand.ended("blocked", seat)
    return turns.end_turn(setup, hand, seat)


def _learn(setup: Setup, hand: Hand, seat: int, tile: Tile) -> Hand:
    """What this play shows about the player's other tiles."""
    if hand.drawn:
        return turns.showing_no_match(hand, seat, kept_a_tile=hand.drawn > 1)
    lacked = sorted(hand.holdings[seat].lacks & set(tile))
    if not lacked:
        return hand
    verb = "passed or drew" if setup.rules.no_match == NoMatch.DRAW else "passed"
    return hand.doubting(HOLDINGS_DOUBT).noting(
        "could-have-played",
        f"{setup.names[seat]} seemed to hold no {listed(map(number_plural, lacked), 'or')}: "
        f"either they {verb} while able to play, or a key was missed.",
    )
