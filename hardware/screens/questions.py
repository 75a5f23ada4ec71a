"""The keeper's questions about an entry. Each row is an answer, and enters the whole entry."""

from functools import partial

from companion.keeper.questions import Question, Topic
from companion.language import sentences, tr, trc
from companion.wording.hint import advice_line, brief_advice
from companion.wording.terms import direction_word
from hardware.ui.actions import Digit
from hardware.ui.canvas import COLUMNS, ROW, Canvas
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Binding, Bindings, Enter, Scene, Screen


def question_screen(scene: Scene, question: Question) -> Screen:
    if question.topic == Topic.WHICH_END:
        return WhichEnd(scene, question)
    rows = [Row(answer.name, partial(Enter, answer.entry)) for answer in question.answers]
    title = (
        tr("Whose hand was lightest?")
        if scene.state.setup.asks_for_lightest
        else question.refusal.reason
    )
    return Menu("who-laid", title, rows)


class WhichEnd(Menu):
    """A digit answers with the number that the tile goes on."""

    def __init__(self, scene: Scene, question: Question) -> None:
        seen = (1, 0, 2, 3) if scene.preferences.swap_ends else (0, 1, 2, 3)
        self._answers, self._advice = question.answers, question.advice
        rows = [
            Row(
                tr("On the {number}", number=answer.number),
                partial(Enter, answer.entry),
                "" if answer.direction is None else direction_word(seen.index(answer.direction)),
            )
            for answer in question.answers
        ]
        self._asked = tr("{tile} on which end?", tile=question.tile)
        super().__init__(
            "which-end", self._asked, rows, verb=trc("a key's meaning", "lay"), dense=True
        )

    def bindings(self, scene: Scene) -> Bindings:
        bindings = super().bindings(scene)
        numbers = [answer.number for answer in self._answers]
        for answer in self._answers:
            if answer.number is not None and numbers.count(answer.number) == 1:
                bindings[Digit(answer.number)] = Binding(partial(Enter, answer.entry))
        return bindings

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if self._advice and canvas.short:
            self.title = brief_advice(self._advice)
        super().draw(canvas, scene)
        if self._advice and not canvas.short:
            free_rows = range(len(self._answers) + 2, canvas.height // ROW - 1)
            advice = canvas.wrap(advice_line(self._advice), COLUMNS)
            for row, line in zip(free_rows, advice, strict=False):
                canvas.text(0, row * ROW, line)

    def spoken(self, scene: Scene) -> str:
        advice = advice_line(self._advice) if self._advice else ""
        return sentences(self._asked, f"{super().spoken(scene)}.", advice)
