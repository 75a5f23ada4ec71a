"""Panels for counts, for the paper pad, and for points and bonuses."""

from collections.abc import Sequence

from companion.core.model.entries import Claim, Count, Out, Strike, Won
from companion.core.rules import Setup
from companion.core.rules.conflicts import MOST_FOLLOWED
from companion.core.scoring import bonuses
from companion.core.state import State, WholeState
from companion.core.tiles import Tile
from companion.keeper import pad
from companion.keeper.laying import tiles_to_count
from companion.keeper.questions import CountWanted, claim_lacks_player, recounts_wanted
from companion.language import tr
from companion.web.pages.given import Given, number, optional_number, out_of_date, place, taken
from companion.web.pages.model import (
    Button,
    Counting,
    Field,
    Group,
    Panel,
    ask,
    camera,
    listing,
    player_field,
)
from companion.wording.terms import bonus_meaning, bonus_title, capitalised, hand_name, tiles_held


def counting(setup: Setup, tiles: Sequence[Tile]) -> Counting:
    can_tap = setup.rules.highest <= MOST_FOLLOWED
    return Counting([(tile, setup.worth([tile])) for tile in tiles if can_tap])


def _count_field(state: State, name: str, wanted: CountWanted, hand: int | None = None) -> Field:
    return Field(
        name,
        tr("Pips of {name}", name=state.names[wanted.seat]),
        "" if wanted.keyed is None else wanted.keyed,
        note="" if wanted.tiles is None else tiles_held(wanted.tiles),
        camera=camera(state.rules, seat=wanted.seat, hand=hand),
    )


def count(state: State, wanted: CountWanted) -> Panel:
    return Panel(
        "",
        hidden={"form": "count", "seat": wanted.seat},
        fields=[_count_field(state, "count", wanted)],
        counting=counting(state.setup, tiles_to_count(state)),
    )


def _hand(state: WholeState, given: Given) -> WholeState:
    wanted = number(given, "hand")
    for each in pad.hands_to_change(state):
        if each.number == wanted:
            return each
    raise out_of_date()


def recount(state: WholeState, given: Given) -> Panel:
    hand = _hand(state, given) if "hand" in given else state
    refused = taken(given["refused"], state) if "refused" in given else None
    counts = recounts_wanted(hand, refused if isinstance(refused, Count) else None)
    return Panel(
        tr("Count again"),
        hidden={"form": "recount", "hand": given.get("hand", "")},
        fields=[
            _count_field(hand, f"count-{each.seat}", each, optional_number(given, "hand"))
            for each in counts
        ],
        counting=counting(hand.setup, tiles_to_count(hand)),
    )


def total(state: WholeState, given: Given) -> Panel:
    pips = Field("pips", tr("Pips"), camera=camera(state.rules, as_pips=True))
    return Panel(tr("All their pips together?"), hidden={"form": "total"}, fields=[pips])


def won_buttons(state: State, hand: int | None = None, primary: bool = False) -> list[Button]:
    """With `hand`, they rewrite that one."""

    def button(side: int) -> Button:
        label = tr("{side} won", side=state.setup.side_name(side))
        if state.rules.hand_is_worth_one:
            return Button(label, Won(side, None, hand), primary=primary)
        return Button(label, ask=ask("won", seat=side, hand=hand), primary=primary)

    return list(map(button, state.setup.sides_seated))


def won(state: WholeState, given: Given) -> Panel:
    side, hand = place(given, "seat", state.setup.sides), optional_number(given, "hand")
    was = _hand(state, given).result if hand else None
    return Panel(
        tr("{side} won", side=state.setup.side_name(side)),
        [tr("Hand {number}", number=hand or state.ahead.number)],
        hidden={"form": "won", "seat": side, "hand": hand or ""},
        fields=[Field("points", tr("Points"), was.points if was else "")],
    )


def mark(state: WholeState, given: Given) -> Panel:
    side = place(given, "seat", state.setup.sides)
    return Panel(
        tr("{side} scores", side=state.setup.side_name(side)),
        hidden={"form": "mark", "seat": side},
        fields=[Field("points", tr("Points made in play"))],
    )


def row(state: WholeState, given: Given) -> Panel:
    hand = _hand(state, given) if "hand" in given else None
    setup = (hand or state).setup
    were = pad.points_by_side(hand) if hand else None
    return Panel(
        capitalised(hand_name(state.rules, hand.number)) if hand else tr("Add a round"),
        hidden={"form": "row", "hand": hand.number if hand else ""},
        fields=[
            Field(
                f"points-{side}",
                setup.side_name(side),
                were[side] if were else "",
                camera=camera(state.rules, as_pips=True),
            )
            for side in (setup.sides_seated if hand else pad.sides_to_ask(state))
        ],
        signed=not state.rules.chain,
    )


def change_hand(state: WholeState, given: Given) -> Panel:
    hand = _hand(state, given)
    number = hand.number
    if hand.rules.everyone_scores:
        buttons = [Button(tr("Write it again"), ask=ask("row", hand=number))]
    else:
        buttons = won_buttons(hand, number)
    others = []
    if recounts_wanted(hand) and not hand.hand.struck:
        others.append(Button(tr("Count it again"), ask=ask("recount", hand=number)))
    if not hand.hand.struck:
        others.append(Button(tr("Strike it out"), Strike(number)))
    title = tr("Correct {hand}", hand=hand_name(hand.rules, number))
    return Panel(title, groups=[Group("", buttons), Group("", others)])


def out(state: WholeState, given: Given) -> Panel:
    buttons = [Button(state.names[seat], Out(seat)) for seat in state.setup.seated]
    return listing(tr("Who went out?"), buttons)


def score(state: WholeState, given: Given) -> Panel:
    return Panel(
        tr("Points or a penalty"),
        hidden={"form": "score"},
        fields=[
            player_field(state, tr("Player")),
            Field("reason", tr("What for"), is_text=True, optional=True),
            Field("points", tr("Points"), note=tr("Below 0 for a penalty")),
        ],
        signed=True,
    )


def claim(state: WholeState, given: Given) -> Panel:
    def group(bonus: str, points: int) -> Group:
        title, worth = capitalised(bonus_title(bonus)), f"+{points}"
        if claim_lacks_player(bonus):
            seats = state.setup.seated
            buttons = [Button(state.names[seat], Claim(bonus, seat), note=worth) for seat in seats]
        else:
            buttons = [Button(title, Claim(bonus), note=worth)]
        return Group(tr("{bonus}: {meaning}", bonus=title, meaning=bonus_meaning(bonus)), buttons)

    in_play = bonuses.in_play(state.rules).items()
    return Panel(tr("Claim a bonus"), groups=[group(*each) for each in in_play])
