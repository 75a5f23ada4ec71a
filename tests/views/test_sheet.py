import csv
import io
import re
from html.parser import HTMLParser
from itertools import pairwise

import pytest

from tests.support.hands import BLOCKED

NAMES = ("=SUM(A1)", "<b>x</b>", "@Łu")


@pytest.fixture
def two_hands(domino, keyed):
    domino("new", "pip-race", *NAMES, "--to", "500")
    keyed("=: 0-0", *BLOCKED[2:], "count 2 116 8", "out @", "count 3 4")
    assert domino("score", "<b>x</b>", "-5", "<i>late</i>").status == 0


def test_the_sheet_has_running_totals(two_hands, domino):
    hands = domino("--json sheet").json["hands"]
    assert [(hand["how"], hand["pips"], hand["points"], hand["totals"]) for hand in hands] == [
        ("blocked", [2, 116, 8], [120, 0, 0], [120, 0, 0]),
        ("out", [3, 4, 0], [0, -5, 7], [120, -5, 7]),
    ]
    assert re.search(r"2 +@Łu out +120 +-5 = -5 +\+7 = 7", domino("sheet").out)


def test_csv_has_a_row_for_each_hand_and_side_and_no_formula(two_hands, domino):
    text = domino("export --format csv").out.removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["side"] for row in rows] == ["'=SUM(A1)", "<b>x</b>", "'@Łu"] * 2
    assert [row["won"] for row in rows] == ["1", "0", "0", "0", "0", "1"]
    assert [row["total"] for row in rows[3:]] == ["120", "-5", "7"]


def test_json_holds_the_whole_match(two_hands, domino):
    whole = domino("--json export --format json").json
    assert whole["settings"]["target"] == 500
    assert whole["entries"][-3:-1] == ['out "@Łu"', "count 3 4"]
    assert whole["state"]["hand"] == len(whole["hands"]) == 2


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_keeps_names_as_text(two_hands, domino):
    page = Page(domino("sheet --html").out)
    assert "<b>x</b> loses 5 points (<i>late</i>)" in page.text
    assert not {"i", "script", "link", "img"} & {tag for tag, _ in page.tags}
    assert all(found["href"].startswith("#") for _, found in page.tags if "href" in found)


def test_the_page_draws_the_chain_with_matching_halves_touching(two_hands, domino):
    page = Page(domino("sheet --html").out)
    tiles = [found["aria-label"] for _, found in page.tags if found.get("class") == "tile"]
    assert len(tiles) == 10
    assert all(left[-1] == right[0] for left, right in pairwise(tiles))
