"""The menu that gets the record back in step with the table."""

from collections.abc import Callable
from functools import partial

from companion.core.model.chain import DIRECTIONS, End
from companion.core.model.entries import Claim, Count, Fix, Out, Pass, Play, Score
from companion.core.rules.choices import EndScoring, Tie
from companion.core.scoring import awards, bonuses
from companion.core.state import State
from companion.core.tiles import Tile, pips_of
from companion.wording.terms import bonus_title
from hardware.screens.asking import ask_player, ask_tile
from hardware.screens.counting import recount
from hardware.ui.forms import Field, Form, Number
from hardware.ui.lists import Menu, Page, Row
from hardware.ui.screen import Back, Effect, Enter, Open, Scene

LARGEST_SCORE = 999


def fix_menu(scene: Scene) -> Open:
    state = scene.state
    playing, laid = state.phase == "playing", state.hand.chain.laid
    offered = [
        (state.ends and state.rules.follows_tiles, "Tiles held", ask_tiles_held),
        (
            state.ends or (state.phase == "opening" and state.rules.follows_plays),
            "Open ends",
            _ask_ends,
        ),
        (playing, "Lay out of turn", _ask_forced_play),
        (
            playing and state.hand.boneyard and not state.rules.blind,
            "Pass, boneyard gone",
            _force_pass,
        ),
        (state.ends, "A tile was played", _ask_played),
        (laid, "A tile wasn't played", _ask_unplayed),
        (state.ends and state.rules.blind and state.rules.follows_tiles, "Discards", _ask_discards),
        (state.rules.chain and state.rules.tie == Tie.LEADER, "Who opened", _ask_opener),
        (state.rules.chain, "Recount a hand", _ask_hand),
    ]
    rows = [Row(label, partial(ask, scene)) for applies, label, ask in offered if applies]
    return Open(Menu("fix", "Fix the record", rows))


def ask_turn(scene: Scene) -> Open:
    state = scene.state
    likeliest = None if state.seat_in_turn is None else state.setup.after(state.seat_in_turn)
    return ask_player(scene, "whose-turn", "Whose turn?", lambda s: Enter(Fix(turn=s)), likeliest)


def ask_out(scene: Scene) -> Open:
    last = scene.state.hand.last_layer
    return ask_player(scene, "who-went-out", "Who went out?", lambda s: Enter(Out(s)), last)


def ask_score(scene: Scene, seat: int) -> Open:
    def give(points: int) -> Effect:
        return Enter(Score(seat, points))

    name = scene.state.names[seat]
    lines = [f"Now {scene.state.scores[name]}"]
    return Open(
        Number("score", f"Points for {name}", LARGEST_SCORE, give, lines=lines, signed=True)
    )


def ask_scorer(scene: Scene) -> Open:
    return ask_player(scene, "who-scores", "Points for whom?", partial(ask_score, scene))


def ask_claim(scene: Scene) -> Open:
    def claim(name: str) -> Effect:
        if bonuses.BONUSES[name].for_going_out:
            return Enter(Claim(name))
        return ask_player(scene, "who-scores", "Who earned it?", lambda s: Enter(Claim(name, s)))

    rows = [
        Row(bonus_title(name), partial(claim, name), f"+{points}")
        for name, points in bonuses.in_play(scene.state.rules).items()
    ]
    return Open(Menu("claim", "Claim a bonus", rows))


def ask_still_holds(scene: Scene, seat: int) -> Open:
    def reopen(tiles: int) -> Effect:
        return Enter(Fix(tiles=((seat, tiles),)))

    title = f"Tiles of {scene.state.names[seat]}?"
    return Open(Number("still-holds", title, 9, reopen, 1, lines=["A draw was not keyed."]))


def ask_tiles_held(scene: Scene) -> Open:
    held = [holding.tiles or 0 for holding in scene.state.hand.holdings]
    return _ask_each(scene, "tiles-held", "Tiles", held)


def _ask_discards(scene: Scene) -> Open:
    return _ask_each(scene, "discards", "Discards", [h.discards for h in scene.state.hand.holdings])


def _ask_each(scene: Scene, name: str, what: str, recorded: list[int]) -> Open:
    """A number for each player, saved as one fix: one has more only if another has fewer."""
    numbers = list(recorded)

    def change(seat: int, number: int) -> Effect:
        numbers[seat] = number
        menu.chosen = len(numbers)
        return Back()

    def ask(seat: int) -> Effect:
        title = f"{what} of {scene.state.names[seat]}?"
        return Open(
            Number(f"{name}-of", title, 99, partial(change, seat), numbers[seat], units=True)
        )

    def save() -> Effect:
        pairs = tuple(pair for pair in enumerate(numbers) if pair[1] != recorded[pair[0]])
        if not pairs:
            return Back()
        return Enter(Fix(discards=pairs) if name == "discards" else Fix(tiles=pairs))

    def rows(_: Scene) -> list[Row]:
        players = enumerate(scene.state.names)
        return [*(Row(n, partial(ask, s), str(numbers[s])) for s, n in players), Row("Save", save)]

    menu = Menu(name, f"{what} on the table", rows, dense=True)
    return Open(menu)


