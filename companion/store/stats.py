"""Players' records, added up from the matches' summaries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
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


def added_up(latest_first: Iterable[Summary]) -> Stats:
    # This loop runs for every seat of every match, so it only piles things up in flat lists.
    tallies: dict[tuple[str, str], list[int]] = defaultdict(list)
    met: dict[str, list[str]] = defaultdict(list)
    beat: dict[str, list[str]] = defaultdict(list)
    for summary in latest_first:
        game, seats = summary.game, summary.seats()
        for name, team, tally in seats:
            tallies[name, game] += tally
            if tally[_FINISHED]:
                met[name] += [other for other, theirs, _ in seats if theirs != team]
                if tally[_WON]:
                    beat[name] += [other for other, _, theirs in seats if not theirs[_WON]]

    # A player is shown as their latest match spells them.
    shown: dict[str, str] = {}
    in_game: dict[tuple[str, str], list[int]] = defaultdict(list)
    in_all: dict[str, list[int]] = defaultdict(list)
    for (name, game), pile in tallies.items():
        key, total = name_key(name), _total(pile)
        shown.setdefault(key, name)
        in_game[key, game] += total
        in_all[key] += total
    players = [PlayerRecord(shown[key], None, *_total(pile)) for key, pile in in_all.items()]
    wins = _pairs(beat)
    return Stats(
        sorted(players, key=lambda each: (-each.matches_won, -each.hands_won, each.name)),
        [
            PlayerRecord(shown[key], game, *_total(pile))
            for (key, game), pile in sorted(in_game.items())
        ],
        [
            HeadToHead(shown[one], shown[other], times, wins[one, other], wins[other, one])
            for (one, other), times in sorted(_pairs(met).items())
        ],
    )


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
