"""The screen on which a name is spelt."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, digits

from companion.core.rules.players import LONGEST_NAME
from companion.language import tr, trc
from hardware.ui.actions import DIGIT_ACTIONS, Act
from hardware.ui.canvas import ROW, Canvas
from hardware.ui.fonts import LARGE, MEDIUM
from hardware.ui.forms import draw_pieces
from hardware.ui.screen import Binding, Bindings, Effect, Scene, Screen

_NO_LETTER = "_"


class Speller(Screen):
    """A name, a letter at a time. Digits work as on a telephone."""

    name = "spell"
    _LETTERS = f"{ascii_lowercase} áçéíñóöúü-'{digits}"
    _TELEPHONE = (" 0", "-'1", "abc2", "def3", "ghi4", "jkl5", "mno6", "pqrs7", "tuv8", "wxyz9")

    def __init__(self, submit: Callable[[str], Effect]) -> None:
        self._submit = submit
        self._letters = [_NO_LETTER]

    @property
    def text(self) -> str:
        return " ".join(word.capitalize() for word in "".join(self._letters).split(" "))

    def bindings(self, scene: Scene) -> Bindings:
        bindings: Bindings = {
            Act.CONFIRM: Binding(
                lambda: self._submit(self.text.rstrip(_NO_LETTER)), trc("a key's meaning", "done")
            ),
            Act.NEXT: Binding(self._add, trc("a key's meaning", "next")),
            Act.UP: Binding(
                lambda: self._turn(self._LETTERS, -1),
                trc("a key's meaning", "letter"),
                repeats=True,
            ),
            Act.DOWN: Binding(lambda: self._turn(self._LETTERS, 1), repeats=True),
            Act.PREVIOUS: Binding(self._rub_out),
        }
        for digit, letters in zip(DIGIT_ACTIONS, self._TELEPHONE, strict=True):
            bindings[digit] = Binding(partial(self._turn, letters, 1))
        if len(self._letters) > 1:
            bindings[Act.RUB_OUT] = Binding(self._rub_out, trc("a key's meaning", "delete"))
        return bindings

    def _turn(self, wheel: str, step: int) -> None:
        place = wheel.find(self._letters[-1])
        self._letters[-1] = wheel[(place + step) % len(wheel) if place >= 0 else 0]

    def _add(self) -> None:
        if len(self._letters) < LONGEST_NAME and self._letters[-1] != _NO_LETTER:
            self._letters.append(_NO_LETTER)

    def _rub_out(self) -> None:
        if len(self._letters) > 1:
            self._letters.pop()

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        canvas.title(tr("Spell the name"))
        font = MEDIUM if canvas.short else LARGE
        text = self.text[-(canvas.width // font.width - 1) :]
        pieces = [(text[:-1], font, False), (text[-1], font, True)]
        draw_pieces(canvas, pieces, ROW, canvas.height - 2 * ROW)

    def spoken(self, scene: Scene) -> str:
        return self._letters[-1].strip() or trc("between words", "space")
