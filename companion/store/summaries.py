"""What `history` and `stats` need of a match, kept so that they need not fold its entries."""

import json
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.core.state import State
from companion.store import rows
from companion.store.codec import as_json
from companion.store.matches import MatchRow

_parse = json.JSONDecoder().raw_decode


class Outcome(NamedTuple):
    """A match as `history` lists it."""

    names: list[str]
    scores: list[int]
    hand: int
    over: bool
    winners: list[str]


class Tally(NamedTuple):
    """One player's share of a match. `stats` adds up each field, whatever they are."""

    matches: int
    matches_won: int
    hands: int
    hands_won: int
    blocks_won: int
    pips_left: int


class Summary(NamedTuple):
    """Its lists stay as text until they are wanted, and are then plain lists, for speed."""

    match_id: int
    deleted: int
    started: str
    game: str
    outcome_text: str
    seats_text: str

    def outcome(self) -> list[Any]:
        """The fields of an `Outcome`."""
        fields: list[Any] = _parse(self.outcome_text)[0]
        return fields

    def seats(self) -> list[list[Any]]:
        """For each player: their name, their team, and the fields of a `Tally`."""
        seats: list[list[Any]] = _parse(self.seats_text)[0]
        return seats

    def renamed(self, old: str, new: str) -> "Summary":
        def swapped(names: list[str]) -> list[str]:
            return [new if name == old else name for name in names]

        outcome = Outcome(*self.outcome())
        outcome = outcome._replace(names=swapped(outcome.names), winners=swapped(outcome.winners))
        seats = [[new if name == old else name, *rest] for name, *rest in self.seats()]
        return self._replace(outcome_text=as_json(outcome), seats_text=as_json(seats))


def of(row: MatchRow, state: State) -> Summary:
    names, scores = list(state.names), list(state.scores.values())
    outcome = Outcome(names, scores, state.number, state.is_over, state.match_winners)
    seats = [
        (name, state.setup.side_of(seat), _tally(state, seat, name in outcome.winners))
        for seat, name in enumerate(names)
    ]
    game = state.setup.game
    return Summary(row.id, int(row.deleted), row.started, game, as_json(outcome), as_json(seats))


def _tally(state: State, seat: int, won: bool) -> Tally:
    return Tally(int(state.is_over), int(won), *state.scored.after.credits[seat])


def write(connection: Connection, summary: Summary) -> None:
    rows.put(connection, "summaries", [summary])
