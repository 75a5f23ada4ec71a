"""Each browser at a table has a language of its own."""

import pytest

from companion import Table
from companion.language import use_language
from tests.support.spanish import in_spanish
from tests.web.test_pages import Page
from tests.web.thumb import Thumb

PLAYING = ("new block Ada Ben", "Ada: 6-6")


@pytest.fixture
def table(home):
    with Table(home) as opened:
        for line in PLAYING:
            opened.enter(line)
        yield opened


def language_of(reply):
    return reply.body.decode().split('<html lang="')[1].partition('"')[0]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("es-DO,es;q=0.9,en;q=0.8", "es"),
        ("en-US,en;q=0.9,es;q=0.8", "en"),
        ("fr, en;q=0.3, ES-419;q=0.7", "es"),
        ("es;q=0, fr", "en"),
        ("es;q=lots,;;,*", "en"),
        (None, "en"),
    ],
)
def test_a_page_is_in_the_language_that_its_browser_prefers(served, header, language):
    assert language_of(served.watcher.ask("GET", "/", accept_language=header)) == language


def test_a_browser_with_none_of_ours_gets_the_table_s(served):
    use_language("es")
    assert language_of(served.watcher.ask("GET", "/", accept_language="fr")) == "es"
    assert language_of(served.watcher.ask("GET", "/", accept_language="fr,en")) == "en"


@pytest.mark.parametrize(
    ("path", "key", "reason"),
    [
        ("/", {"authorization": None}, "This table needs its link."),
        ("/new", {}, "This link only watches."),
        ("/nowhere", {}, "There is no such page or route."),
        ("/language/fr", {}, "There is no such page or route."),
    ],
)
def test_an_error_page_is_in_it_too(served, path, key, reason):
    reply = served.watcher.ask("GET", path, accept="text/html", accept_language="es", **key)
    assert language_of(reply) == "es"
    assert in_spanish(reason) in Page(reply).text


def test_a_program_gets_the_same_code_in_any_language(served, table):
    english, spanish = (served.keeper.enter("5-4", accept_language=code) for code in ("en", "es"))
    assert english.refusal == spanish.refusal == (422, "no-fit")
    assert english.json["error"]["message"] != spanish.json["error"]["message"]


def test_two_streams_hear_of_one_entry_in_two_languages(served, table):
    with served.watcher.watch() as english, served.watcher.watch(accept_language="es") as spanish:
        assert english.next()["version"] == spanish.next()["version"]
        table.enter("pass")
        assert "Ben passes." in english.next()["say"]
        assert in_spanish("{name} passes.", name="Ben") in spanish.next()["say"]


@pytest.mark.parametrize("elsewhere", [None, "http://127.0.0.1:1/sheet"])
def test_the_switch_goes_back_only_to_a_page_of_the_table(served, elsewhere):
    reply = served.watcher.ask("GET", "/language/es", referer=elsewhere)
    assert (reply.status, reply.headers["location"]) == (303, "/")


def test_two_phones_differ_and_one_can_switch(served, table, phones):
    def passed(thumb):
        return thumb.page.locator("#live").get_attribute("data-say")

    keeper = Thumb(phones(locale="es-DO"), served.keep)
    watcher = Thumb(phones(locale="en-US"), served.watch)
    keeper.press(keeper.page.locator("#no-match"))
    watcher.catch_up(keeper.version)
    assert in_spanish("{name} passes.", name="Ben") in passed(keeper)
    assert "Ben passes." in passed(watcher)

    watcher.follow("Sheet")
    watcher.page.locator("#language summary").tap()
    watcher.follow("Español")
    assert watcher.page.url.endswith("/sheet")
    assert watcher.page.locator("html").get_attribute("lang") == "es"
    watcher.follow(in_spanish("Table"))
    table.enter("6-4")
    table.enter("pass")
    watcher.catch_up(served.keeper.state()["version"])
    assert in_spanish("{name} passes.", name="Ben") in passed(watcher)
    assert keeper.faults + watcher.faults == []
