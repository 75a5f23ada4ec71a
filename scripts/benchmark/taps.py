"""Taps and bytes, from simulated matches keyed on the pages in real Chromium."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from playwright.sync_api import Browser, sync_playwright

from companion import Table
from scripts.benchmark.figures import Figure
from tests.support.simulated_table import NAMES, simulate
from tests.support.table_paper import paper_hands
from tests.web.conftest import PHONE, launched
from tests.web.servers import Served
from tests.web.thumb import Thumb

LEAST_PLAYS, LEAST_HANDS = 150, 40
WEIGHT = """performance.getEntries().filter((each) => each.decodedBodySize)
  .map((each) => [each.decodedBodySize, each.transferSize])"""


def _begin(thumb: Thumb, served: Served, table: Table, line: str) -> None:
    table.enter(line)
    thumb.catch_up(served.keeper.state()["version"])


def _plays(thumb: Thumb, served: Served, table: Table, game: str) -> Figure:
    """A hand's first tile is a play too, with the tap that says who laid it."""
    taps, seed = list[int](), 0
    while len(taps) < LEAST_PLAYS:
        players = 2 + seed % 3
        _begin(thumb, served, table, f"new {game} {' '.join(NAMES[:players])}")
        for step in simulate(game, players, seed, max_hands=3):
            before = thumb.taps
            thumb.key_step(step)
            assert sorted(table.state().ends) == sorted(step.expected["ends"])
            if step.kind in ("open", "play"):
                taps.append(thumb.taps - before)
        seed += 1
    detail = f"over {len(taps)}; most {max(taps)}"
    return Figure(f"Taps a play, `{game}`", mean(taps), 1.15, detail=detail)


def _hands_of_scores(thumb: Thumb, served: Served, table: Table) -> Figure:
    taps, seed = list[int](), 0
    while len(taps) < LEAST_HANDS:
        _begin(thumb, served, table, "new partners Us Them")
        for hand in paper_hands("partners", 4, seed, named_teams=True):
            for line in hand.ending:
                word, *rest = line.text.split()
                before = thumb.taps
                if word == "won":
                    side, points = rest
                    thumb.tap(f"{side} won", *points, "Done")
                    taps.append(thumb.taps - before)
                else:
                    table.enter(line.text)
                    thumb.catch_up(served.keeper.state()["version"])
                if "players" in line.expected:
                    assert thumb.totals == [each["score"] for each in line.expected["players"]]
        seed += 1
    detail = f"over {len(taps)}; most {max(taps)}"
    return Figure("Taps a hand of scores, `partners`", mean(taps), 4, detail=detail)


def _first_visit(browser: Browser, served: Served, table: Table) -> Figure:
    """With an empty cache, to the heaviest table: all 55 tiles of a double-nine set on offer."""
    table.enter("new cuban North East South West")
    thumb = Thumb(browser.new_context(**PHONE).new_page(), served.keep)
    whole, sent = (sum(sizes) / 1000 for sizes in zip(*thumb.page.evaluate(WEIGHT), strict=True))
    with served.keeper.watch("/live/table") as stream:
        event = len(stream.next_text().encode()) / 1000
    detail = f"unpacked, with the stream's first event; {sent + event:.0f} kB as sent"
    return Figure("A first visit", whole + event, 100, "kB", detail)


def page_figures() -> Iterator[Figure]:
    with (
        tempfile.TemporaryDirectory() as home,
        Served(Path(home)) as served,
        Table(home) as table,
        sync_playwright() as playwright,
    ):
        browser = launched(playwright)
        yield _first_visit(browser, served, table)
        thumb = Thumb(browser.new_context(**PHONE, reduced_motion="reduce").new_page(), served.keep)
        yield _hands_of_scores(thumb, served, table)
        for game in ("pip-race", "hughie", "all-fives"):
            yield _plays(thumb, served, table, game)
