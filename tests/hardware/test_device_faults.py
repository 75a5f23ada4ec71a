"""Loose wires, full disks, bugs, idleness, and being told to stop."""

import json
import os
import signal
import threading

import pytest
from gpiozero import Device
from PIL import Image

from companion.cli.main import execute
from hardware.boards import load_board
from hardware.loop import DIM_AFTER_SECONDS, SLEEP_AFTER_SECONDS
from hardware.screens.table import TableScreen
from tests.support.bus import recorded_bus
from tests.support.device import device_on_bench
from tests.support.hands import CLOSED_CHAIN
from tests.support.pins import mock_pins
from tests.support.processes import run_domino, start_domino
from tests.support.programs import wait_until

PLAYING = CLOSED_CHAIN[:7]


def test_a_loose_display_loses_no_entry_and_is_redrawn_within_four_seconds(home):
    with device_on_bench(home, entries=PLAYING) as bench:
        bench.bus.unplug()
        bench.press("up up left")
        bench.wait(10)
        assert bench.state.ends == (5, 0)
        bench.bus.plug()
        bench.wait(4)
        assert bench.bus.lit
        assert bench.bus.picture().tobytes() == bench.frame.image.tobytes()


def test_a_bug_in_a_screen_becomes_a_screen_and_the_keys_go_on(home, monkeypatch, caplog):
    with device_on_bench(home, entries=PLAYING) as bench:
        with monkeypatch.context() as patch:
            patch.setattr(TableScreen, "draw", lambda *_: 1 / 0)
            bench.press("up")
            assert (bench.screen, "ZeroDivisionError" in caplog.text) == ("error", True)
            bench.press("b")
            bench.menu("Scores")
            assert bench.screen == "scores"
        bench.press("centre up left")
        assert bench.state.ends == (5, 0)


def test_a_full_disk_shows_not_saved(home):
    resource = pytest.importorskip("resource")
    with device_on_bench(home, entries=PLAYING) as bench:
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            bench.press("a")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert ("Not saved" in bench.frame.text, bench.state.boneyard) == (True, 13)
        bench.press("centre a")
        assert bench.state.boneyard == 12


def test_a_damaged_database_is_shown_and_left_alone(home):
    home.mkdir()
    (home / "matches.db").write_text("not a database")
    with device_on_bench(home) as bench:
        assert "damaged" in bench.text
        bench.press("centre")
        bench.menu("Power off")
        assert bench.screen == "power-off"
    assert (home / "matches.db").read_text() == "not a database"


def test_idle_it_sends_nothing_then_dims_then_sleeps_and_waking_does_nothing_else(home):
    with device_on_bench(home, entries=PLAYING) as bench:
        bright = bench.bus.contrast
        bench.bus.reset_counts()
        bench.wait(DIM_AFTER_SECONDS - 1)
        assert bench.bus.bytes == 0
        bench.wait(2)
        assert (bench.bus.lit, bench.bus.contrast < bright) == (True, True)
        bench.wait(SLEEP_AFTER_SECONDS)
        assert not bench.bus.lit
        bench.press("a")
        assert (bench.bus.lit, bench.bus.contrast, bench.state.boneyard) == (True, bright, 13)
        bench.press("a")
        assert bench.state.boneyard == 12


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGTERM")
def test_the_real_command_on_its_threads_until_sigterm(keyed, domino, monkeypatch, capsys):
    keyed(*PLAYING)
    board = load_board("adafruit-bonnet", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    with mock_pins(board) as fingers, recorded_bus(board) as bus:

        def play_then_stop():
            try:
                wait_until(lambda: bus.lit)
                for key in ("up", "up", "left"):
                    fingers.press(key, chatter=True)
            finally:
                os.kill(os.getpid(), signal.SIGTERM)

        threading.Thread(target=play_then_stop).start()
        assert execute(["--json", "device", "--board", "adafruit-bonnet"]) == 0
        assert (bus.lit, bus.handles) == (False, 0)
        assert not any(Device.pin_factory._reservations.values())
    reports = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [report["screen"]["cursor"] for report in reports] == [3, 4, 5, 3]
    assert reports[-1]["ends"] == [5, 0]


def test_with_no_pi_the_keyboard_drives_the_same_screens(keyed):
    keyed(*PLAYING)
    done = run_domino("--json", "device", "--board", "terminal", input=b"\x1b[A\x1b[D45 ")
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, b"")
    assert (reports[-1]["ends"], reports[-1]["boneyard"]) == ([5, 0], 12)
    assert "Cy drew 1" in reports[-1]["screen"]["text"]


def test_a_running_device_reports_an_entry_from_a_shell(keyed):
    with start_domino("--json", "device", "--board", "terminal") as device:
        assert json.loads(device.stdout.readline())["screen"]["name"] == "language"
        keyed("new draw Ada Ben")
        assert json.loads(device.stdout.readline())["screen"]["name"] == "opening"
        device.stdin.close()
        assert device.wait(20) == 0


def test_a_broken_settings_file_does_not_stop_the_device(home):
    home.mkdir()
    (home / "settings.toml").write_text("brightness = 99")
    done = run_domino("--json", "device", "--board", "terminal", input=b"b" + b"\r" * 5)
    names = [json.loads(line)["screen"]["name"] for line in done.stdout.splitlines()]
    assert names == ["refused", "welcome", "players", "names", "keying", "new-match", "opening"]


def test_screen_saves_what_the_panel_shows(home, tmp_path, domino):
    with device_on_bench(home, entries=PLAYING) as bench:
        assert domino(f"screen {tmp_path / 'table.png'}").status == 0
        with Image.open(tmp_path / "table.png") as saved:
            assert saved.tobytes() == bench.bus.picture().tobytes()
    assert domino(f"screen {tmp_path / 'no' / 'table.png'}").status == 1
