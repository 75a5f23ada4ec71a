"""Players' records, added up from the matches' summaries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from companion.core.rules.players import name_key
from companion.store.summaries import Summary, Tally

Who = TypeVar("Who", str, tuple[str, str])

_FINISHED, _WON = map(Tally._fields.index, ("matches", "matches_won"))


class PlayerRecord(NamedTuple):
    """One player in one game, or in all where `game` is None. `matches` are finished ones."""

    name: str
    game: str | None
    matches: int
    matches_won: int
    hands: int
    hands_won: int
    blocks_won: int
    pips_left: int
    matches_tied: int = 0
    points_for: int = 0
    points_against: int = 0
    point_difference: int = 0
    place: int = 0


class Partnership(NamedTuple):
    """Two players as one team."""

    name: str
    partner: str
    matches: int
    matches_won: int
    matches_tied: int
    points_for: int
    points_against: int
    point_difference: int = 0
    place: int = 0


class HeadToHead(NamedTuple):
    """Finished matches between two players on different teams, and how many each won alone."""

    name: str
    opponent: str
    matches: int
    won: int
    lost: int


_of_a_team = attrgetter(*Partnership._fields[2 : Partnership._fields.index("place")])


class Stats(NamedTuple):
    players: list[PlayerRecord]
    by_game: list[PlayerRecord]
    head_to_head: list[HeadToHead]
    partnerships: Sequence[Partnership] = ()

    def of_player(self, name: str) -> "Stats":
        """Their rows, with the places that those have among everybody's."""
        key = name_key(name)
        teams = [
            each._replace(name=each.partner, partner=each.name)
            if name_key(each.partner) == key
            else each
            for each in self.partnerships
        ]
        return Stats(
            [each for each in self.players if name_key(each.name) == key],
            [each for each in self.by_game if name_key(each.name) == key],
            [each for each in self.head_to_head if name_key(each.name) == key],
            [each for each in teams if name_key(each.name) == key],
        )


def added_up(latest_first: Iterable[Summary]) -> Stats:
    # This loop runs for every seat of every match, so it only piles things up in flat lists.
    piles: dict[tuple[str, str], list[int]] = defaultdict(list)
    together: dict[tuple[str, str], list[int]] = defaultdict(list)
    # Who finished each match that a player finished, or won. It includes their own team.
    met: dict[str, list[str]] = defaultdict(list)
    beat: dict[str, list[str]] = defaultdict(list)
    for summary in latest_first:
        game, (names, tallies, paired) = summary.game, summary.seats()
        finishers: list[str] = []
        winners: list[str] = []
        for seat, name in enumerate(names):
            tally = tallies[seat]
            piles[name, game] += tally
            if tally[_FINISHED]:
                finishers.append(name)
            if tally[_WON]:
                winners.append(name)
        for name in finishers:
            met[name] += finishers
        for name in winners:
            beat[name] += finishers
        if paired:
            together[names[0], names[2]] += tallies[0]
            together[names[1], names[3]] += tallies[1]

    # A player is shown as their latest match spells them.
    shown: dict[str, str] = {}
    in_game: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    in_all: dict[str, list[int]] = defaultdict(list)
    for (name, game), pile in piles.items():
        key, total = name_key(name), _total(pile)
        shown.setdefault(key, name)
        in_game[game][key] += total
        in_all[key] += total

    def standings(game: str | None, by_player: dict[str, list[int]]) -> list[PlayerRecord]:
        ranked = _ranked({key: _total(pile) for key, pile in by_player.items()})
        return [PlayerRecord(shown[key], game, *total, place) for place, key, total in ranked]

    teams = _teams(together)
    return Stats(
        standings(None, in_all),
        [record for game in sorted(in_game) for record in standings(game, in_game[game])],
        _head_to_head(_pairs(met), _pairs(beat), teams, shown),
        [
            Partnership(shown[one], shown[other], *(*_of_a_team(total), place))
            for place, (one, other), total in _ranked(teams)
        ],
    )


def _teams(together: dict[tuple[str, str], list[int]]) -> dict[tuple[str, str], Tally]:
    """Each pair once, whichever way round they sat and however their names were spelt."""
    piles: dict[tuple[str, str], list[int]] = defaultdict(list)
    for pair, pile in together.items():
        one, other = sorted(map(name_key, pair))
        piles[one, other] += pile
    return {pair: _total(pile) for pair, pile in piles.items()}


def _ranked(totals: Mapping[Who, Tally]) -> Iterator[tuple[int, Who, Tally]]:
    """The best first. Equals share a place, in the order of their names: 1, 2, 2, 4."""
    merits = sorted(
        ((-total.matches_won, -total.point_difference, -total.points_for), who)
        for who, total in totals.items()
    )
    places: dict[tuple[int, int, int], int] = {}
    for position, (merit, who) in enumerate(merits, 1):
        yield places.setdefault(merit, position), who, totals[who]


def _head_to_head(
    met: Counter[tuple[str, str]],
    beat: Counter[tuple[str, str]],
    teams: dict[tuple[str, str], Tally],
    shown: dict[str, str],
) -> list[HeadToHead]:
    for (one, other), total in teams.items():
        for pair in ((one, other), (other, one)):
            met[pair] -= total.matches
            beat[pair] -= total.matches_won
    return [
        HeadToHead(shown[one], shown[other], times, beat[one, other], beat[other, one])
        for (one, other), times in sorted(met.items())
        if times and one != other
    ]


def _total(pile: list[int]) -> Tally:
    """The sum of tallies that lie end to end."""
    width = len(Tally._fields)
    return Tally(*(sum(pile[field::width]) for field in range(width)))


def _pairs(others: dict[str, list[str]]) -> Counter[tuple[str, str]]:
    """How often each player's list has each other player, however their names were spelt."""
    pairs: Counter[tuple[str, str]] = Counter()
    for name, pile in others.items():
        for other, times in Counter(pile).items():
            pairs[name_key(name), name_key(other)] += times
    return pairs
