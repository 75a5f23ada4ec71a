"""Between hands, on a board with no keys: every score at once, since nobody can scroll."""

from math import ceil

from companion.core.state import State
from companion.language import tr
from companion.wording import results
from hardware.ui.canvas import ROW, Canvas, short_name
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
            canvas.text(0, 2 * ROW, tr("Run domino to start"))
            return
        canvas.title(*_headline(state))
        rows = canvas.height // ROW - 1
        width = canvas.width // ceil(len(state.names) / rows)
        for seat, (name, score) in enumerate(state.scores.items()):
            column, row = divmod(seat, rows)
            room = width - SMALL.width
            letters = max(room // SMALL.width - len(str(score)) - 1, 1)
            shown = canvas.shown(name)
            label = short_name(shown, letters) if letters > 3 else shown[:letters]
            canvas.pair((row + 1) * ROW, label, str(score), left=column * width, room=room)


def _headline(state: State) -> tuple[str, str]:
    result = state.result
    if state.is_over:
        outcome = tr("Won:") if len(state.winning_sides) == 1 else tr("Shared:")
        return outcome, state.match_winners[0]
    if result and result.winners and not result.overshot:
        return state.names[result.winners[0]], "+" + results.award_sum(
            result, result.verdict.awards[0], results.Form.BRIEF
        )
    if state.hand.ending:
        return results.how_it_ended(state), "" if result else tr("Count!")
    if state.rules.chain:
        return tr("Hand {number}", number=state.number), state.setup.game
    return tr("Round {number}", number=state.number), state.setup.game
