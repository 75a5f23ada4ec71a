"""Taking the counts at the end of a hand, checked against what the record proves."""

from companion.core.model import proof
from companion.core.model.entries import Count
from companion.core.model.hand import Doubt, Hand
from companion.core.play.checks import check_in_set, played_already
from companion.core.rules import Setup
from companion.core.scoring import awards
from companion.core.tiles import Tile, heaviest_first
from companion.errors import Refusal


def count(setup: Setup, hand: Hand, entry: Count) -> Hand:
    if hand.ending is None:
        raise Refusal.of("wrong-phase.not-ended")
    if hand.written:
        raise Refusal.of("which-counts.written", everyone=setup.rules.everyone_scores)
    if entry.total is not None:
        return _count_total(setup, hand, entry.total, entry.force)
    given = _given_counts(setup, hand, entry)
    for pips in given.values():
        check_within_set(setup, pips)
    if entry.tiles and entry.seat is not None:
        hand = _checked_tiles(setup, hand, entry.seat, entry.tiles, entry.force)
    for seat, pips in given.items():
        objection = _impossible(setup, hand, [seat], pips)
        hand = proof.overruled(hand, objection, entry.force, Doubt.HOLDINGS)
    for seat, pips in given.items():
        hand = hand.with_holding(seat, hand.holdings[seat]._replace(pips=pips, shown=entry.tiles))
    if not set(given).isdisjoint(awards.seats_that_matter(setup, hand)):
        hand = hand._replace(total=None)
    return proof.overruled(hand, _mismatch(setup, hand), entry.force, Doubt.CHAIN)


def offered_count(setup: Setup, hand: Hand) -> tuple[int, int] | None:
    """The seat and pips of the last count, when the sum gives it. It is never assumed."""
    last = _left_by_the_sum(setup, hand)
    return None if last is None or _impossible(setup, hand, [last[0]], last[1]) else last


def _left_by_the_sum(setup: Setup, hand: Hand) -> tuple[int, int] | None:
    whole = proof.proven_sum(setup, hand)
    missing = [seat for seat in setup.seats if hand.pips(seat) is None]
    if whole is None or len(missing) != 1 or missing != awards.counts_needed(setup, hand):
        return None
    return missing[0], whole - _counted_so_far(setup, hand)


def check_within_set(setup: Setup, pips: int) -> None:
    most = setup.worth(setup.tiles)
    if not 0 <= pips <= most:
        raise Refusal.of("impossible-count.set", pips=pips, most=most)


def check_shown_once(setup: Setup, tiles: list[Tile]) -> None:
    for position, tile in enumerate(tiles):
        check_in_set(setup, tile)
        if tile in tiles[:position]:
            raise Refusal.of("impossible-count.twice", tile=tile)


def _given_counts(setup: Setup, hand: Hand, entry: Count) -> dict[int, int]:
    if entry.seat is not None:
        return {entry.seat: setup.worth(entry.tiles) if entry.tiles else entry.pips[0]}
    needed = awards.counts_needed(setup, hand)
    last_count = _left_by_the_sum if entry.force else offered_count
    if not entry.pips and (offer := last_count(setup, hand)):
        return dict([offer])
    asked_at_first = [
        seat for seat in awards.seats_that_matter(setup, hand) if not hand.holdings[seat].all_known
    ]
    everyone = setup.seated
    for seats in (needed, asked_at_first, hand.seats_in_play, everyone):
        if entry.pips and len(entry.pips) == len(seats):
            return dict(zip(seats, entry.pips, strict=True))
    if not needed:
        raise Refusal.of("which-counts.none")
    raise Refusal.of("which-counts", names=setup.names_of(needed))


def _checked_tiles(
    setup: Setup, hand: Hand, seat: int, tiles: tuple[Tile, ...], force: bool
) -> Hand:
    others = [tile for each in setup.seats if each != seat for tile in hand.holdings[each].shown]
    check_shown_once(setup, [*tiles] if force else [*others, *tiles])
    played = (played_already(setup, hand, tile, "count") for tile in tiles)
    if proof.chain_is_known(hand):
        hand = proof.overruled(hand, next(filter(None, played), None), force, Doubt.CHAIN)
    return proof.overruled(hand, _not_their_tiles(setup, hand, seat, tiles), force, Doubt.HOLDINGS)


def _not_their_tiles(
    setup: Setup, hand: Hand, seat: int, tiles: tuple[Tile, ...]
) -> Refusal | None:
    if not proof.holdings_are_known(hand):
        return None
    holding, name = hand.holdings[seat], setup.names[seat]
    elsewhere = {t for each in setup.seats if each != seat for t in hand.holdings[each].known}
    if holding.tiles not in (None, len(tiles)):
        return Refusal.of("impossible-count.tiles", name=name, held=holding.tiles, shown=len(tiles))
    if missing := holding.known - set(tiles):
        return Refusal.of("impossible-count.seen", name=name, tiles=heaviest_first(missing))
    if taken := elsewhere & set(tiles):
        return Refusal.of("impossible-count.elsewhere", tile=max(taken))
    if lacked := [tile for tile in tiles if tile.shows_any(holding.lacks)]:
        return Refusal.of("impossible-count.lacked", name=name, tile=lacked[0])
    return None


def _impossible(setup: Setup, hand: Hand, seats: list[int], pips: int) -> Refusal | None:
    holdings = [hand.holdings[seat] for seat in seats]
    if all(holding.tiles == 0 for holding in holdings) and pips:
        raise Refusal.of("impossible-count.out", names=setup.names_of(seats))
    possible = proof.possible_counts(setup, hand, seats)
    if possible is None or possible >> pips & 1:
        return None
    counts = [each for each, bit in enumerate(reversed(f"{possible:b}")) if bit == "1"]
    return Refusal.of(
        "impossible-count",
        names=setup.names_of(seats),
        pips=pips,
        tiles=sum(holding.tiles or 0 for holding in holdings),
        lacked=sorted(frozenset.intersection(*(holding.lacks for holding in holdings))),
        below=max((each for each in counts if each < pips), default=None),
        above=min((each for each in counts if each > pips), default=None),
    )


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
        most = setup.worth(setup.tiles)
        return Refusal.of("count-mismatch.set", total=total, most=most) if total > most else None
    whole = setup.worth(proof.unplayed(setup, hand))
    exact = proof.all_tiles_are_held(hand)
    if total > whole or (exact and not missing and total != whole):
        return Refusal.of("count-mismatch", total=total, whole=whole)
    possible = proof.possible_counts(setup, hand, left_uncounted) if exact else None
    if possible is not None and not possible >> (whole - total) & 1:
        names = setup.names_of(left_uncounted)
        return Refusal.of("count-mismatch.rest", total=total, whole=whole, names=names)
    return None


def _count_total(setup: Setup, hand: Hand, total: int, force: bool) -> Hand:
    seats = awards.seats_that_matter(setup, hand)
    if not seats or not awards.only_the_sum_matters(setup, hand):
        raise Refusal.of("which-counts.each" if seats else "which-counts.none")
    check_within_set(setup, total)
    others = [seat for seat in hand.seats_in_play if seat not in seats]
    hand = proof.overruled(
        hand, _impossible_total(setup, hand, seats, others, total), force, Doubt.CHAIN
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
