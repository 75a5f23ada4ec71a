"""Entries that the menu asks a question or two about: going out, points, bonuses, glimpses."""

from functools import partial

from companion.core.model.entries import Claim, Glimpse, Miss, Out, Score
from companion.core.scoring import bonuses
from companion.keeper.questions import claim_lacks_player
from companion.language import tr
from companion.wording.terms import bonus_title
from hardware.screens.asking import ask_player, ask_tile
from hardware.ui.lists import Menu, Row
from hardware.ui.number import Number
from hardware.ui.screen import Effect, Enter, Open, Scene


def ask_out(scene: Scene) -> Open:
    last = scene.state.hand.last_layer
    return ask_player(scene, "who-went-out", tr("Who went out?"), lambda s: Enter(Out(s)), last)


def ask_score(scene: Scene, seat: int) -> Open:
    def give(points: int) -> Effect:
        return Enter(Score(seat, points))

    name = scene.state.names[seat]
    title = tr("Points for {name}", name=name)
    lines = [tr("Has {points} now", points=scene.state.scores[name])]
    return Open(Number("score", title, give, lines=lines, signed=True))


def ask_scorer(scene: Scene) -> Open:
    return ask_player(scene, "who-scores", tr("Points for whom?"), partial(ask_score, scene))


def ask_claim(scene: Scene) -> Open:
    def claim(bonus: str) -> Effect:
        if not claim_lacks_player(bonus):
            return Enter(Claim(bonus))
        title = tr("Who earned it?")
        return ask_player(scene, "who-scores", title, lambda seat: Enter(Claim(bonus, seat)))

    rows = [
        Row(bonus_title(bonus), partial(claim, bonus), f"+{points}")
        for bonus, points in bonuses.in_play(scene.state.rules).items()
    ]
    return Open(Menu("claim", tr("Claim a bonus"), rows))


def ask_glimpse(scene: Scene) -> Open:
    def which_tile(seat: int) -> Effect:
        return ask_tile(scene, "which-tile", tr("Which tile?"), lambda t: Enter(Glimpse(seat, t)))

    def was_it_named(seat: int) -> Effect:
        rows = [
            Row(tr("Not named"), partial(Enter, Glimpse(seat))),
            Row(tr("Name the tile"), partial(which_tile, seat)),
        ]
        return Open(Menu("glimpse", tr("It must be turned next"), rows))

    return ask_player(scene, "who-glimpsed", tr("Who saw a tile early?"), was_it_named)


def ask_miss(scene: Scene) -> Open:
    return ask_tile(scene, "which-tile", tr("Which tile missed?"), lambda tile: Enter(Miss(tile)))
