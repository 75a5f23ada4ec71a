"""Players' records, added up from the matches' summaries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from companion.core.rules.players import name_key
from companion.store.summaries import Summary, Tally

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


class HeadToHead(NamedTuple):
    """Finished matches between two players on different teams, and how many each won alone."""

    name: str
    opponent: str
    matches: int
    won: int
    lost: int


class Stats(NamedTuple):
    players: list[PlayerRecord]
    by_game: list[PlayerRecord]
    head_to_head: list[HeadToHead]

    def of_player(self, name: str) -> "Stats":
        return Stats(
            [each for each in self.players if each.name == name],
            [each for each in self.by_game if each.name == name],
            [each for each in self.head_to_head if each.name == name],
        )


# A player at the end of a match: their name, their team, and 1 if they won.
_Finisher = tuple[str, int, int]


def added_up(latest_first: Iterable[Summary]) -> Stats:
    # The loop runs for every seat of every match, so it only sorts them into heaps.
    heaps: dict[tuple[str, str], list[list[int]]] = defaultdict(list)
    meetings: list[tuple[_Finisher, _Finisher]] = []
    for summary in latest_first:
        game, finishers = summary.game, []
        for name, team, tally in summary.seats():
            heaps[name, game].append(tally)
            if tally[_FINISHED]:
                finishers.append((name, team, tally[_WON]))
        meetings += combinations(finishers, 2)

    # A player is shown as their latest match spells them.
    shown: dict[str, str] = {}
    in_game: dict[tuple[str, str], list[Sequence[int]]] = defaultdict(list)
    in_all: dict[str, list[Sequence[int]]] = defaultdict(list)
    for (name, game), tallies in heaps.items():
        key, total = name_key(name), _total(tallies)
        shown.setdefault(key, name)
        in_game[key, game].append(total)
        in_all[key].append(total)
    players = [PlayerRecord(shown[key], None, *_total(each)) for key, each in in_all.items()]
    return Stats(
        sorted(players, key=lambda each: (-each.matches_won, -each.hands_won, each.name)),
        [
            PlayerRecord(shown[key], game, *_total(in_game[key, game]))
            for key, game in sorted(in_game)
        ],
        _head_to_head(Counter(meetings), shown),
    )


def _total(tallies: Iterable[Sequence[int]]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _head_to_head(
    meetings: Counter[tuple[_Finisher, _Finisher]], shown: dict[str, str]
) -> list[HeadToHead]:
    key = cache(name_key)
    met: Counter[tuple[str, str]] = Counter()
    beat: Counter[tuple[str, str]] = Counter()
    for ((one, team, won), (other, other_team, other_won)), times in meetings.items():
        if team != other_team:
            pair = key(one), key(other)
            met[pair] += times
            met[pair[::-1]] += times
            if won != other_won:
                beat[pair if won else pair[::-1]] += times
    return [
        HeadToHead(shown[one], shown[other], times, beat[one, other], beat[other, one])
        for (one, other), times in sorted(met.items())
    ]
