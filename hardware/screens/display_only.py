"""Between hands, on a board with no keys."""

from math import ceil

from companion.language import tr
from hardware.screens import totals
from hardware.screens.scoreboard import Scoreboard, Winner
from hardware.ui.canvas import ROW, Canvas
from hardware.ui.fonts import SMALL
from hardware.ui.screen import Bindings, Scene, Screen


class Standings(Screen):
    name = "standings"

    def bindings(self, scene: Scene) -> Bindings:
        return {}

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        state = scene.match
        if state is None:
            canvas.title(tr("Domino Companion"))
            canvas.text(0, 2 * ROW, tr("Waiting for a match"))
        elif state.is_over:
            Winner().draw(canvas, scene)
        elif len(state.setup.sides_seated) <= totals.A_PAGE:
            Scoreboard().draw(canvas, scene)
        else:
            self._draw_everyone(canvas, scene)

    def _draw_everyone(self, canvas: Canvas, scene: Scene) -> None:
        """Small, since nobody can turn a page."""
        state, rows = scene.state, canvas.height // ROW - 1
        sides = state.setup.sides_seated
        canvas.title(*totals.heading(state))
        width = canvas.width // ceil(len(sides) / rows)
        for place, side in enumerate(sides):
            column, row = divmod(place, rows)
            room, score = width - SMALL.width, str(state.side_scores[side])
            label = totals.side_label(
                canvas, state, side, max(room // SMALL.width - len(score) - 1, 1)
            )
            canvas.pair((row + 1) * ROW, label, score, left=column * width, room=room)
