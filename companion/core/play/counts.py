"""Taking the counts at the end of a hand, checked against what the record proves."""

from companion.core.model import proof
from companion.core.model.entries import Count
from companion.core.model.hand import CHAIN_DOUBT, HOLDINGS_DOUBT, Hand
from companion.core.play.checks import check_in_set, check_unplayed
from companion.core.rules import Setup
from companion.core.scoring import awards
from companion.core.tiles import Tile, heaviest_first, pips_of
from companion.errors import Refusal
from companion.phrases import counted, listed, number_plural

_RECOUNT = "Count again. If a key was missed, `fix` the record; if the table is sure, add --force."


def count(setup: Setup, hand: Hand, entry: Count) -> Hand:
    if hand.ending is None:
        raise Refusal(
            "wrong-phase",
            "This hand has not ended.",
            "Key `blocked` or `out NAME` first; `count --hand N` corrects an earlier hand.",
        )
    if entry.total is not None:
        return _count_total(setup, hand, entry.total, entry.force)
    given = _given_counts(setup, hand, entry)
    for pips in given.values():
        check_within_set(setup, pips)
    if entry.tiles and entry.seat is not None:
        hand = _checked_tiles(setup, hand, entry.seat, entry.tiles, entry.force)
    for seat, pips in given.items():
        objection = _impossible(setup, hand, [seat], pips)
        hand = proof.overruled(hand, objection, entry.force, HOLDINGS_DOUBT)
    for seat, pips in given.items():
        hand = hand.with_holding(seat, hand.holdings[seat]._replace(pips=pips, shown=entry.tiles))
    if not set(given).isdisjoint(awards.seats_that_matter(setup, hand)):
        hand = hand._replace(total=None)
    return proof.overruled(hand, _mismatch(setup, hand), entry.force, CHAIN_DOUBT)


def offered_count(setup: Setup, hand: Hand) -> tuple[int, int] | None:
    """The seat and pips of the last count, when the sum gives it. It is never assumed."""
    whole = proof.proven_sum(setup, hand)
    missing = [seat for seat in setup.seats if hand.pips(seat) is None]
    if whole is None or len(missing) != 1 or missing != awards.counts_needed(setup, hand):
        return None
    return missing[0], whole - _counted_so_far(setup, hand)


def largest_count(setup: Setup, hand: Hand, seat: int) -> int:
    """The most that a player could hold. It allows for a record that has missed a draw."""
    tiles = hand.holdings[seat].tiles if proof.holdings_are_known(hand) else None
    if tiles is None and not setup.rules.has_boneyard:
        tiles = setup.tiles_each
    heaviest = sorted((tile.pips for tile in setup.tiles), reverse=True)
    return sum(heaviest[:tiles])


def check_within_set(setup: Setup, pips: int) -> None:
    most = pips_of(setup.tiles)
    if not 0 <= pips <= most:
        reason = f"A count of {pips} is impossible: the whole set has {most} pips."
        raise Refusal("impossible-count", reason, "Count again.")


def check_shown_once(setup: Setup, tiles: list[Tile]) -> None:
    for position, tile in enumerate(tiles):
        check_in_set(setup, tile)
        if tile in tiles[:position]:
            reason = f"{tile} is shown twice, and the set has only one."
            raise Refusal("impossible-count", reason, "Look at the tiles again.")


def _given_counts(setup: Setup, hand: Hand, entry: Count) -> dict[int, int]:
    if entry.seat is not None:
        return {entry.seat: pips_of(entry.tiles) if entry.tiles else entry.pips[0]}
    needed = awards.counts_needed(setup, hand)
    if not entry.pips and (offer := offered_count(setup, hand)):
        return dict([offer])
    asked_at_first = [
        seat for seat in awards.seats_that_matter(setup, hand) if not hand.holdings[seat].all_known
    ]
    everyone = list(setup.seats)
    for seats in (needed, asked_at_first, hand.seats_in_play, everyone):
        if entry.pips and len(entry.pips) == len(seats):
            return dict(zip(seats, entry.pips, strict=True))
    names = listed(setup.names[seat] for seat in needed)
    raise Refusal(
        "which-counts",
        f"{counted(len(needed), 'count is', 'counts are')} needed, for {names}."
        if needed
        else "No count is needed.",
        "Give them all in that order, or one as `count NAME PIPS`."
        if needed
        else "To correct one, key `count NAME PIPS`.",
    )


def _checked_tiles(
    setup: Setup, hand: Hand, seat: int, tiles: tuple[Tile, ...], force: bool
) -> Hand:
    others = [tile for each in setup.seats if each != seat for tile in hand.holdings[each].shown]
    check_shown_once(setup, [*tiles] if force else [*others, *tiles])
    try:
        for tile in tiles if proof.chain_is_known(hand) else ():
            check_unplayed(setup, hand, tile, _RECOUNT)
    except Refusal as objection:
        hand = proof.overruled(hand, objection, force, CHAIN_DOUBT)
    return proof.overruled(hand, _not_their_tiles(setup, hand, seat, tiles), force, HOLDINGS_DOUBT)


