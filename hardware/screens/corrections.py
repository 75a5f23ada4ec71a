"""The menu that gets the record back in step with the table."""

from collections.abc import Callable
from functools import partial

from companion.core.model.chain import End
from companion.core.model.entries import Fix, Pass, Play
from companion.core.tiles import Tile
from companion.keeper import fixing
from companion.keeper.offers import Action, available
from companion.language import tr, trc
from companion.wording.terms import direction_word
from hardware.screens.asking import ask_player, ask_tile
from hardware.screens.mending import ask_place_of
from hardware.ui.forms import Field, Form
from hardware.ui.lists import Menu, Row
from hardware.ui.number import Number
from hardware.ui.screen import Back, Done, Effect, Enter, Open, Scene

# A seat and its number.
_Numbers = tuple[tuple[int, int], ...]


def fix_rows(scene: Scene) -> list[Row]:
    fixes: list[tuple[Action, str, Callable[[Scene], Effect]]] = [
        (Action.FIX_TURN, tr("Whose turn?"), ask_turn),
        (Action.FIX_TILES, tr("Tiles held"), _ask_tiles_held),
        (Action.FIX_ENDS, tr("Open ends"), _ask_ends),
        (Action.FORCE_LAY, tr("Lay out of turn"), _ask_forced_play),
        (Action.FORCE_PASS, tr("Pass, boneyard gone"), _force_pass),
        (Action.FIX_PLAYED, tr("A tile was played"), _ask_played),
        (Action.FIX_UNPLAYED, tr("A tile wasn't played"), _ask_unplayed),
        (Action.FIX_DISCARDS, tr("Discards"), _ask_discards),
        (Action.FIX_OPENER, tr("Who opened"), _ask_opener),
    ]
    can = available(scene.state)
    return [Row(label, partial(ask, scene)) for action, label, ask in fixes if action in can]


def ask_turn(scene: Scene) -> Open:
    state = scene.state
    likeliest = None if state.seat_in_turn is None else state.setup.after(state.seat_in_turn)
    return _ask_turn_for(scene, Fix(), likeliest)


def _ask_turn_for(scene: Scene, fix: Fix, likeliest: int | None) -> Open:
    return ask_player(
        scene, "whose-turn", tr("Whose turn?"), lambda s: Enter(fix._replace(turn=s)), likeliest
    )


def ask_still_holds(scene: Scene, seat: int) -> Open:
    def reopen(tiles: int) -> Effect:
        return Enter(Fix(tiles=((seat, tiles),)))

    title = tr("Tiles of {name}?", name=scene.state.names[seat])
    return Open(Number("still-holds", title, reopen, 1, lines=[tr("A draw was not keyed.")]))


def _ask_tiles_held(scene: Scene) -> Open:
    return _ask_each(
        scene,
        "tiles-held",
        tr("Tiles on the table"),
        lambda name: tr("Tiles of {name}?", name=name),
        [holding.tiles or 0 for holding in scene.state.hand.holdings],
        lambda changed: Fix(tiles=changed),
    )


def _ask_discards(scene: Scene) -> Open:
    return _ask_each(
        scene,
        "discards",
        tr("Discards on the table"),
        lambda name: tr("Discards of {name}?", name=name),
        [holding.discards for holding in scene.state.hand.holdings],
        lambda changed: Fix(discards=changed),
    )


def _ask_each(
    scene: Scene,
    name: str,
    title: str,
    question: Callable[[str], str],
    recorded: list[int],
    fix: Callable[[_Numbers], Fix],
) -> Open:
    """A number for each player, saved as one fix: one has more only if another has fewer."""
    numbers = list(recorded)

    def change(seat: int, number: int) -> Effect:
        numbers[seat] = number
        menu.chosen = len(numbers)
        return Done()

    def ask(seat: int) -> Effect:
        asked = question(scene.state.names[seat])
        return Open(Number(f"{name}-of", asked, partial(change, seat), numbers[seat]))

    def save() -> Effect:
        changed = tuple((seat, n) for seat, n in enumerate(numbers) if n != recorded[seat])
        return Enter(fix(changed)) if changed else Back()

    def rows(_: Scene) -> list[Row]:
        players = enumerate(scene.state.names)
        return [
            *(Row(n, partial(ask, s), str(numbers[s])) for s, n in players),
            Row(tr("Save"), save),
        ]

    menu = Menu(name, title, rows, dense=True)
    menu.holds_work = lambda: numbers != recorded
    return Open(menu)


