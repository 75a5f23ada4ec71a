"""Who is let in: keys, cookies, hosts and origins."""

import gzip
import socket

import pytest

from companion.web import addresses, pages
from tests.support.network import pretended_network
from tests.support.programs import wait_until
from tests.web.servers import Client, Served

NEW = "new pip-race Ada Ben"
WRONG = "A" * 16


@pytest.mark.parametrize("path", ["/", "/api/state", "/api/events", "/nowhere", f"/{WRONG}"])
@pytest.mark.parametrize("given", [None, "Bearer", f"Bearer {WRONG}", "Bearer \xe9", "Basic KEY"])
def test_no_key_or_a_wrong_one(served, path, given):
    given = given and given.replace("KEY", served.keeper.key)
    reply = served.keeper.ask("GET", path, authorization=given)
    assert reply.refusal == (401, "no-key")
    assert reply.headers["www-authenticate"] == "Bearer" and "set-cookie" not in reply.headers


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "PATCH"])
@pytest.mark.parametrize("path", ["/", "/api/entries"])
def test_the_watch_key_cannot_write(served, method, path):
    assert served.watcher.ask(method, path, "{}").refusal == (403, "forbidden")


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_link_gives_a_cookie_that_holds_its_own_key(served, case):
    for holder, status in ((served.watcher, 403), (served.keeper, 200)):
        reply = holder.ask("GET", f"/{case(holder.key)}", authorization=None)
        assert (reply.status, reply.headers["location"]) == (303, "/")
        cookie, *flags = reply.headers["set-cookie"].split("; ")
        assert {"HttpOnly", "SameSite=lax", "Path=/"} <= set(flags)
        assert served.keeper.enter(NEW, authorization=None, cookie=cookie).status == status


def test_only_our_own_origin_is_taken(served):
    own = f"http://127.0.0.1:{served.port}"
    for origin in ("http://other.test", "null", "http://127.0.0.1:1", f"{own}.other.test"):
        assert served.keeper.enter(NEW, origin=origin).refusal == (403, "forbidden")
        assert served.keeper.ask("GET", "/api/state", origin=origin).status == 403
    assert served.keeper.enter(NEW, origin=own).status == 200


def test_only_this_machines_names_and_addresses_are_taken(served):
    def status(host):
        return served.keeper.ask("GET", "/api/state", host=f"{host}:{served.port}").status

    name = addresses.local_name()
    with pretended_network("192.168.1.20"):
        ours = ["localhost", "192.168.1.20", socket.gethostname(), name.upper(), f"{name}."]
        assert {status(host) for host in ours} == {200}
        others = ["other.test", "192.168.1.21", f"{name}.other.test", "a@localhost", "", "[:"]
        assert {status(host) for host in others} == {403}


def test_every_answer_has_the_strict_policy(served):
    for reply in (
        served.keeper.ask("GET", "/"),
        served.keeper.ask("GET", "/nowhere", accept="text/html"),
        served.keeper.ask("GET", "/", authorization=None, accept="text/html"),
        served.keeper.ask("GET", f"/{served.keeper.key}"),
    ):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy
        assert reply.headers["x-content-type-options"] == "nosniff"


def test_answers_are_compressed_and_streams_are_not(served, keyed):
    keyed("new mexican-train A B C D E F G H")
    reply = served.keeper.ask("GET", "/api/state", accept_encoding="gzip")
    assert gzip.decompress(reply.body) == served.keeper.ask("GET", "/api/state").body
    with served.keeper.watch(accept_encoding="gzip") as watcher:
        assert watcher.next() == served.keeper.state()


def test_new_keys_end_the_old_links_on_a_running_server(served, domino):
    with served.watcher.watch() as watcher:
        watcher.next()
        links = domino(f"--json serve --new-keys --links --port {served.port}").json
        wait_until(lambda: served.keeper.ask("GET", "/api/state").status == 401)
        assert Client(links["keep"]).enter(NEW).status == 200
        assert watcher.next() is None


def test_a_fault_in_a_route_is_a_message_and_serving_goes_on(home, monkeypatch, caplog):
    from starlette.routing import Route

    monkeypatch.setattr(pages, "routes", lambda desk: [Route("/", lambda request: 1 / 0)])
    with Served(home) as served:
        reply = served.keeper.ask("GET", "/", accept="text/html")
        assert reply.status == 500 and b"is saved" in reply.body and b"Zero" not in reply.body
        assert served.keeper.enter(NEW).status == 200
    assert "ZeroDivisionError" in caplog.text
