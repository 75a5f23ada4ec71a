"""Players' records, added up from the matches' summaries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.rules.players import name_key
from companion.store.summaries import Summary, Tally
from companion.tuples import released_with

_FINISHED, _WON = map(Tally._fields.index, ("matches", "matches_won"))


@released_with(8)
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


class Partnership(NamedTuple):
    """Two players as one team."""

    name: str
    partner: str
    matches: int
    matches_won: int
    matches_tied: int
    points_for: int
    points_against: int


class HeadToHead(NamedTuple):
    """Finished matches between two players on different teams, and how many each won alone."""

    name: str
    opponent: str
    matches: int
    won: int
    lost: int


_TEAM_FIELDS = Partnership._fields[2:]


@released_with(3)
class Stats(NamedTuple):
    players: list[PlayerRecord]
    by_game: list[PlayerRecord]
    head_to_head: list[HeadToHead]
    partnerships: Sequence[Partnership] = ()

    def of_player(self, name: str) -> "Stats":
        key = name_key(name)
        turned = [each._replace(name=each.partner, partner=each.name) for each in self.partnerships]
        return Stats(
            [each for each in self.players if name_key(each.name) == key],
            [each for each in self.by_game if name_key(each.name) == key],
            [each for each in self.head_to_head if name_key(each.name) == key],
            _ranked(each for each in (*self.partnerships, *turned) if name_key(each.name) == key),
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
        finishers = []
        for name, tally in zip(names, tallies, strict=True):
            piles[name, game] += tally
            if tally[_FINISHED]:
                finishers.append(name)
        for name in finishers:
            met[name] += finishers
        for name, tally in zip(names, tallies, strict=True):
            if tally[_WON]:
                beat[name] += finishers
        if paired:
            together[names[0], names[2]] += tallies[0]
            together[names[1], names[3]] += tallies[1]

    # A player is shown as their latest match spells them.
    shown: dict[str, str] = {}
    in_game: dict[tuple[str, str], list[int]] = defaultdict(list)
    in_all: dict[str, list[int]] = defaultdict(list)
    for (name, game), pile in piles.items():
        key, total = name_key(name), _total(pile)
        shown.setdefault(key, name)
        in_game[key, game] += total
        in_all[key] += total
    players = [PlayerRecord(shown[key], None, *_total(pile)) for key, pile in in_all.items()]
    teams = _teams(together)
    return Stats(
        sorted(players, key=lambda each: (-each.matches_won, -each.hands_won, each.name)),
        [
            PlayerRecord(shown[key], game, *_total(pile))
            for (key, game), pile in sorted(in_game.items())
        ],
        _head_to_head(_pairs(met), _pairs(beat), teams, shown),
        _ranked(
            Partnership(shown[one], shown[other], *(getattr(total, f) for f in _TEAM_FIELDS))
            for (one, other), total in teams.items()
        ),
    )


def _teams(together: dict[tuple[str, str], list[int]]) -> dict[tuple[str, str], Tally]:
    """Each pair once, whichever way round they sat and however their names were spelt."""
    piles: dict[tuple[str, str], list[int]] = defaultdict(list)
    for pair, pile in together.items():
        one, other = sorted(map(name_key, pair))
        piles[one, other] += pile
    return {pair: _total(pile) for pair, pile in piles.items()}


def _ranked(teams: Iterable[Partnership]) -> list[Partnership]:
    return sorted(teams, key=lambda each: (-each.matches_won, each.matches, each[:2]))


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
