"""Screens made of rows: a menu to choose from, and a page to read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.language import tr, trc
from hardware.ui.actions import Act
from hardware.ui.canvas import ROW, Canvas
from hardware.ui.fonts import MEDIUM, SMALL
from hardware.ui.screen import Back, Binding, Bindings, Effect, Handler, Open, Scene, Screen

_SCROLL_BAR = 3
_ROOM = 128 - _SCROLL_BAR - ROW


class Row(NamedTuple):
    label: str
    act: Handler
    value: str = ""
    # A second line, in a menu that has `two_lines`.
    detail: str = ""


class Menu(Screen):
    """`rows` may be a function, for values that change while the menu is open."""

    def __init__(
        self,
        name: str,
        title: str,
        rows: Sequence[Row] | Callable[[Scene], Sequence[Row]],
        chosen: int = 0,
        *,
        verb: str = "",
        dense: bool = False,
        two_lines: bool = False,
    ) -> None:
        self.name, self.title, self.chosen = name, title, chosen
        self._rows, self._verb, self._dense = rows, verb, dense or two_lines
        self._two_lines = two_lines
        self.holds_work: Callable[[], bool] = lambda: False

    @property
    def unsaved(self) -> bool:
        return self.holds_work()

    def rows(self, scene: Scene) -> Sequence[Row]:
        rows = self._rows(scene) if callable(self._rows) else self._rows
        self.chosen = min(self.chosen, len(rows) - 1)
        return rows

    def bindings(self, scene: Scene) -> Bindings:
        rows = self.rows(scene)

        def move(step: int) -> None:
            self.chosen = (self.chosen + step) % len(rows)

        return {
            Act.CONFIRM: Binding(rows[self.chosen].act, self._verb or trc("a key's meaning", "ok")),
            Act.UP: Binding(lambda: move(-1), trc("a key's meaning", "move"), repeats=True),
            Act.DOWN: Binding(lambda: move(1), repeats=True),
        }

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        rows = self.rows(scene)
        longest = max(len(canvas.shown(f"{row.label} {row.value}".strip())) for row in rows)
        roomy = not (canvas.short or self._dense) and longest * MEDIUM.width <= _ROOM
        font, pitch = (MEDIUM, 12) if roomy else (SMALL, 2 * ROW if self._two_lines else ROW)
        visible = (canvas.height - 2 * ROW) // pitch
        # Whole pages, so that most moves redraw two rows and not all of them.
        first = max(min(self.chosen - self.chosen % visible, len(rows) - visible), 0)
        canvas.title(self.title)
        for place, row in enumerate(rows[first : first + visible]):
            top, chosen = (
                ROW + place * pitch + roomy,
                first + place == self.chosen,
            )
            room = _ROOM
            if chosen:
                canvas.text(0, top + (font.height - ROW) // 2, "▶")
            if chosen and font != SMALL:
                canvas.fill((ROW - 2, top, ROW + room, top + font.height + 1))
            ink = int(not chosen or font == SMALL)
            canvas.pair(top, row.label, row.value, font, left=ROW - 1, room=room, ink=ink)
            if row.detail:
                canvas.text(ROW - 1, top + ROW, row.detail, room=room)
        canvas.scroll_bar(first, visible, len(rows))

    def cursor(self, scene: Scene) -> int:
        return self.chosen

    def spoken(self, scene: Scene) -> str:
        row = self.rows(scene)[self.chosen]
        return f"{row.label} {row.value} {row.detail}"


# A sentence to wrap, or a label with a value.
Line = str | tuple[str, str]


class Page(Screen):
    # It opens on `draw_cover`, and its lines are below that.
    covered = False

    def __init__(
        self, name: str, title: str, lines: Sequence[Line], bindings: Bindings | None = None
    ) -> None:
        self.name, self.title, self.lines = name, title, lines
        self._bindings = bindings or {}
        self._first = -1 if self.covered else 0

    def _rows(self, canvas: Canvas) -> list[tuple[str, str]]:
        columns = (canvas.width - _SCROLL_BAR) // SMALL.width
        rows = []
        for line in self.lines:
            rows += (
                [(r, "") for r in canvas.wrap(line, columns)] if isinstance(line, str) else [line]
            )
        return rows

    def bindings(self, scene: Scene) -> Bindings:
        visible = scene.size[1] // ROW - 2
        last = max(len(self._rows(scene.canvas())) - visible, 0)

        def scroll(pages: int) -> None:
            if self._first < 0:
                self._first = 0 if pages > 0 else -1
            elif self._first == 0 and pages < 0 and self.covered:
                self._first = -1
            else:
                self._first = max(0, min(self._first + pages * visible, last))

        more = trc("a key's meaning", "more") if self._first < last else ""
        return self._bindings | {
            Act.READ_ON: Binding(lambda: scroll(1), more, repeats=True),
            Act.UP: Binding(lambda: scroll(-1), repeats=True),
        }

    def draw_cover(self, canvas: Canvas, scene: Scene) -> None:
        canvas.title(self.title)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if self._first < 0:
            self.draw_cover(canvas, scene)
            return
        rows, visible = self._rows(canvas), canvas.height // ROW - 2
        canvas.title(self.title)
        for place, (label, value) in enumerate(rows[self._first : self._first + visible], 1):
            canvas.pair(place * ROW, label, value, room=canvas.width - _SCROLL_BAR)
        canvas.scroll_bar(self._first, visible, len(rows))

    def spoken(self, scene: Scene) -> str:
        lines = (line if isinstance(line, str) else " ".join(line) + "." for line in self.lines)
        return " ".join([f"{self.title}.", *lines])


def confirm(name: str, question: str, yes: str, effect: Effect) -> Open:
    """The safe choice comes first."""
    return Open(Menu(name, question, [Row(tr("No, go back"), Back), Row(yes, lambda: effect)]))
