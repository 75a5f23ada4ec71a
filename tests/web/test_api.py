"""The three routes: the command line's JSON, and one entry for one version."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from companion import Table
from tests.support.garbled import english_in, garbling

NEW = "new pip-race Ada Ben"


def but_version(data):
    return {key: value for key, value in data.items() if key != "version"}


@pytest.mark.parametrize("settings", ["", "learner = true", 'announce = "scores"'])
def test_the_state_is_the_command_lines_with_a_version(served, home, keyed, settings):
    (home / "settings.toml").write_text(settings)
    keyed(NEW)
    before = served.watcher.state()["version"]
    answer = served.keeper.enter("Ada: 6-6").json
    assert answer == served.watcher.state()
    assert but_version(answer) == keyed("--json status").json
    assert isinstance(before, str) and answer["version"] != before


def test_with_no_match_there_is_a_version_at_which_one_can_start(served, keyed):
    empty = served.keeper.state()
    assert (empty["ok"], empty["error"]["code"]) == (False, "no-match")
    assert served.keeper.enter("6-6").refusal == (422, "no-match")
    assert served.keeper.enter(NEW, empty["version"]).json["game"] == "pip-race"
    for entry in (NEW, "Ada: 6-6"):
        assert served.keeper.enter(entry, empty["version"]).refusal == (409, "changed")
    keyed("delete 1")
    assert served.keeper.enter(NEW).status == 200


def test_an_undone_entry_does_not_bring_its_version_back(served, keyed):
    keyed(NEW)
    seen = served.keeper.state()["version"]
    keyed("Ada: 6-6", "undo")
    assert served.keeper.enter("Ada: 6-6", seen).refusal == (409, "changed")


@pytest.mark.parametrize("version", ["soon", "1", "1.1.1", "-1.-1", "9" * 5000 + ".1", "1.+1"])
def test_a_version_that_was_never_given_has_changed(served, keyed, version):
    keyed(NEW)
    assert served.keeper.enter("Ada: 6-6", version).refusal == (409, "changed")


@pytest.mark.parametrize(("before", "entry"), [([], NEW), ([NEW], NEW), ([NEW], "score Ada +1")])
def test_twenty_clients_at_one_version_make_one_entry(served, home, before, entry):
    for line in before:
        served.keeper.enter(line)
    version, together = served.keeper.state()["version"], Barrier(20)

    def key(_):
        together.wait()
        return served.keeper.enter(entry, version).status

    with ThreadPoolExecutor(20) as pool:
        assert sorted(pool.map(key, range(20))) == [200] + [409] * 19
    with Table(home) as table:
        made = table.version()[0] + table.state().scores["Ada"]
    assert made == len(before) + 1


def test_a_refusal_and_a_question_are_the_command_lines(served, keyed, domino):
    keyed(NEW, "Ada: 6-6", "6-1", "1-2")
    version = served.keeper.state()["version"]
    for entry, code in (("5-4", "no-fit"), ("6-2", "which-end")):
        reply = served.keeper.enter(entry)
        assert reply.refusal == (422, code)
        assert reply.json == domino("--json", entry).json
    choice = reply.json["error"]["choices"][0]
    assert served.keeper.enter(f"6-2 {choice}", version).status == 200


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"6-4",
        b"[]",
        b"\xff\xfe\x00",
        b"[" * 50_000,
        b'{"entry": "6-4"}',
        b'{"version": "1.1"}',
        b'{"entry": "6-4", "version": 1}',
        b'{"entry": ["6-4"], "version": "1.1"}',
        b'{"entry": "\\ud800", "version": "1.1"}',
    ],
    ids=lambda body: repr(body[:30]),
)
def test_what_is_not_that_json(served, body):
    assert served.keeper.ask("POST", "/api/entries", body).refusal == (400, "bad-request")


def test_only_entries_are_taken(served, keyed, tmp_path):
    keyed(NEW)
    (tmp_path / "lines.txt").write_text("Ada: 6-6\n")
    (tmp_path / "own.toml").write_text('based_on = "draw"\n')
    before = served.keeper.state(), sorted(tmp_path.rglob("*"))
    for entry in (
        f"run {tmp_path}/lines.txt",
        f"import {tmp_path}/lines.txt",
        f"backup {tmp_path}/copy.zip",
        f"screen {tmp_path}/table.png",
        f"new {tmp_path}/own.toml Ada Ben",
        "new ../../own Ada Ben",
        "delete 1",
        "",
        "\0",
        '"',
        "6-6 " * 10_000,
    ):
        assert served.keeper.enter(entry).status == 422, entry[:50]
    assert (served.keeper.state(), sorted(tmp_path.rglob("*"))) == before


def test_events_come_at_once_then_for_each_change_from_anywhere(served, keyed):
    with served.watcher.watch() as watcher:
        assert watcher.reply.headers["content-type"].startswith("text/event-stream")
        assert watcher.next() == served.watcher.state()
        answers = [served.keeper.enter(entry).json for entry in (NEW, "Ada: 6-6", "6-1", "undo")]
        served.keeper.enter("5-4")
        assert [watcher.next() for _ in answers] == answers
        for line in ("6-2", "rename Ada Eve", "delete 1", "restore 1"):
            keyed(line)
            assert watcher.next() == served.watcher.state()


def test_a_damaged_database_is_said_and_left_alone(served, home):
    (home / "matches.db").write_bytes(b"not a database" * 100)
    assert served.keeper.ask("GET", "/api/state").refusal == (500, "damaged-database")
    assert served.keeper.enter(NEW).refusal == (500, "damaged-database")
    with served.watcher.watch() as watcher:
        assert watcher.next()["error"]["code"] == "damaged-database"
        (home / "matches.db").unlink()
        assert watcher.next()["error"]["code"] == "no-match"


def test_an_unknown_route_or_method_is_json_too(served):
    assert served.keeper.ask("GET", "/api/history").refusal == (404, "bad-request")
    reply = served.keeper.ask("GET", "/api/entries")
    assert (reply.status, reply.headers["allow"]) == (405, "POST")


def test_no_message_goes_round_the_catalogue(served):
    with garbling():
        replies = [
            served.keeper.ask("GET", "/api/state", authorization=None),
            served.keeper.ask("GET", "/api/state", host="other.test"),
            served.keeper.ask("GET", "/api/state", origin="http://other.test"),
            served.keeper.ask("GET", "/api/other"),
            served.keeper.ask("POST", "/api/entries", json.dumps("x" * 70_000)),
            served.watcher.enter(NEW),
        ]
    assert not english_in(" ".join(reply.json["error"]["message"] for reply in replies))
