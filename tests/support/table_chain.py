"""The tiles that lie on the simulated table. A tile is a pair, higher half first."""

from typing import NamedTuple

SIDES = ("left", "right", "up", "down")


def pips(tiles):
    return sum(map(sum, tiles))


def written(tile):
    return f"{tile[0]}-{tile[1]}"


def is_double(tile):
    return tile[0] == tile[1]


class Tip(NamedTuple):
    """An open end: its number, and the tile that shows it (None on an arm not yet started)."""

    number: int
    tile: tuple | None


class Layout(NamedTuple):
    tips: tuple = ()
    laid: tuple = ()  # (seat, tile), in the order of play
    spinner: tuple | None = None

    @property
    def ends(self):
        return [tip.number for tip in self.tips]

    @property
    def tiles(self):
        return [tile for _, tile in self.laid]

    def fits(self, tile):
        return any(tip.number in tile for tip in self.tips)

    def sides_for(self, tile):
        return [side for side, tip in enumerate(self.tips) if tip.number in tile]

    def opened(self, game, seat, left, right):
        tile = (max(left, right), min(left, right))
        return self._with(game, seat, tile, [Tip(left, tile), Tip(right, tile)])

    def extended(self, game, seat, tile, side):
        tips = list(self.tips)
        tips[side] = Tip(sum(tile) - tips[side].number, tile)
        return self._with(game, seat, tile, tips)

    def _with(self, game, seat, tile, tips):
        spinner = self.spinner or (tile if game.spinner and is_double(tile) else None)
        if spinner and len(tips) == 2:
            covered = all(tip.tile != spinner for tip in tips)
            if covered or game.arms_open == "at-once":
                tips += [Tip(spinner[0], None)] * 2
        return Layout(tuple(tips), (*self.laid, (seat, tile)), spinner)

    def end_count(self):
        # A double that shows at both ends, as a first tile does, counts once.
        doubles = {tip.tile for tip in self.tips if tip.tile and is_double(tip.tile)}
        singles = [tip.number for tip in self.tips if tip.tile and not is_double(tip.tile)]
        return pips(doubles) + sum(singles)

    def shape(self):
        """All that later plays and end counts depend on: which side is which does not matter."""
        return sorted(
            (number, tile is not None, bool(tile and is_double(tile))) for number, tile in self.tips
        )
