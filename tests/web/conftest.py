"""A real server on loopback, and a real browser that reaches it as a phone would."""

import os
import shutil
from typing import Any

import pytest

from companion.web.addresses import local_name
from tests.web.servers import Served
from tests.web.thumb import TAPPING_CLOCK

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]
PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "locale": "en",
}
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


def launched(playwright):
    # localhost is a secure context, and would hide what a phone on the network cannot do.
    names = f"--host-resolver-rules=MAP {local_name()} 127.0.0.1, MAP * ~NOTFOUND"
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, names])


@pytest.fixture
def served(home):
    with Served(home) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """For a module, since Playwright holds this thread's event loop while it runs."""
    if CHROMIUM is None:
        reason = "the browser tests need chromium on PATH (apt install chromium)"
        (pytest.fail if os.environ.get("DOMINO_NEEDS_BROWSER") else pytest.skip)(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = launched(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def phones(browser):
    """Make a page with cookies of its own. Options are those of Playwright's `new_context`."""
    contexts = []

    def another(**options):
        contexts.append(browser.new_context(**PHONE | options))
        contexts[-1].set_default_timeout(15_000)
        contexts[-1].add_init_script(TAPPING_CLOCK)
        return contexts[-1].new_page()

    yield another
    for context in contexts:
        context.close()


@pytest.fixture
def phone(phones):
    return phones()
