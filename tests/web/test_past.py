"""Deleting, restoring and reading past matches, and taking back a rematch."""

import pytest

from companion import Table
from companion.records.history import history
from companion.web.pages.history_routes import A_PAGE
from tests.web.thumb import Thumb

TEAMS = "new dominican Us Them"
WON = (TEAMS, "won Us 205")


@pytest.fixture
def table(served):
    with Table(served.home) as found:
        yield found


def enter(table, *lines):
    for line in lines:
        table.enter(line)


def listed(table, deleted=False):
    return [each.id for each in history(table, deleted=deleted)]


def test_deleting_says_what_went_and_undo_brings_it_back(served, phone, table):
    enter(table, *WON, TEAMS, "won Them 35")
    thumb = Thumb(phone, served.keep)
    thumb.follow("Matches")
    thumb.leave_by("Delete")
    gone = " ".join(phone.locator(".gone").inner_text().split())
    assert "Match 2 was deleted." in gone and "Them 35" in gone
    assert listed(table) == [1]
    thumb.leave_by("Undo")
    assert "was deleted" not in thumb.text
    assert (listed(table), table.state().side_scores) == ([2, 1], (0, 35))
    phone.goto(f"{served.url}/history?from=0&gone=2")
    assert "was deleted" not in thumb.text


def test_restoring_stays_at_its_place_in_the_list(served, phone, table):
    for match_id in range(1, A_PAGE + 11):
        table.enter(TEAMS)
        table.delete(match_id)
    thumb = Thumb(phone, served.keep)
    for link in ("Matches", "Deleted matches", "Older matches"):
        thumb.follow(link)
    thumb.leave_by("Restore", 7)
    assert listed(table) == [3]
    cards = phone.locator(".match").all_inner_texts()
    assert len(cards) == 10 and "Match 3 was restored." in cards[7]
    assert 0 < phone.locator(".gone").bounding_box()["y"] < phone.viewport_size["height"] - 100
    thumb.leave_by("Undo")
    assert listed(table) == []


def test_a_past_sheet_has_its_date_and_opens_its_page_to_print(served, phone, table):
    enter(table, *WON)
    thumb = Thumb(phone, served.keep)
    phone.goto(f"{served.url}/matches/1")
    assert history(table)[0].started[:10] in thumb.text
    thumb.follow("A page to print")
    assert phone.url.endswith("/matches/1.html") and thumb.faults == []
    assert phone.evaluate("getComputedStyle(document.body).maxWidth") == "704px"


def test_undo_takes_back_a_rematch(served, phone, table):
    enter(table, *WON)
    thumb = Thumb(phone, served.keep)
    thumb.tap("Rematch")
    assert "Undo" in phone.locator("#toast").inner_text()
    thumb.tap("Undo")
    assert (thumb.totals, listed(table)) == ([205, 0], [1])
    thumb.tap("Rematch")
    assert (table.state().series, listed(table)) == ([1, 0], [3, 1])


@pytest.mark.parametrize(
    "lines", [(TEAMS,), (TEAMS, "won Us 5", TEAMS), (*WON, TEAMS, "won Us 5", "undo")]
)
def test_only_an_untouched_match_after_a_finished_one_is_taken_back(table, lines):
    enter(table, *lines)
    before = table.version()
    assert not table.take_back_rematch(before)
    assert (table.version(), listed(table, deleted=True)) == (before, [])
