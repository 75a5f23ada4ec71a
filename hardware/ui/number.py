"""The screen that takes a number: by tens and ones, or typed."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.language import tr, trc
from hardware.ui.actions import DIGIT_ACTIONS, Act
from hardware.ui.canvas import COLUMNS, HUGE, PLAIN, ROW, Canvas
from hardware.ui.screen import Binding, Bindings, Effect, Scene, Screen

LARGEST = 99_999
_MARGIN = 24


class Number(Screen):
    """Left and right change it by `step`. With `needs_keying`, an untouched 0 is not taken."""

    def __init__(
        self,
        name: str,
        title: str,
        submit: Callable[[int], Effect],
        value: int = 0,
        *,
        lines: Sequence[str] = (),
        step: int = 1,
        signed: bool = False,
        needs_keying: bool = False,
    ) -> None:
        self.name, self.title, self.value, self.lines = name, title, value, lines
        self.step, self._least = step, -LARGEST if signed else 0
        self._submit, self._needs_keying = submit, needs_keying
        self._first = value
        # A second way to take the number, and its word for the legend.
        self.other_way: tuple[str, Callable[[int], Effect]] | None = None
        self._touched = self._typing = self._reminding = False

    @property
    def unsaved(self) -> bool:
        return self.value != self._first

    def bindings(self, scene: Scene) -> Bindings:
        bindings: Bindings = {
            Act.CONFIRM: Binding(partial(self._take, self._submit), trc("a key's meaning", "ok")),
            Act.UP: Binding(partial(self._add, 10), repeats=True),
            Act.DOWN: Binding(partial(self._add, -10), repeats=True),
            Act.NEXT: Binding(partial(self._add, self.step), repeats=True),
            Act.PREVIOUS: Binding(partial(self._add, -self.step), repeats=True),
            **{digit: Binding(partial(self._type, digit.value)) for digit in DIGIT_ACTIONS},
        }
        if self.other_way:
            word, submit = self.other_way
            bindings[Act.OVERRULE] = Binding(partial(self._take, submit), word)
        if self._least:
            bindings[Act.FLIP_SIGN] = Binding(self._flip_sign, "+/-")
        if self.unsaved:
            bindings[Act.RUB_OUT] = Binding(self._clear, trc("a key's meaning", "clear"))
        return bindings

    def _take(self, submit: Callable[[int], Effect]) -> Effect:
        self._reminding = self._needs_keying and not self._touched
        self._typing = False
        return None if self._reminding else submit(self.value)

    def _set(self, value: int, typing: bool = False) -> None:
        self.value = max(self._least, min(value, LARGEST))
        self._touched, self._typing, self._reminding = True, typing, False

    def _add(self, more: int) -> None:
        self._set(self.value + more)

    def _flip_sign(self) -> None:
        self._set(-self.value, self._typing)

    def _clear(self) -> None:
        self._set(self._first)

    def _type(self, digit: int) -> None:
        typed = int(f"{self.value}{digit}") if self._typing else digit
        self._set(typed if abs(typed) <= LARGEST else self.value, typing=True)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        canvas.title(self.title)
        size, top, hints = (PLAIN, ROW + 1, ROW) if canvas.short else (HUGE, ROW + 3, 2 * ROW)
        canvas.total(_MARGIN, top, canvas.width - 2 * _MARGIN, self.value, size)
        if scene.layout.has_cursor:
            pairs = (("▲+10", f"▶+{self.step}"), ("▼-10", f"◀-{self.step}"))
            for row, (tens, ones) in enumerate(pairs):
                canvas.text(0, hints + row * ROW, tens, room=_MARGIN)
                canvas.text(canvas.width - _MARGIN, hints + row * ROW, ones, room=_MARGIN, align=1)
        lines = [tr("Set the number first")] if self._reminding else self.lines
        rows = [] if canvas.short else [row for line in lines for row in canvas.wrap(line, COLUMNS)]
        for place, row_text in enumerate(rows[:2], 5):
            canvas.text(0, place * ROW, row_text, align=0.5)

    def cursor(self, scene: Scene) -> int:
        return self.value

    def spoken(self, scene: Scene) -> str:
        return f"{self.title} {self.value}"
