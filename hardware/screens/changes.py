"""Changing what is written: an earlier hand, the match's limits, and who sits at the table."""

from collections.abc import Callable
from functools import partial

from companion.core.model.entries import Amend, EndMatch, Join, Leave, Strike, Substitute
from companion.core.state import State
from companion.keeper import pad
from companion.keeper.draft import Draft
from companion.keeper.offers import Action, available
from companion.keeper.questions import recounts_wanted
from companion.language import tr
from companion.notation.names import checked_name
from companion.wording.terms import capitalised, hand_name, keying_name
from hardware.screens.asking import ask_player
from hardware.screens.counting import recount
from hardware.screens.house_rules import limit_name, limit_screen
from hardware.screens.names import ask_name
from hardware.screens.pad import ask_row, ask_won
from hardware.screens.totals import side_label
from hardware.ui.lists import Menu, Row, confirm
from hardware.ui.number import Number
from hardware.ui.screen import Effect, Enter, Open, Scene


def hands_menu(scene: Scene) -> Effect:
    rows = [
        Row(str(hand.number), partial(_hand_menu, scene, hand), _scored(scene, hand))
        for hand in pad.hands_to_change(scene.table.whole_state())
    ]
    return Open(Menu("which-hand", tr("Change which hand?"), rows))


def _scored(scene: Scene, hand: State) -> str:
    if hand.hand.struck:
        return tr("struck out")
    points = pad.points_by_side(hand)
    scorers = [side for side, each in enumerate(points) if each]
    if len(scorers) == 1 and not hand.rules.everyone_scores:
        return f"{side_label(scene.canvas(), hand, scorers[0], 12)} {points[scorers[0]]:+}"
    return " ".join(map(str, points[:5]))


def _hand_menu(scene: Scene, hand: State) -> Effect:
    if hand.rules.everyone_scores:
        rows = [Row(tr("Write it again"), partial(ask_row, hand, rewriting=True))]
    else:
        rows = [
            Row(
                tr("{side} won", side=hand.setup.side_name(side)),
                partial(ask_won, hand, side, hand.number),
            )
            for side in hand.setup.sides_seated
        ]
    if recounts_wanted(hand) and not hand.hand.struck:
        rows.append(Row(tr("Count it again"), partial(recount, hand, hand=hand.number)))
    if not hand.hand.struck:
        rows.append(Row(tr("Strike it out"), partial(Enter, Strike(hand.number))))
    return Open(Menu("change-hand", capitalised(hand_name(hand.rules, hand.number)), rows))


def match_rows(scene: Scene) -> list[Row]:
    rules, can = scene.state.rules, available(scene.state)
    finish = partial(confirm, "finish", tr("End the match now?"), tr("End it"), Enter(EndMatch()))
    offered: list[tuple[Action, str, Callable[[], Effect], str]] = [
        (
            Action.SET_TARGET,
            tr("Target"),
            partial(_ask_limit, scene, "target"),
            limit_name(rules.target),
        ),
        (
            Action.SET_TARGET,
            tr("Hands"),
            partial(_ask_limit, scene, "hands"),
            limit_name(rules.length),
        ),
        (Action.SET_KEYING, tr("Keying"), partial(_ask_keying, scene), keying_name(rules.keyed)),
        (Action.COME_AND_GO, tr("Somebody joins"), partial(_ask_latecomer, scene), ""),
        (Action.COME_AND_GO, tr("Somebody leaves"), partial(_ask_leaver, scene), ""),
        (Action.SUBSTITUTE, tr("Change a player"), partial(_ask_substitute, scene), ""),
        (Action.FINISH, tr("End the match"), finish, ""),
    ]
    return [Row(label, ask, value) for action, label, ask, value in offered if action in can]


def _amend(key: str, value: object) -> Effect:
    return Enter(Amend(((key, str(value or "none")),)))


def _ask_limit(scene: Scene, key: str) -> Effect:
    return Open(limit_screen(scene.state.rules, key, partial(_amend, key)))


def _ask_keying(scene: Scene) -> Effect:
    state = scene.state
    ways = Draft(state.setup).keyings
    rows = [Row(capitalised(keying_name(way)), partial(_amend, "keyed", way)) for way in ways]
    now = ways.index(state.rules.keyed) if state.rules.keyed in ways else 0
    return Open(Menu("keying", tr("From now on, key"), rows, now))


def _ask_latecomer(scene: Scene) -> Effect:
    def from_what(typed: str) -> Effect:
        name = checked_name(typed)
        title = tr("{name} starts from", name=name)
        number = Number("join-points", title, lambda points: Enter(Join(name, points)))
        rows = [
            Row(tr("The worst score"), partial(Enter, Join(name))),
            Row(tr("Another score"), partial(Open, number)),
        ]
        return Open(Menu("join", title, rows))

    setup = scene.state.setup
    return ask_name(scene, tr("Who joins?"), from_what, leaving_out=setup.names_of(setup.seated))


def _ask_leaver(scene: Scene) -> Effect:
    return ask_player(scene, "who-leaves", tr("Who leaves?"), lambda seat: Enter(Leave(seat)))


def _ask_substitute(scene: Scene) -> Effect:
    def who_instead(seat: int) -> Effect:
        title = tr("In place of {name}", name=scene.state.names[seat])
        return ask_name(
            scene,
            title,
            lambda name: Enter(Substitute(seat, checked_name(name))),
            scene.state.names,
        )

    return ask_player(scene, "whose-seat", tr("Whose seat or name?"), who_instead)