def _ask_ends(scene: Scene, played: tuple[tuple[Tile, int], ...] = ()) -> Open:
    """The ends, any doubles at them where that scores, and whose turn it is: one fix."""
    state = scene.state
    marks = ("", trc("between the two ends", "and"), "▲", "▼")
    fields = [
        Field.number(state.rules.highest, number, before=mark)
        for mark, number in zip(marks, state.ends or (0, 0), strict=False)
    ]

    def doubles(numbers: list[int]) -> Effect:
        ends = fixing.likely_ends(state, numbers)
        return _ask_doubles(ends, turn) if fixing.doubles_matter(state) else turn(ends)

    def turn(ends: list[End]) -> Effect:
        fix = fixing.fix_of_ends(state, ends, played)
        if fixing.turn_matters(state):
            return _ask_turn_for(scene, fix, state.seat_in_turn)
        return Enter(fix)

    return Open(Form("fix-ends", tr("The open ends"), fields, doubles, eager=True))


def _ask_doubles(ends: list[End], then: Callable[[list[End]], Effect]) -> Open:
    def switch(direction: int) -> None:
        ends[direction] = End(ends[direction].number, not ends[direction].double)

    def rows(_: Scene) -> list[Row]:
        each = [
            Row(
                f"{direction_word(direction)} {end.number}",
                partial(switch, direction),
                tr("double") if end.double else tr("single"),
            )
            for direction, end in enumerate(ends)
        ]
        return [Row(tr("That is right"), lambda: then(ends)), *each]

    return Open(Menu("doubles", tr("Any double at an end?"), rows, dense=True))


def _force_pass(scene: Scene) -> Effect:
    return Enter(Pass(force=True))


def _ask_forced_play(scene: Scene) -> Open:
    def which_tile(seat: int) -> Effect:
        title = tr("{name} lays", name=scene.state.names[seat])
        return ask_tile(scene, "which-tile", title, lambda t: Enter(Play(t, by=seat, force=True)))

    return ask_player(
        scene, "who-laid", tr("Who lays a tile?"), which_tile, scene.state.seat_in_turn
    )


def _ask_played(scene: Scene) -> Open:
    state = scene.state

    def who(tile: Tile) -> Effect:
        title = tr("Who laid {tile}?", tile=tile)
        return ask_player(scene, "who-laid", title, partial(when, tile), state.seat_in_turn)

    def when(tile: Tile, seat: int) -> Effect:
        rows = []
        if latest := fixing.as_latest_play(state, tile, seat):
            rows.append(Row(tr("It was the latest"), partial(Enter, latest)))
        if Action.MEND in available(state):
            rows.append(Row(tr("Before another move"), partial(ask_place_of, scene, tile, seat)))
        rows.append(Row(tr("Nobody remembers"), partial(_ask_ends, scene, ((tile, seat),))))
        return Open(Menu("when-laid", tr("When was {tile} laid?", tile=tile), rows))

    return ask_tile(scene, "which-tile", tr("Which tile was played?"), who)


def _ask_unplayed(scene: Scene) -> Open:
    state = scene.state
    rows = [
        Row(str(laid.tile), partial(Enter, Fix(unplayed=(laid.tile,))), state.names[laid.seat])
        for laid in reversed(state.hand.chain.laid)
    ]
    return Open(Menu("unplayed", tr("Which was not played?"), rows))


def _ask_opener(scene: Scene) -> Open:
    return ask_player(scene, "who-opened", tr("Who opened?"), lambda seat: Enter(Fix(opener=seat)))
