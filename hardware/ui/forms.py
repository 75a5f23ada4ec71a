"""A screen with a row of fields, such as a player and the halves of a tile."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.language import trc
from hardware.ports import DIGITS
from hardware.ui.actions import DIGIT_ACTIONS, Act, Action
from hardware.ui.canvas import ROW, Canvas, short_name
from hardware.ui.fonts import LARGE, MEDIUM, SMALL, Font
from hardware.ui.screen import Binding, Bindings, Effect, Scene, Screen


@dataclass
class Field:
    """Up takes the next option, wrapping; in a list of `names`, down does."""

    options: Sequence[str]
    value: int = 0
    names: bool = False
    # Drawn before it, as the dash of a tile is.
    before: str = ""
    # Drawn twice, as a double.
    doubled: bool = False

    @classmethod
    def number(cls, highest: int, value: int, before: str = "", doubled: bool = False) -> "Field":
        return cls(DIGITS[: highest + 1], value, before=before, doubled=doubled)

    @property
    def text(self) -> str:
        option = self.options[self.value]
        return f"{option}-{option}" if self.doubled else option

    @property
    def takes_digits(self) -> bool:
        return not self.names and self.options[0].isdecimal()


class Form(Screen):
    """Fields side by side. Digits fill the numbers in turn; with `eager`, the last submits."""

    def __init__(
        self,
        name: str,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[list[int]], Effect],
        *,
        lines: Sequence[str] = (),
        verb: str = "",
        focus: int = 0,
        eager: bool = False,
    ) -> None:
        self.name, self.title, self.fields, self.lines = name, title, fields, lines
        self.focus, self.typed = focus, 0
        self._submit, self._verb, self._eager = submit, verb, eager

    def submit(self) -> Effect:
        self.typed = 0
        return self._submit([field.value for field in self.fields])

    def bindings(self, scene: Scene) -> Bindings:
        bindings: Bindings = {
            Act.CONFIRM: Binding(self.submit, self._verb or trc("a key's meaning", "ok")),
            Act.UP: Binding(lambda: self._change(1), trc("a key's meaning", "set"), repeats=True),
            Act.DOWN: Binding(lambda: self._change(-1), repeats=True),
            Act.PREVIOUS: Binding(lambda: self._move(-1)),
            Act.NEXT: Binding(
                lambda: self._move(1),
                trc("a key's meaning", "next") if len(self.fields) > 1 else "",
            ),
        }
        if self.takes_digits:
            for digit in DIGIT_ACTIONS:
                bindings[digit] = Binding(partial(self.type_digit, digit.value))
        return bindings

    @property
    def takes_digits(self) -> bool:
        return any(field.takes_digits for field in self.fields)

    def _change(self, step: int) -> None:
        field = self.fields[self.focus]
        field.value = (field.value + (-step if field.names else step)) % len(field.options)
        self.typed = 0

    def _move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.fields)
        self.typed = 0

    def type_digit(self, digit: int) -> Effect:
        places = [field for field in self.fields if field.takes_digits]
        field = places[self.typed % len(places)]
        if str(digit) not in field.options:
            return None
        field.value, self.typed = field.options.index(str(digit)), self.typed + 1
        return self.submit() if self._eager and self.typed == len(places) else None

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        canvas.title(self.title)
        band = 2 * ROW if canvas.short else 3 * ROW
        pieces = []
        for place, field in enumerate(self.fields):
            large = not field.names and not canvas.short
            pieces += [(field.before, MEDIUM, False)] if field.before else []
            text = short_name(canvas.shown(field.text)) if field.names else field.text
            pieces.append((text, LARGE if large else MEDIUM, place == self.focus))
        draw_pieces(canvas, pieces, ROW, band)
        if not canvas.short:
            rows = [
                row for line in self.lines for row in canvas.wrap(line, canvas.width // SMALL.width)
            ]
            for place, row in enumerate(rows[:3]):
                canvas.text(0, ROW + band + place * ROW, row, align=0.5)

    def cursor(self, scene: Scene) -> int:
        return self.fields[self.focus].value

    def meanings(self, scene: Scene, bindings: Bindings) -> list[str]:
        keys = super().meanings(scene, bindings)
        if not scene.layout.has_cursor:
            return keys
        # Nothing else on the screen says how a field is changed.
        labels: dict[Action, str] = {
            action: b.label for action, b in bindings.items() if action not in (Act.UP, Act.NEXT)
        }
        confirm, *others = self.keymap(scene).legend(labels)
        moves = (
            trc("a key's meaning", "↕set ◀▶")
            if len(self.fields) > 1
            else trc("a key's meaning", "↕set")
        )
        return [moves, confirm, *others]

    def spoken(self, scene: Scene) -> str:
        return " ".join([self.title, *(field.text for field in self.fields)])


def draw_pieces(canvas: Canvas, pieces: list[tuple[str, Font, bool]], top: int, band: int) -> None:
    """Texts centred in a band, with the one in focus inverted."""
    gap = 4
    left = (canvas.width - sum(len(text) * font.width + gap for text, font, _ in pieces) + gap) // 2
    for text, font, focused in pieces:
        width, above = len(text) * font.width, top + (band - font.height) // 2
        if focused:
            canvas.fill((left - 2, above - 1, left + width + 2, above + font.height + 1))
        canvas.text(left, above, text, font, room=width, ink=int(not focused))
        left += width + gap
