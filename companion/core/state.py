"""A match at one moment: everything that a screen, a voice or a script can ask of it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Self, overload

from companion.core.model import proof
from companion.core.model.entries import Entry
from companion.core.model.hand import Hand
from companion.core.model.standing import Standing
from companion.core.model.trail import Trail
from companion.core.rules import Rules, Setup
from companion.core.rules.choices import Choice
from companion.core.scoring import awards, target
from companion.core.scoring.points import Gain, Result, Scored, score_hand
from companion.core.tiles import pips_of


class Event(NamedTuple):
    """An entry, with the seat that was in turn for it."""

    entry: Entry
    seat: int | None


class Phase(Choice):
    OPENING = "opening"
    PLAYING = "playing"
    COUNTING = "counting"
    SETTLED = "settled"
    OVER = "over"


class State:
    """Immutable. It knows the standing that its hand started from, and nothing earlier."""

    def __init__(
        self, setup: Setup, start: Standing, hand: Hand, last: Event | None = None
    ) -> None:
        self.setup = setup
        self.start = start
        self.hand = hand
        self.last = last

    @overload
    @staticmethod
    def dealt(setup: Setup) -> "WholeState": ...

    @overload
    @staticmethod
    def dealt(setup: Setup, start: Standing | None) -> "State": ...

    @staticmethod
    def dealt(setup: Setup, start: Standing | None = None) -> "State":
        """A hand about to open: the first, or the one that `start` leads to."""
        if start is not None:
            return State(setup, start, Hand.dealt(setup, start.lead))
        start = Standing.at_start(setup)
        return WholeState(setup, start, Hand.dealt(setup, start.lead), None, Past())

    def with_hand(self, hand: Hand, last: Event | None = None) -> Self:
        return self._remade(self.start, hand, last)

    def _remade(self, start: Standing, hand: Hand, last: Event | None) -> Self:
        return type(self)(self.setup, start, hand, last)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and (self.setup, self.start, self.hand) == (
            other.setup,
            other.start,
            other.hand,
        )

    def __repr__(self) -> str:
        return f"<State of {self.setup.game}: hand {self.number}, {self.phase}, {self.scores}>"

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self.setup.names

    @property
    def number(self) -> int:
        return self.start.number

    @cached_property
    def scored(self) -> Scored:
        return score_hand(self.setup, self.start, self.hand)

    @property
    def result(self) -> Result | None:
        return self.scored.result

    def gain(self, place: int) -> Gain:
        """What one of this hand's marks really scored."""
        place %= len(self.hand.marks)
        return Gain(self.hand.marks[place], self.scored.unpaid.get(place))

    @property
    def gains(self) -> list[Gain]:
        return [self.gain(place) for place in range(len(self.hand.marks))]

    @property
    def side_scores(self) -> tuple[int, ...]:
        return self.scored.after.scores

    @property
    def scores(self) -> dict[str, int]:
        """Each player's score by name. Partners share one."""
        return {
            name: self.side_scores[self.setup.side_of(seat)] for seat, name in enumerate(self.names)
        }

    @cached_property
    def is_over(self) -> bool:
        rules, after = self.rules, self.scored.after
        if rules.hands is not None and after.played >= rules.hands:
            return True
        if not target.target_reached(rules, after.scores):
            return False
        under_way = self.hand.begun and self.result is None
        return (
            not under_way
            or target.ends_at_once(rules)
            # A correction has shown that the match was won before this hand.
            or target.target_reached(rules, self.start.scores)
        )

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return Phase.OVER
        if self.hand.ending:
            return Phase.SETTLED if self.result else Phase.COUNTING
        return Phase.PLAYING if self.hand.begun else Phase.OPENING

    @property
    def seat_in_turn(self) -> int | None:
        return None if self.is_over else self.hand.turn

    @property
    def turn(self) -> str | None:
        return None if self.seat_in_turn is None else self.names[self.seat_in_turn]

    @property
    def ends(self) -> tuple[int, ...]:
        return self.hand.chain.numbers

    @property
    def chain_pips(self) -> int:
        return pips_of(self.hand.chain.tiles)

    @property
    def unplayed_pips(self) -> int:
        return pips_of(proof.unplayed(self.setup, self.hand))

    @property
    def closed(self) -> bool:
        return proof.is_closed(self.setup, self.hand)

    @property
    def boneyard(self) -> int | None:
        """Tiles that can still be drawn; None where draws are not keyed."""
        unknown = self.rules.has_boneyard and not self.rules.follows_tiles
        return None if unknown else self.hand.boneyard

    def tiles(self, seat: int) -> int | None:
        return self.hand.holdings[seat].tiles if self.rules.follows_tiles else None

    @property
    def seats_to_count(self) -> list[int]:
        return [] if self.is_over else awards.counts_needed(self.setup, self.hand)

    @property
    def winning_sides(self) -> list[int]:
        return target.leading_sides(self.rules, self.side_scores) if self.is_over else []

    @property
    def match_winners(self) -> list[str]:
        sides = self.winning_sides
        return [name for seat, name in enumerate(self.names) if self.setup.side_of(seat) in sides]

    def next_hand(self) -> Self:
        """The hand after this one, about to open."""
        start = self.scored.after._replace(number=self.number + 1)
        return self._remade(start, Hand.dealt(self.setup, start.lead), None)


class Past(NamedTuple):
    """The hands before this one. No side's score has ever been above `ceiling`."""

    hands: Trail[Hand] = Trail()
    ceiling: int = 0

    def plus(self, state: State) -> "Past":
        rise = max(
            now - then for now, then in zip(state.side_scores, state.start.scores, strict=True)
        )
        # The award is at most the rise and the penalties, and comes on top of the other marks.
        most = max(rise, 0) + 2 * state.hand.marks.gross
        return Past(self.hands.plus(state.hand), self.ceiling + most)


class WholeState(State):
    """A state that can list its earlier hands, and so have them corrected."""

    def __init__(
        self, setup: Setup, start: Standing, hand: Hand, last: Event | None, past: Past
    ) -> None:
        super().__init__(setup, start, hand, last)
        self.past = past

    def _remade(self, start: Standing, hand: Hand, last: Event | None) -> Self:
        past = self.past if start.number == self.number else self.past.plus(self)
        return type(self)(self.setup, start, hand, last, past)

    def hands(self) -> Iterator["WholeState"]:
        """Each hand so far, as it stands at its end."""
        state = State.dealt(self.setup)
        for hand in self.past.hands:
            state = state.with_hand(hand)
            yield state
            state = state.next_hand()
        yield self
