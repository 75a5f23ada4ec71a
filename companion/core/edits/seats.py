"""Who sits at the table: substitutes, latecomers, and those who leave."""

from dataclasses import replace

from companion.core.model.changes import Arrival, Handover
from companion.core.model.entries import AsBefore, Entry, Join, Leave, Substitute, plain
from companion.core.model.script import Script
from companion.core.model.trail import Trail
from companion.core.play.dispatch import redealt
from companion.core.rules import MOST_PLAYERS, Setup
from companion.core.rules.choices import Wins
from companion.core.rules.conflicts import player_counts
from companion.core.rules.players import name_key
from companion.core.state import AnyState, WholeState
from companion.errors import Refusal


def names_after(names: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    """The players' names once an entry has been accepted."""
    entry = plain(entry)
    if isinstance(entry, Substitute):
        return (*names[: entry.seat], entry.name, *names[entry.seat + 1 :])
    if isinstance(entry, Join) and _seat_of(names, entry.name) is None:
        return (*names, entry.name)
    return names


def name_in(entry: Entry) -> str | None:
    """Only an entry that brings somebody to the table holds one. The others know seats."""
    entry = plain(entry)
    return entry.name if isinstance(entry, Substitute | Join) else None


def with_name(entry: Entry, name: str) -> Entry:
    """For an entry that holds one."""
    naming = plain(entry)
    assert isinstance(naming, Substitute | Join)
    naming = naming._replace(name=name)
    return AsBefore(naming) if isinstance(entry, AsBefore) else naming


def _seat_of(names: tuple[str, ...], name: str) -> int | None:
    keys = list(map(name_key, names))
    return keys.index(name_key(name)) if name_key(name) in keys else None


def substituted(state: AnyState, entry: Substitute) -> AnyState:
    setup, hand, seat = state.setup, state.hand, entry.seat
    if _seat_of(setup.names, entry.name) not in (None, seat):
        raise Refusal.of("bad-name.seated", name=entry.name)
    if entry.same:
        return _respelt(state, setup.names[seat], entry.name)
    setup = setup._replace(
        names=names_after(setup.names, entry), former=(*setup.former, setup.names[seat])
    )
    handovers = (*hand.changes.handovers, Handover(seat, hand.ending is not None))
    return replace(state, setup=setup, hand=hand.changing(handovers=handovers))


def _respelt(state: AnyState, old: str, new: str) -> AnyState:
    """In every hand, as if it had been spelt so from the start."""

    def respelt(setup: Setup) -> Setup:
        names, former = (
            tuple(new if name == old else name for name in each)
            for each in (setup.names, setup.former)
        )
        return setup._replace(names=names, former=former)

    state = replace(state, setup=respelt(state.setup))
    if not isinstance(state, WholeState):
        return state
    hands = Trail.of(each._replace(setup=respelt(each.setup)) for each in state.past.hands)
    return replace(state, past=state.past._replace(hands=hands))


def joined(state: AnyState, entry: Join) -> AnyState:
    """For a hand about to open. Somebody who left gets their seat back."""
    setup, known = state.setup, _seat_of(state.names, entry.name)
    if known in setup.seated:
        raise Refusal.of("bad-name.seated", name=entry.name)
    seat = len(setup.names) if known is None else known
    most = max(player_counts(setup.rules))
    if setup.players >= most or seat >= MOST_PLAYERS:
        raise Refusal.of("bad-players.full", most=most)
    # Where points are a penalty, sitting out must not be a way to avoid them.
    rivals = setup.seated if known is None else [seat]
    if known is not None and setup.rules.wins == Wins.LOWEST:
        rivals += setup.seated
    marked = tuple((each, state.side_scores[each] - state.start.scores[each]) for each in rivals)
    arrival = Arrival(seat, entry.points, marked)
    left = tuple(each for each in setup.left if each != seat)
    setup = setup._replace(names=names_after(setup.names, entry), left=left)
    hand = state.hand.changing(arrivals=(*state.hand.changes.arrivals, arrival))
    return _reseated(
        replace(state, start=state.start.with_arrival(setup, arrival), hand=hand), setup
    )


def gone(state: AnyState, entry: Leave) -> AnyState:
    """For a hand about to open."""
    setup = state.setup
    if entry.seat in setup.left:
        raise Refusal.of("not-seated", names=setup.names_of(setup.seated))
    if setup.players <= (2 if setup.rules.chain else 1):
        raise Refusal.of("bad-players.too-few")
    return _reseated(state, setup._replace(left=(*setup.left, entry.seat)))


def _reseated(state: AnyState, setup: Setup) -> AnyState:
    lead = setup.still_seated(state.hand.turn)
    hand = redealt(setup, state.start, state.hand)._replace(
        marks=state.hand.marks, opener=lead, turn=lead, opener_told=state.hand.opener_told
    )
    return replace(state, setup=setup, hand=hand, script=Script(hand))
