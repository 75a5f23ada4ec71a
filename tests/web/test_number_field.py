"""The one field that takes every number, by taps and by a keyboard."""

import pytest

from tests.support.hands import BLOCKED
from tests.web.test_pages import enter
from tests.web.thumb import Thumb

KEYS = {"+": "Plus", "-": "Minus", "~": "Change the sign", "<": "Erase"}


def key(thumb, keys):
    thumb.tap(*(KEYS.get(each, each) for each in keys))


def shown(thumb):
    return thumb.front.locator(".chosen + output").text_content()


def test_what_the_field_shows_is_what_is_entered(served, phone):
    """Each is keyed over what the one before it left."""
    enter(served, "new tally Ada Ben", "round 9 1")
    thumb = Thumb(phone, served.keep)
    for keys, meant in (
        ("10+15+8-5", 28),
        ("+7", 35),
        ("6-3+5-1", 7),
        ("~5", -5),
        ("~7", 7),
        ("<-4", -4),
        ("-3", -7),
        ("6-3", 3),
        ("1~2+-5-", -17),
        ("12+6~", -18),
    ):
        thumb.tap("Correct round 1", "Write it again")
        key(thumb, keys)
        assert shown(thumb) == str(meant), keys
        thumb.tap("Done")
        assert (thumb.totals, thumb.faults) == ([meant, 1], []), keys


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_a_refused_count_is_replaced_by_the_next_digit(served, phone, by_keyboard):
    enter(served, *BLOCKED)
    thumb = Thumb(phone, served.keep)
    thumb.number(13)
    thumb.tap("Go back")
    phone.locator(".chosen").press("2") if by_keyboard else thumb.tap("2")
    thumb.tap("Done")
    assert served.keeper.state()["players"][0]["pips"] == 2


def test_settling_adds_to_tiles_and_never_shows_an_old_result(served, phone):
    thumb = Thumb(phone, served.keep)
    phone.goto(f"{served.url}/settle?game=pip-race&players=2&count-0=6-6%2B6-5&count-1=4&done=1")
    assert (shown(thumb), "P2 scores 19" in thumb.text) == ("23", True)
    key(thumb, "+7")
    assert (shown(thumb), "scores" in thumb.text) == ("30", False)
    thumb.leave_by("Done")
    assert "P2 scores 26" in thumb.text
    thumb.follow("Clear")
    assert (shown(thumb), "scores" in thumb.text) == ("", False)
    assert phone.get_by_label("Players").input_value() == "2"


def test_a_typed_dash_makes_a_tile_and_a_mixture_is_refused(served, phone):
    thumb = Thumb(phone, served.keep)
    phone.goto(f"{served.url}/settle?game=pip-race&players=2&count-1=4")
    phone.locator(".chosen").press_sequentially("6-3+5-1")
    assert shown(thumb) == "15"
    phone.locator(".chosen").press_sequentially("+2")
    thumb.leave_by("Done")
    assert "6-3+5-1+2 mixes tiles and numbers." in thumb.text