def _not_their_tiles(
    setup: Setup, hand: Hand, seat: int, tiles: tuple[Tile, ...]
) -> Refusal | None:
    if not proof.holdings_are_known(hand):
        return None
    holding, name = hand.holdings[seat], setup.names[seat]
    elsewhere = {t for each in setup.seats if each != seat for t in hand.holdings[each].known}
    if holding.tiles not in (None, len(tiles)):
        reason = f"{name} holds {counted(holding.tiles or 0, 'tile')}, not {len(tiles)}."
    elif missing := holding.known - set(tiles):
        reason = f"{name} was seen to hold {listed(heaviest_first(missing))}."
    elif taken := elsewhere & set(tiles):
        reason = f"{max(taken)} was seen in another player's hand."
    elif lacked := [tile for tile in tiles if tile.shows_any(holding.lacks)]:
        reason = f"{name} had no match when {lacked[0]} would have fitted."
    else:
        return None
    return Refusal("impossible-count", reason, _RECOUNT)


def _impossible(setup: Setup, hand: Hand, seats: list[int], pips: int) -> Refusal | None:
    names = listed(setup.names[seat] for seat in seats)
    holdings = [hand.holdings[seat] for seat in seats]
    if all(holding.tiles == 0 for holding in holdings) and pips:
        way_on = "If they hold tiles, `fix tiles NAME N` reopens the hand."
        raise Refusal("impossible-count", f"{names} went out, and so counts 0.", way_on)
    possible = proof.possible_counts(setup, hand, seats)
    if possible is None or possible >> pips & 1:
        return None
    tiles = counted(sum(holding.tiles or 0 for holding in holdings), "tile")
    lacked = sorted(frozenset.intersection(*(holding.lacks for holding in holdings)))
    without = f" with no {listed(map(number_plural, lacked), 'or')}" if lacked else ""
    return Refusal(
        "impossible-count",
        f"{names} cannot have {pips}: {tiles}{without} {_what_they_make(possible, pips)}.",
        _RECOUNT,
    )


def _what_they_make(possible: int, pips: int) -> str:
    counts = [each for each in range(possible.bit_length()) if possible >> each & 1]
    below = [each for each in counts if each < pips]
    above = [each for each in counts if each > pips]
    if below and above:
        return f"can make {below[-1]} or {above[0]}, but nothing between"
    if below:
        return f"can make {below[-1]} at most"
    return f"must make {above[0]} at least" if above else "cannot be found among those unplayed"


def _counted_so_far(setup: Setup, hand: Hand) -> int:
    return sum(hand.pips(seat) or 0 for seat in setup.seats)


def _mismatch(setup: Setup, hand: Hand) -> Refusal | None:
    missing = [seat for seat in setup.seats if hand.pips(seat) is None]
    # With counts still to come, the slip is best found once they are all in.
    left_uncounted = [] if awards.counts_needed(setup, hand) else missing
    return _wrong_sum(setup, hand, _counted_so_far(setup, hand), missing, left_uncounted)


def _wrong_sum(
    setup: Setup, hand: Hand, total: int, missing: list[int], left_uncounted: list[int]
) -> Refusal | None:
    if not proof.chain_is_known(hand):
        most = pips_of(setup.tiles)
        reason = f"These add to {total}; the whole set holds {most}."
        return Refusal("count-mismatch", reason, _RECOUNT) if total > most else None
    whole = pips_of(proof.unplayed(setup, hand))
    exact = proof.all_tiles_are_held(hand)
    figures = f"These add to {total}; the unplayed tiles hold {whole}."
    if total > whole or (exact and not missing and total != whole):
        slip = "too many" if total > whole else "too few"
        return Refusal(
            "count-mismatch", f"{figures} That is {abs(total - whole)} {slip}.", _RECOUNT
        )
    possible = proof.possible_counts(setup, hand, left_uncounted) if exact else None
    if possible is not None and not possible >> (whole - total) & 1:
        names = listed(setup.names[seat] for seat in left_uncounted)
        reason = f"{figures} {names} cannot have the other {whole - total}."
        return Refusal("count-mismatch", reason, _RECOUNT)
    return None


def _count_total(setup: Setup, hand: Hand, total: int, force: bool) -> Hand:
    seats = awards.seats_that_matter(setup, hand)
    if not seats or not awards.only_the_sum_matters(setup, hand):
        reason = "This hand needs each count, not their total." if seats else "No count is needed."
        raise Refusal("which-counts", reason, "Give one as `count NAME PIPS`.")
    check_within_set(setup, total)
    others = [seat for seat in hand.seats_in_play if seat not in seats]
    hand = proof.overruled(
        hand, _impossible_total(setup, hand, seats, others, total), force, CHAIN_DOUBT
    )
    for seat in seats:
        holding = hand.holdings[seat]
        hand = hand.with_holding(seat, holding._replace(pips=None, shown=()))
    return hand._replace(total=total)


def _impossible_total(
    setup: Setup, hand: Hand, seats: list[int], others: list[int], total: int
) -> Refusal | None:
    wrong_sum = _wrong_sum(setup, hand, total, others, others)
    if wrong_sum and proof.all_tiles_are_held(hand):
        return wrong_sum
    return _impossible(setup, hand, seats, total) or wrong_sum
