"""Writing points down: a hand that was won, a row, a mark, a penalty and a bonus."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.core.model.entries import Claim, MarkUp, Round, Score, Won
from companion.core.rules import Rules, Setup
from companion.core.rules.choices import AwardRule, EndScoring, Rounding, Wins
from companion.core.scoring import bonuses
from companion.core.state import State
from companion.keeper.dialogues.fields import Choice, Field, Number, Option, Reason, player
from companion.keeper.dialogues.model import (
    Dialogue,
    Enter,
    Form,
    Menu,
    Offer,
    enter,
    no,
    offered,
    players,
    submenu,
)
from companion.keeper.dialogues.moment import Moment
from companion.language import tr
from companion.wording.terms import bonus_meaning, bonus_title, capitalised, hand_name


def takes_a_winner(state: State) -> bool:
    return not (state.is_over or state.rules.everyone_scores)


def takes_a_row(state: State) -> bool:
    return not state.is_over and state.rules.everyone_scores


def takes_marks(state: State) -> bool:
    scores_in_play = state.rules.end_scoring != EndScoring.NONE
    return scores_in_play and not (state.is_over or state.ahead.rules.follows_plays)


def title_of(state: State, number: int) -> str:
    return capitalised(hand_name(state.rules, number))


def points_of_a_win(setup: Setup, side: int, keyed: int | None = None) -> Number:
    rules = setup.rules
    to_fives = rules.rounding in (Rounding.NEAREST, Rounding.DOWN, Rounding.UP)
    return Number(
        "points",
        tr("Points"),
        keyed,
        question=tr("{side} won: points?", side=setup.side_name(side)),
        step=5 if to_fives and AwardRule.ONE not in (rules.out_award, rules.block_award) else 1,
        needs_keying=keyed is None,
    )


def won(state: State, side: int, bonus: str | None = None) -> Form | Enter:
    """The hand now being played. A bonus for going out is claimed with it."""

    def make(points: int | None, claimed: str | None = bonus) -> Enter:
        return enter(Won(side, points), *([Claim(claimed)] if claimed else []))

    if state.rules.hand_is_worth_one:
        return make(None)
    fields = [points_of_a_win(state.setup, side), *bonus_field(state.rules, bonus)]
    title = tr("{side} won", side=state.setup.side_name(side))
    return Form("won-points", title, fields, make, [title_of(state, state.ahead.number)])


def bonus_field(rules: Rules, bonus: str | None = None) -> list[Field]:
    """None, where going out earns no bonus."""
    paid = [Option(name, capitalised(bonus_title(name))) for name in _for_going_out(rules)]
    options = [Option(None, tr("No bonus")), *paid]
    return [Choice("bonus", tr("Bonus"), bonus, options=options, is_extra=True)] if paid else []


def winners(state: State, bonus: str | None = None) -> list[Offer]:
    return [
        Offer(
            f"won-{side}",
            tr("{side} won", side=state.setup.side_name(side)),
            won(state, side, bonus),
        )
        for side in state.setup.sides_seated
        if takes_a_winner(state)
    ]


def _for_going_out(rules: Rules) -> list[str]:
    return [name for name in bonuses.in_play(rules) if bonuses.BONUSES[name].for_going_out]


def mark(state: State, side: int) -> Form:
    title = tr("{side} scores", side=state.setup.side_name(side))
    points = Number(
        "points",
        tr("Points made in play"),
        question=title,
        step=5 if state.rules.end_scoring == EndScoring.FIVES else 1,
    )
    return Form(
        "mark",
        title,
        [points],
        lambda points: enter(MarkUp(side, points)) if points else Enter(),
        [tr("Has {points} now", points=state.side_scores[side])],
    )


def marks(state: State) -> list[Offer]:
    forms = {side: mark(state, side) for side in state.setup.sides_seated if takes_marks(state)}
    return [Offer(f"mark-{side}", form.title, form) for side, form in forms.items()]


def places(setup: Setup, filled_in: Mapping[int, int | None]) -> list[Number]:
    """A field for each of these sides' places in a row."""
    return [
        Number(
            f"points-{side}",
            setup.side_name(side),
            points,
            question=tr("Points for {name}", name=setup.side_name(side)),
            signed=not setup.rules.chain or (points or 0) < 0,
            is_pips=setup.rules.chain,
        )
        for side, points in filled_in.items()
    ]


