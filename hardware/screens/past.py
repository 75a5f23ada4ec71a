"""Past matches: resuming, deleting and restoring them, and the standings."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from companion.files.titles import game_title
from companion.language import tr, trc
from companion.records.history import stats
from companion.store.history import PastMatch, history
from companion.views.history import signed
from hardware.screens.settle import settle_menu
from hardware.ui.canvas import COLUMNS
from hardware.ui.fonts import can_draw
from hardware.ui.lists import Line, Menu, Page, Row, confirm
from hardware.ui.screen import Delete, Effect, Open, Restore, Resume, Scene

_MOST_MATCHES_OFFERED = 50


def _leave_out(match_id: int) -> None:
    """A damaged match is reported when somebody tries to play it."""


def past_menu(scene: Scene) -> Effect:
    kept = history(scene.table, _MOST_MATCHES_OFFERED, _leave_out)
    deleted = history(scene.table, _MOST_MATCHES_OFFERED, _leave_out, deleted=True)
    rows = []
    if kept:
        rows += [
            Row(
                tr("Resume a match"),
                partial(_matches, "resume", tr("Resume (* unfinished)"), kept, Resume),
            ),
            Row(tr("Standings"), partial(_ask_period, scene)),
            Row(
                tr("Delete a match"),
                partial(_matches, "delete", tr("Delete which?"), kept, _ask_delete),
            ),
        ]
    if deleted:
        rows.append(
            Row(
                tr("Restore a match"),
                partial(_matches, "restore", tr("Restore which?"), deleted, Restore),
            )
        )
    rows.append(Row(tr("Settle a block"), partial(settle_menu, scene)))
    return Open(Menu("past", tr("Other matches"), rows))


def _matches(
    name: str, title: str, matches: list[PastMatch], choose: Callable[[int], Effect]
) -> Effect:
    rows = []
    for match in matches:
        day = _day(date.fromisoformat(match.started[:10]))
        game = ("" if match.over else "*") + game_title(match.game)[:14]
        if len(f"{day} {game}") > COLUMNS - 2:
            day = day.replace(" ", "")
        rows.append(Row(day, partial(choose, match.id), game, _scores(match)))
    return Open(Menu(name, title, rows, two_lines=True))


def _day(day: date) -> str:
    """With the month's name, since figures are read in a different order in each country."""
    months = tr("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return f"{day.day} {months[day.month - 1]} {day.year % 100:02}"


def _scores(match: PastMatch) -> str:
    """As many letters of each name as there is room for."""
    names = [name if can_draw(name) else "?" for name in match.names]
    for letters in range(10, 0, -1):
        cells = [
            f"{name[:letters]} {score}" for name, score in zip(names, match.scores, strict=True)
        ]
        if len(" ".join(cells)) <= COLUMNS - 2:
            break
    while len(" ".join(cells)) > COLUMNS - 2:
        cells.pop()
    return " ".join(cells)


def _ask_delete(match_id: int) -> Effect:
    return confirm("delete-it", tr("Delete that match?"), tr("Delete it"), Delete(match_id))


def _ask_period(scene: Scene) -> Effect:
    today = date.today()
    periods = {
        tr("Today"): today,
        tr("The last week"): today - timedelta(days=6),
        tr("This month"): today.replace(day=1),
        tr("This year"): today.replace(month=1, day=1),
        tr("Ever"): None,
    }
    rows = [
        Row(title, partial(_standings, scene, title, since)) for title, since in periods.items()
    ]
    return Open(Menu("period", tr("Standings"), rows))


def _standings(scene: Scene, title: str, since: date | None) -> Effect:
    players = stats(scene.table, on_damage=_leave_out, since=since).players
    won, heading = trc("matches won", "Won"), trc("point difference", "Diff.")
    room = max(map(len, [heading, *(signed(each.point_difference) for each in players)]))
    lines: list[Line] = [("", f"{won} {heading:>{room}}")]
    lines += [
        (
            f"{each.place} {each.name if can_draw(each.name) else '?'}",
            f"{each.matches_won}/{each.matches} {signed(each.point_difference):>{room}}",
        )
        for each in players
    ]
    return Open(Page("records", title, lines if players else [tr("No match was played then.")]))
