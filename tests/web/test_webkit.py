"""A hand and a correction in Safari's engine."""

import os

import pytest

from companion import Table
from tests.support.programs import wait_until
from tests.web.webkit import IS_INSTALLED, webkit


@pytest.fixture
def safari(tmp_path):
    if not IS_INSTALLED:
        reason = "this needs WebKitWebDriver and Xvfb on PATH (apt install webkit2gtk-driver xvfb)"
        (pytest.fail if os.environ.get("DOMINO_NEEDS_BROWSER") else pytest.skip)(reason)
    with webkit(tmp_path) as browser:
        yield browser


def test_a_hand_and_a_correction(served, safari):
    with Table(served.home) as table:
        table.enter("new pip-race Ada Ben --set deal=2")
        safari.open(served.server.links().keep)
        safari.click("6-6", "Ada")
        safari.click("6-1", times=2)
        assert (sorted(table.state().ends), table.steps()) == ([1, 6], (2, 0))
        safari.click("2-1", "1", "1", "Done")
        assert safari.texts(".total") == ["11", "0"]
        assert table.state().side_scores == (11, 0)

        table.enter("new dominican Us Them")
        table.enter("won Us 35")
        wait_until(lambda: safari.texts(".total") == ["35", "0"])
        safari.click("Correct hand 1", "Them won", "2", "0")
        safari.click("Done", times=2)
        assert safari.texts(".total") == ["0", "20"]
        assert table.state().side_scores == (0, 20)
