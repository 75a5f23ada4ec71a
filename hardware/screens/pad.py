"""The scoreboard as the main screen of a match kept by scores, and writing a hand on it."""

from functools import partial

from companion.core.state import State
from companion.keeper.dialogues import scores
from companion.keeper.dialogues.menus import end_the_hand
from companion.keeper.dialogues.model import Enter, Menu, Offer, no
from companion.language import tr, trc
from hardware.screens import totals
from hardware.screens.dialogues import shown
from hardware.screens.scoreboard import Scoreboard
from hardware.ui.actions import Act
from hardware.ui.screen import Binding, Bindings, Effect, Scene


class ScorePad(Scoreboard):
    name = "scoreboard"

    def __init__(self) -> None:
        super().__init__()
        self._place = 0

    def _by_rows(self, state: State) -> bool:
        return scores.takes_a_row(state)

    def marks(self, scene: Scene) -> tuple[str, str]:
        return ("", "") if self._by_rows(scene.state) else scene.layout.side_marks

    def chosen_side(self, state: State) -> int | None:
        return None if self._by_rows(state) else state.setup.sides_seated[self._place]

    def bindings(self, scene: Scene) -> Bindings:
        state, sides = scene.state, scene.state.setup.sides_seated
        if self._by_rows(state):
            row = Binding(
                lambda: shown(scene, scores.row(state)), trc("a key's meaning", "add round")
            )
            return super().bindings(scene) | {Act.CONFIRM: row}
        marking = scores.takes_marks(state)

        def points(side: int) -> Effect:
            return shown(scene, scores.mark(state, side)) if marking else _ask_winner(scene, side)

        ending = Binding(partial(_ask_how_it_ended, scene), trc("a key's meaning", "end"))
        if len(sides) == 2:
            return {
                Act.LEFT_SIDE: Binding(partial(points, sides[0])),
                Act.RIGHT_SIDE: Binding(partial(points, sides[1])),
                Act.CONFIRM: ending,
            }
        word = trc("a key's meaning", "points") if marking else trc("a key's meaning", "won")
        return {
            Act.CONFIRM: Binding(partial(points, sides[self._place]), word),
            Act.UP: Binding(partial(self._move, -1, len(sides))),
            Act.DOWN: Binding(partial(self._move, 1, len(sides))),
            Act.NEXT: ending,
        }

    def _move(self, step: int, sides: int) -> None:
        self._place = (self._place + step) % sides
        self.page = self._place // totals.A_PAGE

    def meanings(self, scene: Scene, bindings: Bindings) -> list[str]:
        keys, (left, right) = super().meanings(scene, bindings), scene.layout.side_marks
        if Act.LEFT_SIDE in bindings:
            marking = scores.takes_marks(scene.state)
            word = trc("a key's meaning", "pts") if marking else trc("a key's meaning", "won")
            return [f"{left}{right}{' ' * (not scene.layout.has_cursor)}{word}", *keys]
        if Act.DOWN in bindings:
            return [scene.layout.menus.printed(Act.UP), *keys]
        return keys

    def cursor(self, scene: Scene) -> int:
        return self._place


def _ask_winner(scene: Scene, side: int) -> Effect:
    """Where that is the whole entry, a push of the joystick is not enough to make it."""
    state = scene.state
    won = scores.won(state, side)
    if isinstance(won, Enter):
        yes = Offer("yes", tr("Yes, {side} won", side=state.setup.side_name(side)), won)
        title = scores.title_of(state, state.ahead.number)
        return shown(scene, Menu("won-one", title, [yes, no()]))
    return shown(scene, won)


def _ask_how_it_ended(scene: Scene) -> Effect:
    menu = end_the_hand(scene.moment())
    offers = list(menu.offers)
    # Its key pressed again in a hurry must not make an entry.
    if not scores.takes_marks(scene.state) or isinstance(offers[0].leads_to, Enter):
        offers.insert(0, no(tr("It has not ended")))
    return shown(scene, menu._replace(title=tr("How did the hand end?"), offers=offers))
