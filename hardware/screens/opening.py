"""The start of a hand: who opens and with what; or the scoreboard, where plays are not keyed."""

from functools import partial

from companion.core.model.entries import Blocked, Out, Play
from companion.core.notes import notes
from companion.core.rules.choices import Opening
from companion.core.state import State
from companion.wording.notes import note_line
from hardware.screens.asking import tile_fields
from hardware.screens.corrections import ask_score
from hardware.screens.reports import scores_line
from hardware.ui.forms import Field, Form
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Effect, Enter, Scene, Screen


def start_of_hand(scene: Scene, state: State) -> Screen:
    """`state` is the hand about to open, which may be the one after the scene's."""
    return _opening(scene, state) if state.rules.follows_plays else _scoreboard(scene, state)


def _opening(scene: Scene, state: State) -> Form:
    rules, opening = state.rules, state.start.opening
    highest = rules.highest
    who = Field(state.names, state.seat_in_turn or 0, names=True)
    if opening == Opening.ANY:
        # Players who see their tiles like to lead a heavy one.
        tile = tile_fields(highest, None if rules.blind else highest)
    else:
        tile = [Field.number(highest, highest, doubled=True)] * (opening == Opening.HIGHEST_DOUBLE)

    def lay(values: list[int]) -> Effect:
        seat, *halves = values
        left, right = (*halves, *halves, highest, highest)[:2]
        return Enter(Play((left, right), by=seat))

    question = f"Who has {highest}-{highest}?" if not tile else "Who opens?"
    glimpsed = [note_line(note) for note in notes(state) if note.code == "glimpsed"]
    news = [scene.flash, *glimpsed, "" if state.number == 1 else scores_line(state)]
    return Form(
        "opening",
        f"Hand {state.number}: {question}",
        [who, *tile],
        lay,
        lines=list(filter(None, news)) or [state.setup.game],
        verb="lay",
        focus=int(bool(tile) and state.seat_in_turn is not None and scene.has_joystick),
        eager=True,
    )


def _scoreboard(scene: Scene, state: State) -> Menu:
    chain = state.rules.chain
    rows = [
        Row(
            name,
            partial(Enter, Out(seat)) if chain else partial(ask_score, scene, seat),
            str(score),
        )
        for seat, (name, score) in enumerate(state.scores.items())
    ]
    if chain:
        rows.append(Row("Blocked", partial(Enter, Blocked())))
        return Menu("scoreboard", f"Hand {state.number}: who went out?", rows, dense=True)
    last = state.hand.marks.last
    following = 0 if last is None else state.setup.after(last.seat)
    title = scene.flash or f"Round {state.number}: who scores?"
    return Menu("scoreboard", title, rows, following, verb="add", dense=True)
