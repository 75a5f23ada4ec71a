"""What `history` and `stats` need of a match, kept so that they need not fold its entries."""

import json
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.core.model.standing import Credit
from companion.core.rules.choices import Wins
from companion.core.rules.players import name_key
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
    tied: bool


class Tally(NamedTuple):
    """One player's share of a match. `stats` adds up each field, whatever they are."""

    matches: int
    matches_won: int
    hands: int
    hands_won: int
    blocks_won: int
    pips_left: int
    matches_tied: int
    points_for: int
    points_against: int
    # How far ahead: points for less points against, or the other way round where the lowest wins.
    point_difference: int


class Seats(NamedTuple):
    """Everyone who has a share in a match, in seat order and then those who gave up a seat."""

    names: list[str]
    tallies: list[Tally]
    # Seats opposite each other are partners.
    paired: bool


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

    def seats(self) -> list[Any]:
        """The fields of a `Seats`."""
        fields: list[Any] = _parse(self.seats_text)[0]
        return fields

    def names(self) -> list[str]:
        return Seats(*self.seats()).names

    def renamed(self, old: str, new: str) -> "Summary":
        def swapped(names: list[str]) -> list[str]:
            return [new if name_key(name) == name_key(old) else name for name in names]

        outcome = Outcome(*self.outcome())
        outcome = outcome._replace(names=swapped(outcome.names), winners=swapped(outcome.winners))
        seats = Seats(*self.seats())._replace(names=swapped(self.names()))
        return self._replace(outcome_text=as_json(outcome), seats_text=as_json(seats))


def of(row: MatchRow, state: State) -> Summary:
    names, scores = list(state.names), list(state.scores.values())
    tied = len(state.winning_sides) > 1
    outcome = Outcome(names, scores, state.number, state.is_over, state.match_winners, tied)
    texts = as_json(outcome), as_json(_seats(state))
    return Summary(row.id, int(row.deleted), row.started, state.setup.game, *texts)


def _seats(state: State) -> Seats:
    setup, after = state.setup, state.scored.after
    names, tallies = list(setup.names), [_tally(state, seat) for seat in setup.seats]
    for name, credit in zip(setup.former, after.former, strict=True):
        # A name that was corrected before any hand ended was never a player's.
        if credit.hands:
            names.append(name)
            tallies.append(_hands_alone(credit))
    return Seats(names, tallies, setup.rules.teams and not setup.named_teams)


def _tally(state: State, seat: int) -> Tally:
    setup, winners, credit = state.setup, state.winning_sides, state.scored.after.credits[seat]
    if seat in setup.left:
        return _hands_alone(credit)
    side = setup.side_of(seat)
    own = state.side_scores[side]
    against = sum(setup.of_those_seated(state.side_scores)) - own
    return _hands_alone(credit)._replace(
        matches=int(state.is_over),
        matches_won=int(winners == [side]),
        matches_tied=int(side in winners and len(winners) > 1),
        points_for=own,
        points_against=against,
        point_difference=against - own if setup.rules.wins == Wins.LOWEST else own - against,
    )


def _hands_alone(credit: Credit) -> Tally:
    return Tally(0, 0, *credit, 0, 0, 0, 0)


def stored(connection: Connection, match_id: int) -> Summary | None:
    found = list(rows.sound(connection, "summaries", "WHERE match_id = ?", match_id))
    return next((Summary._make(row) for row in found if row[0] == match_id), None)


def write(connection: Connection, summary: Summary) -> None:
    rows.put(connection, "summaries", [summary])
