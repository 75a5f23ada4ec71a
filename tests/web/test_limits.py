"""Too much, too fast, and clients that stall. Limits are lowered so that each is quick to reach."""

import socket
from contextlib import ExitStack

import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from companion.web import events, limits, pages
from companion.web.addresses import LOOPBACK
from tests.support.programs import wait_until
from tests.web.servers import Served

NEW = "new pip-race Ada Ben"


@pytest.fixture
def served(home, monkeypatch):
    """With routes of the kinds that pages have. `renders` counts those of `/large`."""
    renders = []

    def large(sight):
        renders.append(sight.version)
        return f"first\n{'x' * 200_000}\r\nlast"

    async def size(request):
        return PlainTextResponse(str(len(await request.body())))

    def routes(desk):
        return [
            limits.UploadRoute("/upload", size, methods=["POST"]),
            Route("/large", lambda request: events.stream(desk, large)),
        ]

    monkeypatch.setattr(pages, "routes", routes)
    with Served(home) as server:
        server.renders = renders
        yield server


def begun(served, text):
    """A connection on which this has been sent, and which takes little before it is read."""
    client = socket.socket()
    client.settimeout(30)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect((LOOPBACK, served.port))
    known = f" HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {served.keeper.key}\r\n"
    client.sendall(text.replace("...", known).encode())
    return client


def test_a_body_past_the_limit_is_refused_whether_or_not_it_gives_its_length(served):
    most = b" " * limits.BODY_BYTES
    assert served.keeper.ask("POST", "/api/entries", most).status == 400
    for body in (most + b" ", iter([most, b" "]), most * 100):
        assert served.keeper.ask("POST", "/api/entries", body).refusal == (413, "over-limit")
    with begun(
        served, f"POST /upload...content-length: {limits.UPLOAD_BYTES + 1}\r\n\r\n"
    ) as client:
        assert client.recv(12) == b"HTTP/1.1 413"


def test_the_limit_is_for_the_whole_body_however_small_its_pieces(served):
    """It is far more than the server reads at a time, so no one piece can be past the limit."""
    piece = bytes(limits.BODY_BYTES)
    pieces = [piece] * (limits.UPLOAD_BYTES // len(piece))
    assert served.keeper.ask("POST", "/upload", iter(pieces)).status == 200
    reply = served.keeper.ask("POST", "/upload", iter([*pieces, b" "]))
    assert reply.refusal == (413, "over-limit")


def test_an_upload_route_takes_a_photograph(served):
    assert served.keeper.ask("POST", "/upload", bytes(25_000_000)).body == b"25000000"


def test_a_rate_past_the_limit_is_refused_until_it_eases(served, monkeypatch):
    now = [limits.monotonic()]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 5)
    replies = [served.keeper.ask("GET", "/api/state") for _ in range(6)]
    assert [reply.status for reply in replies] == [200] * 5 + [429]
    assert replies[-1].headers["retry-after"] == "1"
    now[0] += 1
    assert served.keeper.enter(NEW).status == 200


def test_a_watcher_past_the_limit_is_refused_until_one_leaves(served, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 2)
    with served.watcher.watch(), served.watcher.watch():
        assert served.watcher.ask("GET", "/api/events").refusal == (429, "over-limit")
        assert served.keeper.enter(NEW).status == 200
    wait_until(lambda: not served.server.server_state.tasks)
    with served.watcher.watch() as watcher:
        assert watcher.next()["ok"]


def test_a_connection_past_the_limit_is_refused(served, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    with served.watcher.watch(), served.watcher.watch():
        assert served.keeper.ask("GET", "/api/state").refusal == (429, "over-limit")
    wait_until(lambda: served.keeper.ask("GET", "/api/state").status == 200)


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        ("", b""),
        ("GET / HT", b""),
        ("POST /api/entries...content-length: 9\r\n\r\n{", b"HTTP/1.1 408"),
    ],
)
def test_a_client_that_stops_sending_is_let_go(served, monkeypatch, sent, answer):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.2)
    with begun(served, sent) as client:
        assert client.recv(12) == answer


def test_a_client_that_stops_reading_holds_up_nobody_and_is_dropped(served, monkeypatch, caplog):
    served.keeper.enter(NEW)
    with served.watcher.watch() as watcher:
        watcher.next()
        monkeypatch.setattr(limits, "PATIENCE_SECONDS", 1.0)
        with begun(served, "GET /large...\r\n"):
            wait_until(lambda: served.server.desk.watching == 2)
            for _ in range(10):
                assert served.keeper.enter("score Ada +1").json == watcher.next()
            wait_until(lambda: served.server.desk.watching == 1)
        assert served.keeper.enter("score Ada +1").json == watcher.next()
    assert not caplog.text


def test_watchers_of_one_kind_share_each_rendering(served):
    with ExitStack() as stack:
        watchers = [stack.enter_context(served.watcher.watch("/large")) for _ in range(5)]
        assert {watcher.next_text() for watcher in watchers} == {f"first\n{'x' * 200_000}\nlast"}
        served.renders.clear()
        served.keeper.enter(NEW)
        assert all(watcher.next_text() for watcher in watchers)
        assert len(served.renders) == 1


def test_a_quiet_stream_is_kept_alive(served, monkeypatch):
    monkeypatch.setattr(events, "KEEP_ALIVE_SECONDS", 0.05)
    with served.watcher.watch() as watcher:
        watcher.next()
        assert watcher.reply.readline().startswith(b":")
