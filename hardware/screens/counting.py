"""Keying the counts at the end of a hand, as pips or as tiles."""

from collections.abc import Callable, Sequence

from companion.core.model.entries import Count
from companion.core.play.counts import largest_count, offered_count
from companion.core.scoring import awards
from companion.core.state import State
from companion.core.tiles import Tile, pips_of
from companion.phrases import counted
from companion.wording import results
from hardware.screens.asking import tile_fields
from hardware.ui.canvas import Canvas
from hardware.ui.forms import Form, Number
from hardware.ui.screen import Effect, Enter, Key, Keys, Open, Scene

_TWO_DIGITS = 99


def count_screen(scene: Scene) -> Number:
    """The next count that the score needs. The last is filled in where the sum gives it."""
    state = scene.state
    seat, offer = state.seats_to_count[0], offered_count(state.setup, state.hand)
    tiles, offered = state.tiles(seat), max(offer[1], 0) if offer else 0
    lines = [
        scene.flash or results.how_it_ended(state),
        "" if tiles is None else f"Count {counted(tiles, 'tile')}",
        f"Should be {offered}: check it" if offer else "",
    ]
    return Number(
        "count",
        f"Pips of {state.names[seat]}?",
        largest(state, seat),
        lambda pips: Enter(Count(seat, (pips,))),
        offered,
        lines=list(filter(None, lines)),
    )


def largest(state: State, seat: int) -> int:
    return max(largest_count(state.setup, state.hand, seat), _TWO_DIGITS)


def ask_counts(
    players: Sequence[tuple[str, int, int]], then: Callable[[tuple[int, ...]], Effect]
) -> Effect:
    """Ask in turn for several counts: each has a name, its largest value and a first guess."""

    def ask(given: tuple[int, ...]) -> Effect:
        if len(given) == len(players):
            return then(given)
        name, most, guess = players[len(given)]
        lines = [f"Count {len(given) + 1} of {len(players)}"]
        return Open(
            Number(
                "recount", f"Pips of {name}?", most, lambda n: ask((*given, n)), guess, lines=lines
            )
        )

    return ask(())


def recount(state: State, refused: Count | None = None, hand: int | None = None) -> Effect:
    """Go through every count of a hand again, with what was keyed filled in."""
    seats = [
        seat
        for seat in awards.seats_that_matter(state.setup, state.hand)
        if not state.hand.holdings[seat].all_known
    ]
    guesses = {seat: state.hand.pips(seat) or 0 for seat in seats}
    if refused and refused.seat is not None:
        guesses[refused.seat] = refused.pips[0] if refused.pips else pips_of(refused.tiles)
    elif refused and len(refused.pips) == len(seats):
        guesses = dict(zip(seats, refused.pips, strict=True))
    players = [(state.names[seat], largest(state, seat), guesses[seat]) for seat in seats]
    return ask_counts(players, lambda pips: Enter(Count(pips=pips, hand=hand)))


class TileCount(Form):
    """One player's tiles, so that nobody has to add."""

    def __init__(self, state: State, seat: int) -> None:
        fields = tile_fields(state.rules.highest)
        super().__init__("tiles", "", fields, self._add, verb="add", eager=True)
        self._seat, self._name, self._held = seat, state.names[seat], state.tiles(seat)
        self._tiles: list[Tile] = []

    def _add(self, halves: list[int]) -> Effect:
        self.focus = 0
        if Tile.of(*halves) in self._tiles:
            return None
        self._tiles.append(Tile.of(*halves))
        return self._done() if len(self._tiles) == self._held else None

    def _done(self) -> Effect:
        return Enter(Count(self._seat, tiles=tuple(self._tiles)))

    def _take_back(self) -> None:
        self._tiles.pop()

    def keys(self, scene: Scene) -> Keys:
        more = {
            "a" if scene.has_joystick else "centre": Key(self._done, "done"),
            "b": Key(self._take_back, "delete"),
        }
        return super().keys(scene) | (more if self._tiles else {})

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        self.title = f"Tile {len(self._tiles) + 1} of {self._name}"
        self.lines = [" ".join(map(str, self._tiles[-12:])), f"{pips_of(self._tiles)} pips so far"]
        super().draw(canvas, scene)
