"""The start of a hand: who opens and with what; or the scoreboard, where plays are not keyed."""

from functools import partial

from companion.core.model.entries import Blocked, Out, Play
from companion.core.notes import notes
from companion.core.state import State
from companion.keeper.offers import Action, available
from companion.keeper.questions import likely_scorer, opening_wanted
from companion.language import tr, trc
from companion.wording.notes import note_line
from hardware.screens.asking import tile_fields
from hardware.screens.entries import ask_score
from hardware.screens.reports import scores_line
from hardware.ui.forms import Field, Form
from hardware.ui.lists import Menu, Row
from hardware.ui.screen import Effect, Enter, Scene, Screen


def start_of_hand(scene: Scene, state: State) -> Screen:
    """`state` is the hand about to open, which may be the one after the scene's."""
    can = available(state)
    screen: Screen
    if Action.LAY in can:
        screen = _opening(scene, state)
    elif Action.GO_OUT in can:
        screen = _who_went_out(state)
    else:
        screen = _who_scores(scene, state)
    screen.reaches_menu = True
    return screen


def _opening(scene: Scene, state: State) -> Form:
    wanted, highest = opening_wanted(state), state.rules.highest
    title = tr("Hand {number}: Who opens?", number=state.number)
    if wanted.tile is not None:
        title = tr("Hand {number}: Who has {tile}?", number=state.number, tile=wanted.tile)
        tile = []
    elif wanted.must_be_double:
        tile = [Field.number(highest, highest, doubled=True)]
    else:
        # Players who see their tiles like to lead a heavy one.
        tile = tile_fields(highest, None if state.rules.blind else highest)

    def lay(values: list[int]) -> Effect:
        seat, *halves = values
        # A double has one field, which is both its first half and its last.
        left, right = wanted.tile or (halves[0], halves[-1])
        return Enter(Play((left, right), by=seat))

    glimpsed = [note_line(note) for note in notes(state) if note.code == "glimpsed"]
    news = [scene.flash, *glimpsed, "" if state.number == 1 else scores_line(state)]
    starts_on_tile = tile and wanted.seat is not None and scene.layout.has_cursor
    return Form(
        "opening",
        title,
        [Field(state.names, wanted.seat or 0, names=True), *tile],
        lay,
        lines=list(filter(None, news)) or [state.setup.game],
        verb=trc("a key's meaning", "lay"),
        focus=1 if starts_on_tile else 0,
        eager=True,
    )


def _who_went_out(state: State) -> Menu:
    rows = [
        Row(name, partial(Enter, Out(seat)), str(score))
        for seat, (name, score) in enumerate(state.scores.items())
    ]
    rows.append(Row(tr("Blocked"), partial(Enter, Blocked())))
    title = tr("Hand {number}: who went out?", number=state.number)
    return Menu("scoreboard", title, rows, dense=True)


def _who_scores(scene: Scene, state: State) -> Menu:
    rows = [
        Row(name, partial(ask_score, scene, seat), str(score))
        for seat, (name, score) in enumerate(state.scores.items())
    ]
    title = scene.flash or tr("Round {number}: who scores?", number=state.number)
    return Menu(
        "scoreboard",
        title,
        rows,
        likely_scorer(state),
        verb=trc("a key's meaning", "add"),
        dense=True,
    )
