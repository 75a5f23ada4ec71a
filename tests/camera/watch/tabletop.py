"""Tiles on a table as a perfect eye would see them, with no pixels to draw or to read."""

import numpy as np

from companion.camera.vision.joins import runs_of
from companion.camera.vision.table_view import Blur, Lying, TableView
from companion.core.tiles import Tile
from tests.camera.vision.layouts import Place, Snake
from tests.support.table_chain import SIDES

SIZE, WIDTH = 1280 + 720j, 30


def _halves(tile):
    return tuple(map(int, tile.split("-")))


def _in_pixels(point):
    return SIZE / 2 + point * WIDTH


class Tabletop:
    """Each change is one moment. A play is "6-4" on the first end that fits, or "6-4 right"."""

    def __init__(self, *plays, spinner=None):
        self._spinner = spinner and _halves(spinner)
        self.moment, self._times, self._gone = 0, {}, {}
        self.sweep()
        for play in plays:
            self.lay(play)

    def sweep(self):
        self.moment += 1
        self._gone |= self._times
        self.snake = Snake(np.random.default_rng(1), 17 + 9j)
        self._ends, self._times, self._before = [], {}, None
        self.around, self.hidden, self.smudged = [], set(), set()

    def lay(self, *plays):
        """Several are laid between two looks."""
        self.moment += 1
        self._before = self.snake.copy(), list(self._ends)
        for play in plays:
            tile, *side = play.split()
            halves = _halves(tile)
            if self._ends:
                fitting = (n for n, end in enumerate(self._ends) if end in halves)
                at = SIDES.index(side[0]) if side else next(fitting)
                on, self._ends[at] = self._ends[at], sum(halves) - self._ends[at]
                self.snake.lay(at, on, self._ends[at], halves == self._spinner)
            else:
                self.snake.open(halves)
                self._ends = list(halves)
            if halves == self._spinner:
                self.snake.open_arms(halves)
                self._ends += halves
            self._times[Tile.of(*halves)] = self.moment
            self._gone.pop(Tile.of(*halves), None)

    def take_back(self):
        self.moment += 1
        self.snake, self._ends = self._before
        for tile in self._times.keys() - self.snake.places.keys():
            self._gone[tile] = self._times.pop(tile)

    def slide(self, by):
        self.moment += 1
        self.snake.reach = 99 + 99j
        self.snake.slide(by)
        self._times = dict.fromkeys(self._times, self.moment)

    def put(self, tile, centre, heading=1j):
        """A tile that is no part of the chain."""
        self.moment += 1
        self.around.append((Place(_halves(tile), centre, heading), self.moment))

    def put_at_the_left_end(self, tile):
        tip = self.snake.tips[0]
        self.put(tile, tip.at + tip.heading * 1.55, tip.heading)

    def view(self):
        tiles, unread = [], []
        chain = [(place, self._times[tile]) for tile, place in self.snake.places.items()]
        for place, since in (*chain, *self.around):
            name = str(Tile.of(*place.halves))
            if name in self.smudged:
                unread.append(Blur(_in_pixels(place.centre), since))
            elif name not in self.hidden:
                middles = [_in_pixels(place.centre + place.heading * way) for way in (-0.5, 0.5)]
                across = place.heading * 1j * WIDTH
                tiles.append(Lying(place.halves, tuple(middles), across, since, since - 1))
        return TableView(SIZE, tuple(tiles), tuple(unread), dict(self._gone), self.moment)

    def chain(self):
        return runs_of(self.view().tiles)[0]
