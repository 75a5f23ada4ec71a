"""Keying the counts at the end of a hand, as pips or as tiles."""

from collections.abc import Callable, Sequence

from companion.core.model.entries import Count
from companion.core.state import State
from companion.core.tiles import Tile
from companion.keeper.questions import CountWanted, recounts_wanted
from companion.language import tr, trc, trn
from companion.wording import results
from hardware.screens.asking import tile_fields
from hardware.ui.actions import Act
from hardware.ui.canvas import Canvas
from hardware.ui.forms import Form
from hardware.ui.number import Number, one_after_another
from hardware.ui.screen import Binding, Bindings, Effect, Enter, Open, Scene


def count_screen(scene: Scene, wanted: CountWanted) -> Number:
    """The last count is keyed like the others, so that the sum checks them all."""
    state = scene.state
    lines = [scene.flash or results.how_it_ended(state)]
    if wanted.tiles is not None:
        lines.append(trn("Add up {n} tile", "Add up {n} tiles", wanted.tiles))
    title = tr("Pips of {name}?", name=state.names[wanted.seat])
    return Number("count", title, lambda pips: Enter(Count(wanted.seat, (pips,))), lines=lines)


def ask_counts(
    names: Sequence[str], counts: Sequence[CountWanted], then: Callable[[tuple[int, ...]], Effect]
) -> Effect:
    def ask(place: int, submit: Callable[[int], Effect]) -> Number:
        wanted = counts[place]
        lines = [tr("Count {number} of {counts}", number=place + 1, counts=len(counts))]
        title = tr("Pips of {name}?", name=names[wanted.seat])
        return Number("recount", title, submit, wanted.keyed or 0, lines=lines)

    return one_after_another(ask, len(counts), then)


def recount(state: State, refused: Count | None = None, hand: int | None = None) -> Effect:
    """Go through every count of a hand again, with what was keyed filled in."""
    counts = recounts_wanted(state, refused)
    return ask_counts(state.names, counts, lambda pips: Enter(Count(pips=pips, hand=hand)))


def ask_total(scene: Scene) -> Open:
    title = tr("All their pips together?")
    return Open(Number("total", title, lambda pips: Enter(Count(total=pips))))


class TileCount(Form):
    """One player's tiles, so that nobody has to add."""

    def __init__(self, state: State, wanted: CountWanted) -> None:
        fields = tile_fields(state.rules.highest)
        super().__init__(
            "tiles", "", fields, self._add, verb=trc("a key's meaning", "add"), eager=True
        )
        self._seat, self._name, self._held = wanted.seat, state.names[wanted.seat], wanted.tiles
        self._tiles: list[Tile] = []

    @property
    def unsaved(self) -> bool:
        return bool(self._tiles)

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

    def bindings(self, scene: Scene) -> Bindings:
        bindings = super().bindings(scene)
        if self._tiles:
            bindings[Act.FINISH] = Binding(self._done, trc("a key's meaning", "done"))
            bindings[Act.RUB_OUT] = Binding(self._take_back, trc("a key's meaning", "erase"))
        return bindings

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        self.title = tr("Tile {number} of {name}", number=len(self._tiles) + 1, name=self._name)
        so_far = trn("{n} pip so far", "{n} pips so far", scene.state.setup.worth(self._tiles))
        self.lines = [" ".join(map(str, self._tiles[-12:])), so_far]
        super().draw(canvas, scene)
