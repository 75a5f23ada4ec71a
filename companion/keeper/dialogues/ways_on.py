"""What follows an entry that was not accepted: the question that it raises, or the ways on."""

from companion.core.model.chain import DIRECTIONS
from companion.core.model.entries import Blocked, Count, Draw, Lay, Mend, Play, Round
from companion.core.play.placement import Place, as_told_apart
from companion.errors import Refusal
from companion.keeper import slips
from companion.keeper.dialogues import counts, mends, scores
from companion.keeper.dialogues.model import Enter, Form, Menu, Offer, no, offered, players
from companion.keeper.dialogues.moment import Moment
from companion.keeper.keeper import Refused
from companion.keeper.turn import count_of
from companion.language import sentences, tr, tr_later, trc
from companion.notation.localize import said
from companion.wording.hint import advice_line, brief_advice
from companion.wording.refusals import brief_reason, refusal_title

# A refusal's own way on is a command. These are for a table with nowhere to type one.
_ADVICE = {
    "not-saved": tr_later("Free some space where the scores are kept, and key it again."),
    "busy": tr_later("Wait a moment, and key it again."),
    "damaged-database": tr_later("Start a new match, or put back a backup."),
    "newer-database": tr_later("Upgrade Domino Companion."),
    "bad-name": tr_later("Choose another."),
}


def notice(refusal: Refusal) -> Menu:
    # In full, this one quotes a move as it would be typed.
    reason = brief_reason(refusal) if refusal.code == "bad-mend" else refusal.reason
    lines = [sentences(reason, tr(_ADVICE.get(refusal.code, "")))]
    return Menu("refused", refusal_title(refusal), [], lines, refusal=refusal)


def ways_on(moment: Moment, refused: Refused) -> Menu | Form:
    if refused.is_a_question:
        return _question(moment, refused)
    command, overruling = refused.command, refused.overruling
    is_a_tile = isinstance(command, Play | Lay)
    offers = offered(
        _count_again(moment, refused),
        is_a_tile and mends.fix_a_move(moment),
        *missed_tiles(moment, refused),
        isinstance(command, Count) and counts.not_out(moment.state),
        overruling
        and moment.allows(*refused.instead(overruling))
        and Offer(
            "force",
            tr("Lay it anyway") if is_a_tile else tr("Overrule"),
            Enter(refused.instead(overruling)),
            # No single key insists on a tile, since a stray press would lay one.
            words=[] if is_a_tile else [trc("a key's meaning", "overrule")],
        ),
    )
    return notice(refused.refusal)._replace(offers=offers)


def _count_again(moment: Moment, refused: Refused) -> Offer | None:
    count, code = refused.command, refused.refusal.code
    if not isinstance(count, Count) or code not in ("count-mismatch", "impossible-count"):
        return None
    hand = moment.state
    if count.hand not in (None, hand.number):
        hand = next(each for each in moment.whole.hands() if each.number == count.hand)
    if count.total is not None:
        form = counts.total()
    elif code == "impossible-count" and count.seat is not None and count.hand is None:
        form = counts.count(hand, count_of(hand, count.seat))
    else:
        # A wrong sum may be any count's fault.
        form = counts.recount(hand, count.hand, count)
    word = trc("a key's meaning", "recount")
    return Offer("recount", tr("Count again"), form, is_likely=True, words=[word])


def missed_tiles(moment: Moment, refused: Refused) -> list[Offer]:
    """A tile that was not keyed, then the one that was refused for want of it."""
    play = refused.command
    if not isinstance(play, Play):
        return []
    both = {each.tile: refused.instead(each, play._replace(by=None)) for each in refused.missed}
    return [
        Offer(f"missed-{tile}", tr("{tile} was missed", tile=tile), Enter(commands))
        for tile, commands in both.items()
        if moment.allows(*commands)
    ]


def _question(moment: Moment, refused: Refused) -> Menu | Form:
    command = refused.command
    match refused.refusal.code, command:
        case "which-end", Play() | Mend():
            return _which_end(moment, refused)
        case "must-draw", Mend():
            return _what_was_drawn(moment, refused, command)
        case "bad-row", _:
            return _empty_places(moment, refused)
    entry = command.move if isinstance(command, Mend) else command
    assert isinstance(entry, Play | Blocked)

    def by(seat: int) -> Enter:
        if isinstance(command, Mend) and isinstance(entry, Play):
            return Enter(refused.instead(command._replace(move=entry._replace(by=seat))))
        return Enter(refused.instead(entry._replace(by=seat)))

    setup, title = moment.state.setup, refused.refusal.reason
    is_lightest = refused.refusal.code == "who-blocked" and setup.asks_for_lightest
    brief = tr("Whose hand was lightest?") if is_lightest else ""
    return Menu("who-laid", title, players(setup, by), brief=brief)


def _which_end(moment: Moment, refused: Refused) -> Menu:
    command, facts = refused.command, refused.facts
    places: list[Place] = facts["places"]

    def answer(place: Place) -> Play | Mend:
        if isinstance(command, Mend):
            return slips.with_end(command, refused.refusal, place.direction)
        assert isinstance(command, Play)
        if place.by_number:
            return command._replace(on=place.number, direction=None)
        return command._replace(on=None, direction=place.direction)

    def offer(place: Place) -> Offer:
        direction, number = DIRECTIONS[place.direction], place.number
        is_alone = [each.number for each in places].count(number) == 1
        if as_told_apart(moment.state.setup, place.end).double:
            label = tr("On the double {number}", number=number)
        else:
            label = tr("On the {number}", number=number)
        words = [*[str(number)] * is_alone, said("directions", direction), direction]
        note = moment.direction(place.direction)
        return Offer(direction, label, Enter(refused.instead(answer(place))), note, words=words)

    advice = facts["advice"]
    return Menu(
        "which-end",
        tr("{tile} on which end?", tile=facts["tile"]),
        [offer(place) for place in places if moment.allows(*refused.instead(answer(place)))],
        [advice_line(advice)] if advice else [],
        brief_advice(advice) if advice else "",
    )


def _what_was_drawn(moment: Moment, refused: Refused, mend: Mend) -> Menu:
    """A pass was forgotten, with tiles still to draw by the record."""
    name, left = refused.facts["name"], refused.facts["left"]

    form = mends.drawn(slips.before_move(moment.state, mend.number), mend)
    took_all = refused.instead(slips.insisting(mend, refused.refusal))
    offers = offered(
        moment.allows(mend._replace(move=Draw())) and Offer("drew", tr("Drew, then played"), form),
        moment.allows(*took_all)
        and Offer("all", tr("Took all {tiles}, passed", tiles=left), Enter(took_all)),
        no(tr("Leave it as it is")),
    )
    title = tr("What did {name} do?", name=name)
    return Menu("what-drawn", title, offers, [refused.refusal.reason])


def _empty_places(moment: Moment, refused: Refused) -> Form:
    """A row is never closed with a place that nobody has given."""
    state, command, facts = moment.state, refused.command, refused.facts
    sides: tuple[int, ...] = facts["sides"]
    assert command is not None

    def make(*points: int) -> Enter:
        if facts["own"] and isinstance(command, Round):
            seats = command.seats or tuple(state.setup.sides_seated[: len(command.points)])
            whole = command._replace(points=(*command.points, *points), seats=(*seats, *sides))
            return Enter(refused.instead(whole))
        return Enter(refused.instead(Round(points, sides, facts["hand"]), command))

    fields = scores.places(state.setup, dict.fromkeys(sides, 0))
    title = tr("{round} has a gap", round=scores.title_of(state, facts["hand"]))
    return Form("gap", title, fields, make)
