"""Forms that are sent more than once, and what a page's connection is like."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from companion.web import events, tickets
from tests.web.test_pages import enter

PLAYING = ("new draw Ada Ben", "Ada: 6-6")


def test_copies_of_one_ticket_get_one_answer_and_make_one_entry(served):
    enter(served, *PLAYING)
    before = served.keeper.state()
    body = urlencode({"entry": "draw", "version": before["version"]})
    with ThreadPoolExecutor(8) as threads:
        sending = lambda age: served.keeper.ask("POST", "/key", body, ticket=f"a 1 {age}")  # noqa: E731
        replies = list(threads.map(sending, range(8)))
    assert {(each.status, each.body) for each in replies} == {(200, replies[0].body)}
    assert served.keeper.state()["players"][1]["tiles"] == before["players"][1]["tiles"] + 1


def test_a_copy_that_comes_after_the_next_ticket_does_nothing(served):
    enter(served, *PLAYING)
    for number, wanted, status in ((1, "delete", 204), (2, "restore", 204), (1, "delete", 409)):
        reply = served.keeper.ask("POST", "/matches/1", f"do={wanted}", ticket=f"a {number} 0")
        assert reply.status == status
    assert served.keeper.state()["ok"]


def test_a_forgotten_ticket_is_not_said_to_have_entered_nothing(served, monkeypatch):
    monkeypatch.setattr(tickets, "SENDERS", 1)
    enter(served, *PLAYING)
    body = urlencode({"entry": "draw", "version": served.keeper.state()["version"]})
    first, other, again = (
        served.keeper.ask("POST", "/key", body, ticket=each)
        for each in ("a 1 0", "b 1 0", "a 1 60000")
    )
    assert first.status == 200
    assert b"nothing was entered" in other.body and b"may be in already" in again.body


def test_only_a_program_keeps_an_idle_connection(served):
    closing = [served.keeper.ask("GET", path).headers["connection"] for path in ("/", "/api/state")]
    assert closing == ["close", None]


def test_a_pages_stream_beats_with_an_event(served, monkeypatch):
    monkeypatch.setattr(events, "BEAT_SECONDS", 0.5)
    with served.watcher.watch("/live/version") as watcher:
        assert watcher.next_text() == "none"
        assert watcher.reply.readline() == b"event: beat\n"
