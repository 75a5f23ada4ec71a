"""The scoreboard as the main screen of a match kept by scores, and writing a hand on it."""

from collections.abc import Callable
from functools import partial

from companion.core.model.entries import Blocked, MarkUp, Round, Won
from companion.core.state import State
from companion.keeper import pad
from companion.keeper.offers import Action, available
from companion.language import tr, trc
from companion.wording.terms import capitalised, hand_name
from hardware.screens import totals
from hardware.screens.entries import ask_out
from hardware.screens.scoreboard import Scoreboard
from hardware.ui.actions import Act
from hardware.ui.lists import Menu, Row, confirm
from hardware.ui.number import Number, one_after_another
from hardware.ui.screen import Back, Binding, Bindings, Effect, Enter, Open, Scene


class ScorePad(Scoreboard):
    name = "scoreboard"

    def __init__(self) -> None:
        super().__init__()
        self._place = 0

    def _by_rows(self, state: State) -> bool:
        return Action.ROW in available(state)

    def marks(self, scene: Scene) -> tuple[str, str]:
        return ("", "") if self._by_rows(scene.state) else scene.layout.side_marks

    def chosen_side(self, state: State) -> int | None:
        return None if self._by_rows(state) else state.setup.sides_seated[self._place]

    def bindings(self, scene: Scene) -> Bindings:
        state, sides = scene.state, scene.state.setup.sides_seated
        if self._by_rows(state):
            row = Binding(partial(ask_row, state), trc("a key's meaning", "add round"))
            return super().bindings(scene) | {Act.CONFIRM: row}
        marking = Action.MARK in available(state)
        points = partial(_ask_mark if marking else ask_won, state)
        ending = Binding(partial(end_hand_menu, scene), trc("a key's meaning", "end"))
        if len(sides) == 2:
            return {
                Act.LEFT_SIDE: Binding(partial(points, sides[0])),
                Act.RIGHT_SIDE: Binding(partial(points, sides[1])),
                Act.CONFIRM: ending,
            }
        word = trc("a key's meaning", "points") if marking else trc("a key's meaning", "won")
        return {
            Act.CONFIRM: Binding(partial(points, sides[self._place]), word),
            Act.UP: Binding(partial(self._move, -1, len(sides))),
            Act.DOWN: Binding(partial(self._move, 1, len(sides))),
            Act.NEXT: ending,
        }

    def _move(self, step: int, sides: int) -> None:
        self._place = (self._place + step) % sides
        self.page = self._place // totals.A_PAGE

    def meanings(self, scene: Scene, bindings: Bindings) -> list[str]:
        keys, (left, right) = super().meanings(scene, bindings), scene.layout.side_marks
        if Act.LEFT_SIDE in bindings:
            marking = Action.MARK in available(scene.state)
            word = trc("a key's meaning", "pts") if marking else trc("a key's meaning", "won")
            return [f"{left}{right}{' ' * (not scene.layout.has_cursor)}{word}", *keys]
        if Act.DOWN in bindings:
            return [scene.layout.menus.printed(Act.UP), *keys]
        return keys

    def cursor(self, scene: Scene) -> int:
        return self._place


def _ask_mark(state: State, side: int) -> Effect:
    return Open(
        Number(
            "mark",
            tr("{side} scores", side=state.setup.side_name(side)),
            lambda points: Enter(MarkUp(side, points)) if points else Back(),
            lines=[
                tr("Points made in play"),
                tr("Has {points} now", points=state.side_scores[side]),
            ],
            step=pad.step_in_play(state.rules),
        )
    )


def ask_won(state: State, side: int, hand: int | None = None) -> Effect:
    """With `hand`, it rewrites that one, and `state` is that hand."""
    name, number = state.setup.side_name(side), hand or state.ahead.number
    if state.rules.hand_is_worth_one:
        rows = [
            Row(tr("Yes, {side} won", side=name), partial(Enter, Won(side, None, hand))),
            Row(tr("No, go back"), Back),
        ]
        return Open(Menu("won-one", tr("Hand {number}", number=number), rows))
    were = state.result.points if hand and state.result else 0
    return Open(
        Number(
            "won-points",
            tr("{side} won: points?", side=name),
            lambda points: Enter(Won(side, points, hand)),
            were,
            lines=[tr("Hand {number}", number=number)],
            step=pad.step_of_awards(state.rules),
            needs_keying=not were,
        )
    )


def ask_row(state: State, rewriting: bool = False) -> Effect:
    """Each side's points in turn. When `rewriting`, `state` is that hand."""
    setup = state.setup
    sides = setup.sides_seated if rewriting else pad.sides_to_ask(state)
    were = pad.points_by_side(state) if rewriting else [0] * len(setup.sides)
    number = (
        state.number if rewriting or state.sides_to_fill else state.number + state.hand.has_a_row
    )

    def ask(place: int, then: Callable[[int], Effect]) -> Number:
        lines = [
            capitalised(hand_name(state.rules, number)),
            tr("Player {number} of {all}", number=place + 1, all=len(sides)),
        ]
        title = tr("Points for {name}", name=setup.side_name(sides[place]))
        return Number(
            "row", title, then, were[sides[place]], lines=lines, signed=not state.rules.chain
        )

    def write(points: tuple[int, ...]) -> Effect:
        first, *rest = (
            [Round(points, hand=state.number)] if rewriting else pad.row_entries(state, points)
        )
        entering = Enter(first, tuple(rest))
        if any(points) or state.sides_to_fill:
            return entering
        return confirm("all-zero", tr("Everybody scored 0?"), tr("Yes, all 0"), entering)

    return one_after_another(ask, len(sides), write)


def end_hand_rows(scene: Scene) -> list[Row]:
    state, can, rows = scene.state, available(scene.state), []
    if Action.WIN in can:
        rows = [
            Row(tr("{side} won", side=state.setup.side_name(side)), partial(ask_won, state, side))
            for side in state.setup.sides_seated
        ]
    counting = []
    if Action.GO_OUT in can:
        counting = [
            Row(tr("Went out"), partial(ask_out, scene), tr("count pips")),
            Row(tr("Blocked"), partial(Enter, Blocked()), tr("count pips")),
        ]
    # Where points are made in play, writing the winner down is how most hands end.
    return [*rows, *counting] if Action.MARK in can else [*counting, *rows]


def end_hand_menu(scene: Scene) -> Effect:
    rows, state = end_hand_rows(scene), scene.state
    # Its key pressed again in a hurry must not make an entry.
    if Action.MARK not in available(state) or state.rules.hand_is_worth_one:
        rows.insert(0, Row(tr("It has not ended"), Back))
    return Open(Menu("end-hand", tr("How did the hand end?"), rows))
