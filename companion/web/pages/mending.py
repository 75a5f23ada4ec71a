"""Panels that get the record back in step with the table."""

from collections.abc import Iterable

from companion.core.model.entries import Draw, Fix, Glimpse, Mend, Move, Pass
from companion.core.notes import may_hold_more, no_match_entry
from companion.core.state import State, WholeState
from companion.core.tiles import Tile
from companion.keeper import fixing
from companion.keeper.laying import open_ends, opening_plays
from companion.language import tr
from companion.web.pages.given import Given, out_of_date, place
from companion.web.pages.model import Button, Field, Group, Panel, ask, listing, player_field
from companion.wording.echo import move_in_words, pass_in_words
from companion.wording.hint import no_match_word
from companion.wording.terms import capitalised, direction_word


def _every_tile(state: State) -> list[Tile]:
    return sorted(state.setup.tiles)


def other_tile(state: WholeState, given: Given) -> Panel:
    """The keeper's answer to one that does not fit offers the ways on."""
    ahead = state.ahead
    player = player_field(ahead, tr("Laid by"), ahead.seat_in_turn)
    return Panel(
        tr("Which tile was laid?"),
        hidden={"form": "lay"},
        fields=[player],
        tiles=_every_tile(ahead),
    )


def miss(state: WholeState, given: Given) -> Panel:
    return Panel(tr("Which tile missed?"), hidden={"form": "miss"}, tiles=_every_tile(state))


def glimpse(state: WholeState, given: Given) -> Panel:
    if "seat" not in given:
        seats = state.setup.seated
        buttons = [Button(state.names[seat], ask=ask("glimpse", seat=seat)) for seat in seats]
        return listing(tr("Who saw a tile early?"), buttons)
    seat = place(given, "seat", state.names)
    return Panel(
        tr("Which tile?"),
        groups=[Group("", [Button(tr("Not named"), Glimpse(seat))])],
        hidden={"form": "glimpse", "seat": seat},
        tiles=_every_tile(state),
    )


def moves(state: WholeState, given: Given) -> Panel:
    buttons = [
        Button(
            f"{at + 1}. {'' if move.seat is None else state.names[move.seat]}",
            ask=ask("move", at=at),
            note=move_in_words(move),
        )
        for at, move in enumerate(state.script.moves)
    ]
    return listing(tr("First move that is wrong?"), buttons[::-1])


def forgotten_pass(state: WholeState, given: Given) -> Panel:
    buttons = []
    for mend in fixing.forgotten_passes(state):
        name, when = pass_in_words(state, mend)
        buttons.append(Button(name, mend, note=when))
    return listing(tr("Who passed?"), buttons)


def move(state: WholeState, given: Given) -> Panel:
    at = place(given, "at", state.script.moves)
    number, line = at + 1, state.script.moves[at]
    then = fixing.before_move(state, number)
    title = tr("Move {number}: {move}", number=number, move=move_in_words(line))
    dropped = Group("", [Button(tr("It never happened"), Mend(number))])
    if not then.ends:
        return Panel(
            title,
            [tr("Choose who opened, then the tile.")],
            [dropped],
            {"form": "lay", "move": number},
            [player_field(state, tr("Laid by"), line.seat)],
            [play.tile for play in opening_plays(then)],
        )
    ways = [
        Button(tr("It was another move"), ask=ask("rekey", at=at)),
        Button(tr("Missed one before"), ask=ask("rekey", at=at, before=1)),
    ]
    return Panel(title, groups=[Group("", ways), dropped])


def rekey(state: WholeState, given: Given) -> Panel:
    """The moves that could have been made, as the table then stood."""
    number = place(given, "at", state.script.moves) + 1
    then = fixing.before_move(state, number)

    def button(label: str, move: Move) -> Button:
        return Button(label, Mend(number, move, "before" in given))

    groups = [
        Group(
            tr("On the {number}", number=each.end.number),
            [button(str(play.tile), play) for play in each.plays if play],
        )
        for each in open_ends(then)
    ]
    no_match = button(capitalised(no_match_word(then)), no_match_entry(then))
    return Panel(tr("What did {name} do?", name=then.turn), groups=[*groups, Group("", [no_match])])


def turn(state: WholeState, given: Given) -> Panel:
    buttons = [Button(state.names[seat], Fix(turn=seat)) for seat in state.setup.seated]
    return listing(tr("Whose turn?"), buttons)


def opener(state: WholeState, given: Given) -> Panel:
    buttons = [Button(state.names[seat], Fix(opener=seat)) for seat in state.setup.seated]
    return listing(tr("Who opened?"), buttons)


def boneyard(state: WholeState, given: Given) -> Panel:
    buttons = [
        Button(tr("Draw all that are left"), Draw(None)),
        Button(tr("Pass, boneyard gone"), Pass(force=True)),
    ]
    return listing(tr("The boneyard"), buttons)


def not_out(state: WholeState, given: Given) -> Panel:
    if (seat := may_hold_more(state)) is None:
        raise out_of_date()
    return Panel(
        tr("Tiles of {name}?", name=state.names[seat]),
        [tr("A draw was not keyed.")],
        hidden={"form": "not-out", "seat": seat},
        fields=[Field("tiles", tr("Tiles"), 1)],
    )


def _each_player(state: State, title: str, form: str, recorded: Iterable[int | None]) -> Panel:
    fields = [Field(f"held-{seat}", state.names[seat], n or 0) for seat, n in enumerate(recorded)]
    return Panel(title, hidden={"form": form}, fields=fields)


def tiles(state: WholeState, given: Given) -> Panel:
    held = [each.tiles for each in state.hand.holdings]
    return _each_player(state, tr("Tiles held"), "tiles", held)


def discards(state: WholeState, given: Given) -> Panel:
    held = [each.discards for each in state.hand.holdings]
    return _each_player(state, tr("Discards"), "discards", held)


def ends(state: WholeState, given: Given) -> Panel:
    numbers = [(number, str(number)) for number in range(state.rules.highest + 1)]
    kinds = [(0, tr("single")), (1, tr("double"))]
    fields = []
    for direction, end in enumerate(fixing.likely_ends(state, state.ends or (0, 0))):
        label = capitalised(direction_word(direction))
        fields.append(Field(f"end-{direction}", label, end.number, numbers))
        if fixing.doubles_matter(state):
            label = tr("{end}: which kind", end=label)
            fields.append(Field(f"double-{direction}", label, int(end.double), kinds))
    if fixing.turn_matters(state):
        in_turn = player_field(state, tr("Whose turn?"), state.seat_in_turn)
        fields.append(in_turn._replace(name="turn"))
    return Panel(tr("The open ends"), hidden={"form": "ends"}, fields=fields)


def played(state: WholeState, given: Given) -> Panel:
    panel = ends(state, given)
    return panel._replace(
        title=tr("A tile was played"),
        lines=[tr("Give the table as it is now, then tap the tile that the record lacks.")],
        fields=[*panel.fields, player_field(state, tr("Laid by"), state.seat_in_turn)],
        tiles=sorted(state.setup.tiles - state.hand.chain.tiles),
    )


def unplayed(state: WholeState, given: Given) -> Panel:
    buttons = [
        Button(str(laid.tile), Fix(unplayed=(laid.tile,)), note=state.names[laid.seat])
        for laid in reversed(state.hand.chain.laid)
    ]
    return listing(tr("Which was not played?"), buttons)
