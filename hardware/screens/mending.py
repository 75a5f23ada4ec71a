"""The hand's last moves, and putting one of them right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.core.model.entries import Mend, Move, Play
from companion.core.state import State
from companion.core.tiles import Tile
from companion.keeper import fixing
from companion.language import tr, trc
from companion.wording.echo import move_in_words
from hardware.screens import table_picture
from hardware.screens.asking import ask_player, ask_tile
from hardware.screens.table import TableScreen
from hardware.ui.actions import Act
from hardware.ui.canvas import Canvas
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Back, Binding, Bindings, Effect, Enter, Open, Scene


def moves_menu(scene: Scene) -> Open:
    return _ask_move(scene, tr("First move that is wrong?"), partial(_what_was_wrong, scene))


def ask_place_of(scene: Scene, tile: Tile, seat: int) -> Open:
    title, missed = tr("{tile} came just before", tile=tile), Play(tile, by=seat)
    return _ask_move(scene, title, lambda number, _: Enter(Mend(number, missed, before=True)))


def _ask_move(scene: Scene, title: str, then: Callable[[int, str], Effect]) -> Open:
    """The cursor starts on the latest, at the bottom."""
    state = scene.state
    rows = [
        Row(
            f"{number:2} {'' if move.seat is None else state.names[move.seat]}",
            partial(then, number, move_in_words(move)),
            move_in_words(move),
        )
        for number, move in enumerate(state.script.moves, 1)
    ]
    return Open(Menu("moves", title, rows, len(rows) - 1, dense=True))


def _what_was_wrong(scene: Scene, number: int, move: str) -> Effect:
    then = fixing.before_move(scene.state, number)
    if then.ends:
        rows = [
            Row(tr("Missed one before"), lambda: Open(Rekeying(then, Mend(number, before=True)))),
            Row(tr("It was another move"), lambda: Open(Rekeying(then, Mend(number)))),
        ]
    else:
        rows = [
            Row(tr("It was another tile"), partial(_ask_first_tile, scene, number)),
            Row(tr("Another player"), partial(_ask_opener, scene, number)),
        ]
    rows.append(Row(tr("It never happened"), partial(Enter, Mend(number))))
    return Open(Menu("mend", tr("Move {number}: {move}", number=number, move=move), rows))


def _ask_first_tile(scene: Scene, number: int) -> Effect:
    return ask_tile(
        scene, "which-tile", tr("Which tile opened?"), lambda t: Enter(Mend(number, Play(t)))
    )


def _ask_opener(scene: Scene, number: int) -> Effect:
    move = scene.state.script.moves[number - 1].entry
    assert isinstance(move, Move)
    return ask_player(
        scene,
        "who-opened",
        tr("Who opened?"),
        lambda seat: Enter(Mend(number, move._replace(by=seat))),
    )


class Rekeying(TableScreen):
    """The table as it stood, so that the move is keyed just as it would have been."""

    name = "rekey"

    def __init__(self, then: State, mend: Mend) -> None:
        super().__init__(then.rules.highest)
        self._then, self._mend = then, mend

    def enter(self, move: Move) -> Effect:
        return Enter(self._mend._replace(move=move))

    def _scene(self, scene: Scene) -> Scene:
        return replace(scene, match=self._then, flash="", brief_flash="")

    def bindings(self, scene: Scene) -> Bindings:
        back = Binding(Back, trc("a key's meaning", "back"))
        return self.moves(self._scene(scene)) | {Act.UNDO: back, Act.MENU: Binding(lambda: None)}

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        brief = canvas.short or len(self._then.ends) > 2
        asked = tr("Key the missed move") if self._mend.before else tr("Key what it really was")
        question = trc("very short", "Which?") if brief else asked
        keying = self.keying(scene, self.bindings(scene))._replace(question=question)
        table_picture.draw(canvas, self._scene(scene), keying)