def _ask_ends(scene: Scene, played: tuple[tuple[Tile, int], ...] = ()) -> Open:
    """The ends, any doubles at them where that scores, and whose turn it is: one fix."""
    state = scene.state
    recorded = state.hand.chain.ends
    fields = [
        Field.number(state.rules.highest, number, before=mark)
        for mark, number in zip(("", "and", "▲", "▼"), state.ends or (0, 0), strict=False)
    ]

    def doubles(numbers: list[int]) -> Effect:
        ends = [
            End(n, End(n, True) in recorded[direction : direction + 1])
            for direction, n in enumerate(numbers)
        ]
        if state.rules.end_scoring != EndScoring.NONE:
            return _ask_doubles(ends, whose_turn)
        # Ends that are right already are left out, since giving them switches checks off.
        return whose_turn(() if played and tuple(numbers) == state.ends else tuple(ends))

    def whose_turn(ends: tuple[End, ...]) -> Effect:
        fix = Fix(ends=ends, played=played)
        if state.hand.ending:
            return Enter(fix)
        return ask_player(
            scene,
            "whose-turn",
            "Whose turn?",
            lambda s: Enter(fix._replace(turn=s)),
            state.seat_in_turn,
        )

    return Open(Form("fix-ends", "The open ends", fields, doubles, eager=True))


def _ask_doubles(ends: list[End], then: Callable[[tuple[End, ...]], Effect]) -> Open:
    def switch(direction: int) -> None:
        ends[direction] = End(ends[direction].number, not ends[direction].double)

    def rows(_: Scene) -> list[Row]:
        each = [
            Row(
                f"{DIRECTIONS[direction]} {end.number}",
                partial(switch, direction),
                "double" if end.double else "single",
            )
            for direction, end in enumerate(ends)
        ]
        return [Row("That is right", lambda: then(tuple(ends))), *each]

    return Open(Menu("doubles", "Any double at an end?", rows, dense=True))


def _force_pass(scene: Scene) -> Effect:
    return Enter(Pass(force=True))


def _ask_forced_play(scene: Scene) -> Open:
    def which_tile(seat: int) -> Effect:
        title = f"{scene.state.names[seat]} lays"
        return ask_tile(scene, "which-tile", title, lambda t: Enter(Play(t, by=seat, force=True)))

    return ask_player(scene, "who-laid", "Who lays a tile?", which_tile, scene.state.seat_in_turn)


def _ask_played(scene: Scene) -> Open:
    state = scene.state

    def who(tile: Tile) -> Effect:
        title = f"Who laid {tile}?"
        return ask_player(scene, "who-laid", title, partial(when, tile), state.seat_in_turn)

    def when(tile: Tile, seat: int) -> Effect:
        earlier = partial(_ask_ends, scene, ((tile, seat),))
        chain = state.hand.chain
        if state.phase != "playing" or tile in chain.tiles or not chain.directions_for(tile):
            return earlier()
        latest = Row("It was the latest", partial(Enter, Play(tile, by=seat, force=True)))
        return Open(Menu("when-laid", f"When was {tile} laid?", [latest, Row("Earlier", earlier)]))

    return ask_tile(scene, "which-tile", "Which tile was played?", who)


def _ask_unplayed(scene: Scene) -> Open:
    state = scene.state
    rows = [
        Row(str(laid.tile), partial(Enter, Fix(unplayed=(laid.tile,))), state.names[laid.seat])
        for laid in reversed(state.hand.chain.laid)
    ]
    return Open(Menu("unplayed", "Which was not played?", rows))


def _ask_opener(scene: Scene) -> Open:
    return ask_player(scene, "who-opened", "Who opened?", lambda seat: Enter(Fix(opener=seat)))


def _ask_hand(scene: Scene) -> Open:
    counted = [each for each in scene.table.whole_state().hands() if _takes_counts(each)]
    if not counted:
        return Open(Page("no-counts", "Recount", ["No hand has been counted yet."]))
    rows = [
        Row(f"Hand {each.number}", partial(recount, each, hand=each.number), _counts(each))
        for each in reversed(counted)
    ]
    return Open(Menu("which-hand", "Recount which hand?", rows))


def _takes_counts(state: State) -> bool:
    seats = awards.seats_that_matter(state.setup, state.hand)
    return not all(state.hand.holdings[seat].all_known for seat in seats)


def _counts(state: State) -> str:
    return " ".join(
        str(p) for s in state.hand.seats_in_play if (p := state.hand.pips(s)) is not None
    )


def ask_total(scene: Scene) -> Open:
    most = pips_of(scene.state.setup.tiles)
    return Open(Number("total", "All their pips together?", most, lambda n: Enter(Count(total=n))))
