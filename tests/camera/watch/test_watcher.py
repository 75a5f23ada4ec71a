"""From pixels to entries: whole films, a bad view, and the watcher's post."""

import socket
import stat

import pytest

from companion import Refusal, Table
from companion.camera.frames import Frame, Outage
from companion.camera.vision.stillness import Stillness
from companion.camera.vision.tracker import Eye
from companion.camera.watch.follower import Keyed
from companion.camera.watch.news import LOOPBACK, NEWS_FILE, camera_news, camera_picture
from companion.camera.watch.post import Post
from companion.camera.watch.watcher import PATIENCE, Watcher
from companion.keeper.keeper import Keeper
from tests.camera.vision.films import CHANCES
from tests.camera.vision.layouts import Place
from tests.camera.vision.stills import stills
from tests.camera.vision.studio import Studio
from tests.camera.vision.watched_table import WatchedDevice
from tests.support.cameras import as_if_watching
from tests.support.device import device_on_bench

PLAYS = ("6-6", "6-4", "4-1", "6-2 right")


@pytest.fixture
def table(home):
    with Table(home) as table:
        table.enter("new partners Ada Ben Cy Di")
        table.enter("Ada: 6-6")
        yield table


def shown(watcher, *frames, times=4):
    """The tiles keyed and the kinds of notice, with None where all is well again."""
    frames = [each if isinstance(each, Outage) else Frame(each) for each in frames]
    return [
        str(event.change.command.tile)
        if isinstance(event, Keyed)
        else event.fact and event.fact.kind
        for event in watcher.watch(frame for frame in frames for _ in range(times))
    ]


def test_a_disturbed_hand_takes_no_press_for_a_play(home):
    often = {name: 3 * chance for name, chance in CHANCES.items()} | {"two at once": 0}
    with device_on_bench(home) as bench, Post(Keeper(bench.table)) as post:
        tally = WatchedDevice(bench, post, "partners", 4).play(0, 1, often)
    assert tally["unaided"] == tally["plays"] > 15
    assert all(tally[name] for name, chance in often.items() if chance)


@pytest.mark.sweep
@pytest.mark.parametrize("fault", ["dark", *Outage])
def test_a_fault_is_said_once_and_what_was_laid_meanwhile_is_keyed(table, fault):
    watcher, pictures = Watcher(Keeper(table)), stills(*PLAYS)
    assert shown(watcher, *pictures[1:3]) == ["6-4"]
    blind = pictures[2] // 12 if fault == "dark" else fault
    assert shown(watcher, blind, times=20) == [getattr(fault, "value", fault)]
    assert [each for each in shown(watcher, pictures[3]) if each] == ["4-1"]
    assert shown(watcher, pictures[4]) == ["6-2"]


def test_what_was_keyed_in_the_dark_is_not_keyed_again(table):
    watcher, pictures = Watcher(Keeper(table)), stills(*PLAYS)
    assert shown(watcher, pictures[1], pictures[1] // 12) == ["dark"]
    table.enter("6-4")
    assert shown(watcher, *pictures[2:4]) == [None, "4-1"]


@pytest.mark.slow
def test_a_chain_that_runs_out_of_view_is_said_once(table):
    watcher, pictures = Watcher(Keeper(table)), stills(*PLAYS)
    assert shown(watcher, *pictures[1:4]) == ["6-4", "4-1"]
    moved = abs(pictures[3].astype(int) - pictures[2]).max(axis=(0, 2)) > 60
    cut = pictures[3][:, int(moved.nonzero()[0].mean()) :].copy()
    assert shown(watcher, cut, times=3 * PATIENCE) == ["out-of-frame"]
    assert shown(watcher, *pictures[3:]) == [None, "6-2"]


@pytest.mark.slow
def test_black_tiles_turned_over_on_a_black_table_are_forgotten():
    studio, eye, stillness = Studio(149, 9), Eye(), Stillness()
    centres = [complex(n % 8 * 2.05 - 8, n // 8 * 2 - 3) for n in range(24)]
    faces = [Place((3 + n % 7, n % 4), at, 1) for n, at in enumerate(centres)]
    half_turned = [each if n % 2 else each._replace(halves=None) for n, each in enumerate(faces)]
    for places in (faces, half_turned, [Place((8, 6), -7j, 1)]):
        studio.set(places)
        stillness.take(pixels := studio.frame([(0, 9j)]))
        view = eye.look(pixels, stillness.looking())
    assert [str(each.tile) for each in view.tiles] == ["8-6"]


def test_a_still_table_is_seldom_looked_at(table, monkeypatch):
    looks, look = [], Eye.look
    monkeypatch.setattr(Eye, "look", lambda *given: looks.append(1) or look(*given))
    assert shown(Watcher(Keeper(table)), stills(*PLAYS)[1], times=60) == []
    assert 1 <= len(looks) <= 3


def test_a_home_has_one_watcher_and_its_news_ends_with_it(home, table):
    with Post(Keeper(table)) as post:
        assert camera_news(home).notice.kind == "starting"
        assert shown(post, Outage.BUSY) == [camera_news(home).notice.kind]
        with pytest.raises(Refusal) as second, Post(Keeper(table)):
            pass
        assert (second.value.code, camera_news(home).is_blind) == ("already-watching", True)
        left_by_a_crash = (home / NEWS_FILE).read_bytes()
    assert camera_news(home) is None
    (home / NEWS_FILE).write_bytes(left_by_a_crash)
    assert camera_news(home) is None


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b"[1]", b'[["dark"],1,""]', b'[3,"x",{}]'])
def test_damaged_news_is_no_news(home, damage):
    with as_if_watching(home):
        (home / NEWS_FILE).write_bytes(damage)
        assert camera_news(home) is None


def test_the_picture_needs_the_watchers_key_and_is_never_written(home, table):
    with as_if_watching(home, pixels=stills(*PLAYS)[1]):
        assert b"JFIF" in camera_picture(home)
        with socket.create_connection((LOOPBACK, camera_news(home).port)) as line:
            line.sendall(b"0" * 32)
            assert line.recv(1) == b""
        assert stat.S_IMODE((home / NEWS_FILE).stat().st_mode) == 0o600
        assert not [file for file in home.rglob("*") if b"JFIF" in file.read_bytes()]
    assert camera_picture(home) == b""
