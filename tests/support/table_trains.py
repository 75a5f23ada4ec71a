"""Mexican Train and Chickenfoot at the simulated table, where people come and go.

Only the tiles left over matter to the score, so the play is simplified: any train is open to all.
"""

from random import Random

from tests.support.table_games import Game
from tests.support.table_steps import Line

TRAIN_GAMES = {
    "mexican-train": Game(
        {2: 16, 3: 16, 4: 15, 5: 14, 6: 12, 7: 10, 8: 10, 9: 8, 10: 8}, highest=12
    ),
    "chickenfoot": Game(dict.fromkeys(range(2, 8), 7), highest=9, double_blank=50),
}
SEATS = tuple(f"Seat{letter}" for letter in "ABCDEFGHIJKL")


def _play_round(game, double, players, rng):
    """The tiles that each player is left with."""
    yard = [tile for tile in game.tile_set(players) if tile != (double, double)]
    rng.shuffle(yard)
    each = min(game.tiles_each(players), len(yard) // players)
    held = [[yard.pop() for _ in range(each)] for _ in range(players)]
    trains, turn, idle = [double] * 3, 0, 0
    while all(held) and idle < players:
        tiles = held[turn % players]
        if yard and not any(end in tile for tile in tiles for end in trains):
            tiles.append(yard.pop())
        plays = [(tile, end) for tile in tiles for end in trains if end in tile]
        if plays:
            tile, end = rng.choice(plays)
            tiles.remove(tile)
            trains[trains.index(end)] = sum(tile) - end
        idle = 0 if plays or yard else idle + 1
        turn += 1
    return held


class TrainTable:
    def __init__(self, game, players, seed, *, comings=0.0, **settings):
        """`comings` is the chance, after each round, of a latecomer, and of a leaver."""
        self.game = TRAIN_GAMES[game]._replace(**settings)
        self.rng, self.comings = Random(f"{game} {players} {seed}"), comings
        self.scores = dict.fromkeys(SEATS[:players], 0)
        self.seated = list(self.scores)
        self.rounds = self.game.hands or self.game.highest + 1
        self.finished = 0

    def lines(self, by):
        """Every entry of the match. `by` is "counts" or "round"."""
        for number in range(1, self.rounds + 1):
            double = self.game.highest + 1 - number
            held = _play_round(self.game, double, len(self.seated), self.rng)
            hands = dict(zip(self.seated, held, strict=True))
            keyed = self._by_counts(hands) if by == "counts" else self._by_row(hands)
            for line in keyed:
                line.expected.update(hand=number, starting_double=f"{double}-{double}")
                yield line
            if number < self.rounds:
                yield from self._come_and_go()

    def _line(self, text, **more):
        lowest = min(self.scores[name] for name in self.seated)
        winners = [name for name in self.seated if self.scores[name] == lowest]
        players = [{"name": name, "score": score} for name, score in self.scores.items()]
        for player in players:
            if player["name"] not in self.seated:
                player["left"] = True
        over = self.finished == self.rounds
        return Line(text, {"players": players, "match_winners": winners if over else []} | more)

    def _write(self, hands):
        self.finished += 1
        for name, tiles in hands.items():
            self.scores[name] += self.game.count(tiles)

    def _by_row(self, hands):
        self._write(hands)
        counts = {name: self.game.count(tiles) for name, tiles in hands.items()}
        named = [f"{name} {count}" for name, count in counts.items()]
        self.rng.shuffle(named)
        words = named if self.rng.random() < 0.5 else map(str, counts.values())
        result = {"how": "round", "winners": [], "points": 0}
        yield self._line(f"round {' '.join(words)}", counts_needed=[], result=result)

    def _by_counts(self, hands):
        needed = [name for name, tiles in hands.items() if tiles]
        out = [name for name in hands if name not in needed]
        yield self._line(f"out {out[0]}" if out else "blocked", counts_needed=needed)
        while needed:
            if self.rng.random() < 0.3:
                words, needed = [str(self.game.count(hands[name])) for name in needed], []
            else:
                name = self.rng.choice(needed)
                words = [name, *self._count_in_words(hands[name])]
                needed = [other for other in needed if other != name]
            if not needed:
                self._write(hands)
            yield self._line(f"count {' '.join(words)}", counts_needed=needed)

    def _count_in_words(self, tiles):
        as_tiles = [f"{high}-{low}" for high, low in tiles]
        return self.rng.choice([[str(self.game.count(tiles))], as_tiles])

    def _come_and_go(self):
        room = len(self.seated) < max(self.game.deal) and len(self.scores) < 10
        if room and self.rng.random() < self.comings:
            name = SEATS[len(self.scores)]
            start = self.rng.choice([None, self.rng.randrange(200)])
            worst = max(self.scores[other] for other in self.seated)
            self.scores[name] = worst if start is None else start
            self.seated.append(name)
            yield self._line(f"join {name}" if start is None else f"join {name} {start}")
        if len(self.seated) > 2 and self.rng.random() < self.comings:
            name = self.rng.choice(self.seated)
            self.seated.remove(name)
            yield self._line(f"leave {name}")
