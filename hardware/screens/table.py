"""The table screen's actions: a play by cursor, by its two digits, or in one press."""

from functools import partial

from companion.core.model.entries import Blocked, Draw, Play, Step
from companion.keeper import offers
from companion.keeper.keeper import Refused
from companion.language import trc
from companion.wording.hint import no_match_word
from companion.wording.refusals import brief_reason
from companion.wording.speech import prompt_line
from hardware.screens import table_picture
from hardware.screens.menu import main_menu
from hardware.ui.actions import DIGIT_ACTIONS, LAY_ACTIONS, Act, Lay
from hardware.ui.canvas import Canvas
from hardware.ui.screen import Binding, Bindings, Effect, Enter, Open, Scene, Screen

# A slip of the thumb is said on this screen itself, so that it costs no press to dismiss.
_SLIPS = (
    *("no-fit", "not-in-set", "already-played", "not-held", "not-glimpsed"),
    *("nothing-to-undo", "nothing-to-redo"),
)


class TableScreen(Screen):
    name = "table"
    at_table = True

    def __init__(self, highest: int) -> None:
        self._numbers = highest + 1
        # Always the same start, so that the hand learns it: a six is three ups.
        self._cursor = self._numbers // 2
        self._first_digit: int | None = None
        self._slip: Refused | None = None

    def cursor(self, scene: Scene) -> int:
        return self._cursor

    def shows(self, refused: Refused) -> bool:
        if refused.refusal.code not in _SLIPS:
            return False
        self._slip = refused
        return True

    def bindings(self, scene: Scene) -> Bindings:
        state, menu = scene.state, partial(self._open_menu, scene)
        bindings: Bindings = {
            Act.NO_MATCH: Binding(
                partial(Enter, offers.no_match_entry(state)), no_match_word(state)
            ),
            Act.UNDO: Binding(partial(Enter, Step(-1)), trc("a key's meaning", "undo")),
            Act.MENU: Binding(menu, trc("a key's meaning", "menu")),
            Act.UP: Binding(partial(self._move, 1)),
            Act.DOWN: Binding(partial(self._move, -1)),
        }
        for direction, push in enumerate(LAY_ACTIONS[: len(state.ends)]):
            bindings[push] = Binding(partial(_lay, scene, direction, self._cursor))
            for leaves in range(self._numbers):
                bindings[Lay(direction, leaves)] = Binding(partial(_lay, scene, direction, leaves))
        for digit in DIGIT_ACTIONS:
            bindings[digit] = Binding(partial(self._type, scene, digit.value))
        if offers.suggested(state) == Blocked():
            bindings[Act.BLOCK] = Binding(partial(Enter, Blocked()))
        if offers.Action.DRAW_ALL in offers.available(state):
            bindings[Act.DRAW_ALL] = Binding(partial(Enter, Draw(None)))
        if self._first_digit is not None:
            bindings[Act.RUB_OUT] = Binding(self._clear, trc("a key's meaning", "clear"))
        if self._slip:
            bindings[Act.MEND] = Binding(menu, trc("a key's meaning", "menu to fix"))
        return bindings

    def _open_menu(self, scene: Scene) -> Effect:
        overruling = self._slip.overruling if self._slip else None
        return Open(main_menu(scene, overruling if isinstance(overruling, Play) else None))

    def _move(self, step: int) -> None:
        self._clear()
        self._cursor = (self._cursor + step) % self._numbers

    def _clear(self) -> None:
        self._first_digit = self._slip = None

    def _type(self, scene: Scene, digit: int) -> Effect:
        first = self._first_digit
        self._clear()
        if first is None:
            self._first_digit = digit
            return None
        return Enter(Play((first, digit), flip=scene.state.rules.blind))

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if self._first_digit is not None:
            keyed = f"{self._first_digit}-"
        else:
            keyed = str(self._cursor) if scene.layout.has_cursor else ""
        complaint = brief_reason(self._slip.refusal) if self._slip else ""
        draw = table_picture.draw_short if canvas.short else table_picture.draw_tall
        draw(canvas, scene, keyed, complaint, self.meanings(scene, self.bindings(scene)))

    def draw_legend(self, canvas: Canvas, meanings: list[str]) -> None:
        """The picture places it, since the short display has no whole row to spare."""

    def spoken(self, scene: Scene) -> str:
        return prompt_line(scene.state)


def _lay(scene: Scene, direction: int, leaves: int) -> Effect:
    """A tile is fixed by the end that it covers and the number that it leaves open."""
    return Enter(Play((scene.state.ends[direction], leaves), direction=direction))
