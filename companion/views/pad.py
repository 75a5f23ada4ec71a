"""A match kept by scores, as the paper would show it."""

from companion.core.rules.choices import Wins
from companion.core.state import State, WholeState
from companion.language import tr
from companion.views.layout import columns, width
from companion.views.sheet import Row, arrivals, sheet_rows, side_names

LATEST_ROWS = 6


def pad_lines(state: WholeState) -> list[str]:
    setup, rules, rows = state.setup, state.rules, sheet_rows(state)
    sides = setup.sides
    names = [
        f"({name})" if side in setup.left else name for side, name in enumerate(side_names(state))
    ]
    body: list[list[object]] = [["...", *[""] * len(sides)]] if len(rows) > LATEST_ROWS else []
    for row in rows[-LATEST_ROWS:]:
        body += [*_arrivals(row.state, len(sides)), [_label(row), *(_cell(row, s) for s in sides)]]
    body += [] if state.hand.has_a_row else _arrivals(state, len(sides))
    foot: list[list[object]] = [[tr("Total"), *state.side_scores]]
    if rules.target and not state.is_over:
        needs = (
            "" if side in setup.left else rules.target - state.side_scores[side] for side in sides
        )
        foot.append([tr("Needs") if rules.wins == Wins.HIGHEST else tr("Out in"), *needs])
    heading = tr("Round") if rules.everyone_scores else tr("Hand")
    lines = columns(
        [[heading, *(name.rjust(4) for name in names)], *body, *foot], "<" + ">" * len(sides)
    )
    rule = "-" * max(map(width, lines))
    return [*lines[: -len(foot)], rule, *lines[-len(foot) :]]


def _arrivals(hand: State, sides: int) -> list[list[object]]:
    """A row for what latecomers start from, so that every column adds up."""
    starts = arrivals(hand)
    return [[tr("Joins"), *(starts.get(side, "") for side in range(sides))]] if starts else []


def _label(row: Row) -> str:
    state = row.state
    if row.struck:
        return tr("{number} struck", number=state.number)
    return (
        f"{state.number} ({state.starting_double})" if state.starting_double else str(state.number)
    )


def _cell(row: Row, side: int) -> object:
    state = row.state
    if row.struck:
        return f"({row.struck[side]})" if row.struck[side] else ""
    if not row.sat(side) or side in state.sides_to_fill:
        return ""
    return row.written(side, "-")
