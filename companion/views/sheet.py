"""The score sheet: a match hand by hand, as rows, text and CSV."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.core.model.hand import How
from companion.core.model.marks import MarkKind
from companion.core.scoring.awards import side_pips
from companion.core.state import State, WholeState
from companion.files.titles import game_title
from companion.language import all_of, sentences, tr
from companion.views.data import result_data
from companion.views.layout import columns, wrapped
from companion.views.spreadsheet import csv_file
from companion.wording import results
from companion.wording.terms import goal

# Beyond this many sides, a row has room for the running totals alone.
MOST_SIDES_WITH_POINTS = 4
CSV_COLUMNS = ("game", "hand", "side", "how", "won", "pips", "points", "total", "remarks")


class Row(NamedTuple):
    """One hand. `pips`, `points` and `totals` are by side; `state` is the hand at its end."""

    state: State
    pips: list[int | None]
    points: list[int]
    totals: tuple[int, ...]
    # What a struck hand had scored.
    struck: list[int] | None = None

    def sat(self, side: int) -> bool:
        return side in self.state.setup.sides_seated

    @property
    def started_again(self) -> bool:
        """Every score went back to 0, which is not a loss of so many points."""
        return bool(self.state.result and self.state.result.started_again)

    def scored(self, side: int) -> int:
        return 0 if self.started_again else self.points[side]

    def written(self, side: int, nothing: str) -> str:
        """A side's place on a pad that has no running totals."""
        if self.started_again:
            return tr("to {points}", points=self.totals[side])
        return str(self.points[side] or (0 if self.state.rules.everyone_scores else nothing))

    @property
    def how(self) -> str:
        hand = self.state.hand
        if hand.struck:
            return "struck"
        if hand.ending:
            return hand.ending.how
        return "unfinished" if hand.begun else "scores"

    @property
    def summary(self) -> str:
        """A few words on how the hand went."""
        state, result, ending = self.state, self.state.result, self.state.hand.ending
        if state.hand.struck:
            return tr("struck out")
        if state.hand.written:
            return ""
        if ending and ending.how == How.OUT and ending.seat is not None:
            return tr("{name} out", name=state.names[ending.seat])
        if result and result.verdict.tied:
            return tr("blocked, tie")
        if state.scored.cut_short:
            return tr("won in play")
        return tr("blocked") if ending else tr("unfinished") if state.hand.begun else ""

    @property
    def remarks(self) -> list[str]:
        """Bonuses and penalties: what the counts alone do not explain."""
        state = self.state
        if state.hand.struck:
            return []
        remarks = [
            results.gain_line(state, gain)
            for gain in state.gains
            if gain.unpaid
            or (gain.mark.kind != MarkKind.ENDS and (gain.mark.label or state.rules.chain))
        ]
        remarks += results.bonus_lines(state)
        remarks[:0] = [
            tr(
                "{name} joins with {points}.",
                name=state.names[seat],
                points=state.start.scores[seat],
            )
            for seat, _, _ in state.hand.changes.arrivals
        ]
        return [*remarks, tr("All scores return to 0.")] if self.started_again else remarks


def sheet_rows(state: WholeState) -> list[Row]:
    return [_row(each, len(state.setup.sides)) for each in state.hands() if each.hand.has_a_row]


def _row(state: State, sides: int) -> Row:
    """There is a place for each of the match's `sides`, even for one that came later."""
    setup, hand = state.setup, state.hand
    later = [0] * (sides - len(setup.sides))
    pips = [
        side_pips(setup, hand, side)
        if side in setup.sides_seated and None not in map(hand.pips, setup.members(side))
        else None
        for side in range(sides)
    ]
    struck = None
    if hand.struck:
        unstruck = _row(state.with_hand(hand._replace(struck=False)), sides)
        struck = [unstruck.scored(side) for side in range(sides)]
    return Row(state, pips, [*points_by_side(state), *later], (*state.side_scores, *later), struck)


def points_by_side(hand: State) -> list[int]:
    return [now - then for now, then in zip(hand.side_scores, hand.start.scores, strict=True)]


def arrivals(hand: State) -> dict[int, int]:
    """The score that each latecomer to this hand starts from."""
    return {each.seat: hand.start.scores[each.seat] for each in hand.hand.changes.arrivals}


def running_totals(state: State, rows: list[Row]) -> list[dict[int, int]]:
    """For each side, its score after so many hands, while it was at the table."""
    lines: list[dict[int, int]] = [{} for _ in state.setup.sides]
    for played, row in enumerate(rows):
        for side in row.state.setup.sides_seated:
            lines[side].setdefault(played, row.state.start.scores[side])
            lines[side][played + 1] = row.totals[side]
    return [line or {len(rows): state.side_scores[side]} for side, line in enumerate(lines)]


def side_names(state: State) -> list[str]:
    return [state.setup.side_name(side) for side in state.setup.sides]


def sheet_data(state: WholeState) -> dict[str, Any]:
    names, setup = state.names, state.setup
    return {
        "game": setup.game,
        "sides": [[names[seat] for seat in setup.members(side)] for side in setup.sides],
        "hands": [
            {
                "hand": row.state.number,
                "how": row.how,
                "result": result_data(row.state),
                "pips": row.pips,
                "points": row.points,
                "totals": list(row.totals),
                "chain": [str(laid.tile) for laid in row.state.hand.chain.laid],
                "remarks": row.remarks,
                "struck": row.state.hand.struck,
            }
            for row in sheet_rows(state)
        ],
        "totals": list(state.side_scores),
        "match_winners": state.match_winners,
    }


def sheet_text(state: WholeState) -> str:
    rows, sides = sheet_rows(state), side_names(state)
    roomy = len(sides) <= MOST_SIDES_WITH_POINTS

    def cell(row: Row, side: int) -> str:
        points, total = row.scored(side), row.totals[side]
        if row.struck or not row.sat(side):
            return f"({row.struck[side]})" if row.struck and row.struck[side] else ""
        return f"{points:+} = {total}" if points and roomy else str(total)

    table: list[list[object]] = [
        [tr("Hand"), "", *sides],
        *(
            [row.state.number, row.summary, *(cell(row, side) for side in state.setup.sides)]
            for row in rows
        ),
        [tr("Total"), "", *state.side_scores],
    ]
    remarks = [
        tr("Hand {number}: {remarks}", number=row.state.number, remarks=sentences(*row.remarks))
        for row in rows
        if row.remarks
    ]
    heading = f"{game_title(state.setup.game)}, {goal(state.rules)}: {all_of(state.names)}"
    lines = [*columns(table, "><" + ">" * len(sides))]
    return "\n".join(
        [
            *wrapped([heading]),
            *lines,
            *wrapped(
                [
                    *remarks,
                    results.standing_line(state),
                    *filter(None, [results.series_line(state)]),
                ],
                "  ",
            ),
        ]
    )


def sheet_csv(state: WholeState) -> str:
    return csv_file([CSV_COLUMNS, *csv_rows(state)])


def csv_rows(state: WholeState) -> Iterator[list[object]]:
    """One for each hand and side."""
    for row in sheet_rows(state):
        winners = row.state.result.winners if row.state.result else ()
        remarks = " ".join(row.remarks)
        for side, name in enumerate(side_names(state)):
            if row.sat(side):
                hand = [state.setup.game, row.state.number, name, row.how, int(side in winners)]
                yield [*hand, row.pips[side], row.points[side], row.totals[side], remarks]