def row(state: State) -> Form:
    """The rest of a row that has been begun, or else a whole new one."""
    empty = tuple(state.sides_to_fill)

    def make(*points: int) -> Dialogue:
        if empty:
            return enter(Round(points, empty, state.number))
        if any(points):
            return enter(Round(points))
        yes = Offer("yes", tr("Yes, all 0"), enter(Round(points)))
        return Menu("all-zero", tr("Everybody scored 0?"), [no(), yes])

    is_next = not empty and (state.result or not state.rules.chain) and state.hand.has_a_row
    title = title_of(state, state.number + bool(is_next))
    fields = places(state.setup, dict.fromkeys(empty or state.setup.sides_seated))
    return Form("row", title, fields, make)


def _given(state: State, id: str, title: str, sign: int) -> Offer:
    def make(seat: int, points: int, reason: str) -> Enter:
        return enter(Score(seat, sign * points, reason)) if points else Enter()

    how = tr("Added to the score") if sign > 0 else tr("Taken off the score")
    fields: Sequence[Field] = [
        player(state.setup, tr("For whom?")),
        Number("points", tr("Points"), question=title, note=how, needs_keying=True),
        Reason("reason", tr("What for"), "", is_extra=True),
    ]
    return Offer(id, title, Form("score", title, fields, make))


def given_by_hand(state: State) -> list[Offer]:
    """A penalty hurts, whichever score wins."""
    gain = 1 if state.rules.wins == Wins.HIGHEST else -1
    return [
        _given(state, "penalty", tr("A penalty"), -gain),
        _given(state, "reward", tr("Add points") if gain > 0 else tr("Take points off"), gain),
    ]


def claims(moment: Moment, hand: State | None = None) -> Offer | None:
    """For an earlier `hand`, or else for the one that has just ended or is being played."""
    state = hand or moment.state
    paid = bonuses.in_play(state.rules)

    def bonus(name: str) -> Offer | None:
        ask: Callable[..., Menu] = _who_went_out if name in _for_going_out(state.rules) else _who
        offer = submenu(ask(moment, hand, name), capitalised(bonus_title(name)))
        return offer and offer._replace(id=name, note=f"+{paid[name]}")

    return submenu(Menu("claim", tr("Claim a bonus"), offered(*map(bonus, paid))))


def _meaning(bonus: str) -> str:
    title = capitalised(bonus_title(bonus))
    return tr("{bonus}: {meaning}", bonus=title, meaning=bonus_meaning(bonus))


def _who(moment: Moment, hand: State | None, bonus: str) -> Menu:
    state = hand or moment.state.ahead
    claim = partial(Claim, bonus, hand=hand.number if hand else None)
    seats = state.setup.seated if moment.allows(claim(state.setup.seated[0])) else []
    offers = players(state.setup, lambda seat: enter(claim(seat)), seats)
    lines = [title_of(state, state.number), _meaning(bonus)]
    return Menu("who-earned", tr("Who earned it?"), offers, lines)


def _who_went_out(moment: Moment, hand: State | None, bonus: str) -> Menu:
    """Each offer names its hand: the table may claim before it has written the winner down."""
    state, offers = hand or moment.state, []
    if hand is None and (state.result or state.hand.ending is None):
        label = tr("New: {hand}", hand=hand_name(state.rules, state.ahead.number))
        offers = [
            offer._replace(label=label, note=state.setup.side_name(side))
            for side, offer in zip(state.setup.sides_seated, winners(state, bonus), strict=False)
        ]
    if state.hand.ending and (seat := state.hand.ending.seat) is not None:
        label = tr("Add to {hand}", hand=hand_name(state.rules, state.number))
        claim = Claim(bonus, hand=hand.number if hand else None)
        ended = offered(moment.offer("ended", label, claim, state.names[seat]))
        offers = [*ended, *offers]
    return Menu("which-win", capitalised(bonus_title(bonus)), offers, [_meaning(bonus)])
