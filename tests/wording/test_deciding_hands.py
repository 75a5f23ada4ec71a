"""A block that single hands decide shows those hands, and no sums that played no part."""

import html

import pytest

from tests.support.device import device_on_bench
from tests.web.servers import Served

JAMAICAN = "new jamaican A B C D --set keyed=scores"


@pytest.mark.parametrize(
    ("counts", "hands"), [("13 8 8 9", "B 8, C 8"), ("20 9 3 10", "C 3, B 9")], ids=["tie", "win"]
)
def test_every_front_end_shows_the_lightest_hands(counts, hands, home, keyed, domino):
    said = keyed(JAMAICAN, "blocked", f"count {counts}").out
    with Served(home) as served:
        page = served.keeper.ask("GET", "/").body.decode()
    with device_on_bench(home) as bench:
        seen = []
        for _ in range(6):
            seen.append(bench.text)
            bench.press("down")
    others = ("explain", "sheet --html", f"settle {counts} --game jamaican")
    spoken = domino("--json status").json["say"]
    for text in (said, page, " ".join(seen), spoken, *(domino(line).out for line in others)):
        text = " ".join(html.unescape(text).split())
        for name, seat in zip("ABCD", ("P1", "P2", "P3", "P4"), strict=True):
            text = text.replace(seat, name)
        assert f"lightest hand: {hands}." in text
        assert "A & C: " not in text


def test_the_blocker_and_the_next_player_are_shown_though_another_is_lighter(domino):
    rules = "--game partners --set block_winner=blocker-or-next --blocker D"
    said = domino(f"settle A=13 B=2 C=8 D=9 {rules}").out
    assert "The blocker and the next player: D 9, A 13." in said and "A & C: " not in said


@pytest.mark.parametrize("game", ["partners", "cuban --set block_award=difference"])
def test_sums_are_shown_where_they_count(game, domino):
    assert "A & C: 13 + 7 = 20." in domino(f"settle A=13 B=8 C=7 D=9 --game {game}").out
