"""The device's side of the phones: its codes, and the server that it keeps beside it."""

import os
import signal
import socket
import subprocess
import sys
import threading

import pytest
import zxingcpp
from PIL import Image, ImageFilter

from companion.cli.main import execute
from companion.files.preferences import load_preferences
from companion.web.addresses import LOOPBACK
from companion.web.keys import read_keys
from hardware import loop, phones_process, sidecar
from hardware.boards import load_board
from hardware.doctor.phones import check_phones
from tests.support.bus import recorded_bus, stand_in_module
from tests.support.device import device_on_bench
from tests.support.network import KEYS, as_if_serving, pretended_network, server_command
from tests.support.pins import mock_pins
from tests.support.programs import wait_until
from tests.web.servers import Client

PLAYING = ["new pip-race Ada Ben", "Ada: 6-6"]


@pytest.fixture(autouse=True)
def on_loopback(home, monkeypatch):
    home.mkdir()
    monkeypatch.setattr(phones_process, "COMMAND", server_command())
    monkeypatch.setattr(sidecar, "RETRY_SECONDS", (0.05,))
    with pretended_network("192.168.1.20"):
        yield


def switch_on(home, more=""):
    (home / "settings.toml").write_text(f"phones = true\n{more}")


def scanned(picture):
    """As a camera sees it: larger, out of focus, and with the dark bezel round it."""
    seen = Image.new("L", (picture.width + 16, picture.height + 16))
    seen.paste(picture, (8, 8))
    seen = seen.resize((seen.width * 5, seen.height * 5), Image.Resampling.NEAREST)
    (code,) = zxingcpp.read_barcodes(seen.filter(ImageFilter.GaussianBlur(2)))
    return code.text


def port_of(server):
    return wait_until(lambda: server.status.port)


def is_served(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@pytest.mark.parametrize("board", ["adafruit-bonnet", "waveshare-hat", "keypad"])
@pytest.mark.parametrize(
    ("address", "port"), [("10.0.0.2", 8066), ("192.168.100.20", 8066), ("192.168.100.200", 65535)]
)
def test_each_code_decodes_from_the_bytes_on_the_bus(home, board, address, port):
    switch_on(home)
    with as_if_serving(home, address, port), device_on_bench(home, board, PLAYING) as bench:
        bench.menu("Phones", "Link to watch")
        assert scanned(bench.bus.picture()) == f"http://{address}:{port}/{KEYS.watch}"
        bench.press(bench.confirm)
        bench.choose("Link to keep")
        assert scanned(bench.bus.picture()) == f"http://{address}:{port}/{KEYS.keep}"
        assert f"{address}:{port}/{KEYS.keep}" in "".join(bench.words)


def test_a_short_display_gives_the_whole_address_to_type(home):
    switch_on(home)
    with (
        as_if_serving(home, "192.168.100.200"),
        device_on_bench(home, "pioled", PLAYING, "adafruit-bonnet") as bench,
    ):
        bench.menu("Phones", "Link to watch")
        assert bench.words[1:3] == ("192.168.100.200:8066/", KEYS.watch)


def test_phones_are_off_until_chosen_in_either_menu(home):
    with device_on_bench(home, entries=PLAYING) as bench:
        bench.menu("Phones")
        assert "Link" not in bench.text
        bench.choose("Serve phones")
        assert load_preferences(home).phones and "Link to watch" in bench.text
        bench.press("b")
        bench.choose("Settings", "Phones")
        assert not load_preferences(home).phones


def test_the_code_appears_by_itself_once_there_is_a_network(home):
    switch_on(home)
    with as_if_serving(home, None), device_on_bench(home, entries=PLAYING) as bench:
        bench.menu("Phones", "Link to watch")
        assert "No network" in bench.text
        with pretended_network("10.0.0.7"):
            bench.wait(1.2)
        assert scanned(bench.bus.picture()).startswith("http://10.0.0.7:8066/")


def test_a_scanned_code_keys_a_play_and_the_buttons_outlive_the_server(home):
    switch_on(home)
    with device_on_bench(home, entries=PLAYING) as bench:
        server = bench.app.scene.phones
        server.follow(True)
        try:
            port_of(server)
            bench.menu("Phones", "Link to keep")
            assert Client(scanned(bench.bus.picture())).enter("6-1").status == 200
            bench.wait(0.2)
            assert bench.screen == "table" and 1 in bench.app.scene.state.ends
            killed = server._shift._process
            os.kill(killed.pid, signal.SIGKILL)
            bench.press("b")
            assert bench.state.ends == (6, 6)
            wait_until(lambda: server._shift._process is not killed)
            port = port_of(server)
            assert Client(f"http://pi:{port}/{read_keys(home).watch}").state()["ends"] == [6, 6]
            server.follow(False)
            wait_until(lambda: not is_served(port))
            server.follow(True)
            assert is_served(port_of(server))
        finally:
            server.close()


@pytest.mark.parametrize("fault", ["port", "crash", "no program"])
def test_a_server_that_cannot_start_is_only_a_message(home, monkeypatch, fault):
    switch_on(home)
    with (
        socket.create_server((LOOPBACK, 0)) as taken,
        device_on_bench(home, entries=PLAYING) as bench,
    ):
        port = taken.getsockname()[1]
        command, message = {
            "port": (server_command(port), f"Port {port} is in use."),
            "crash": ([sys.executable, "-c", "print('nonsense')"], "The server has stopped."),
            "no program": ([str(home / "absent")], "The server has stopped."),
        }[fault]
        monkeypatch.setattr(phones_process, "COMMAND", command)
        server = bench.app.scene.phones
        server.follow(True)
        try:
            wait_until(lambda: server.status.trouble)
            bench.menu("Phones", "Link to watch")
            assert message in bench.text
            bench.press("a left")
            assert bench.state.ends == (3, 6)
        finally:
            server.close()


def test_the_server_goes_when_the_device_is_killed(home):
    with subprocess.Popen(
        [*server_command(), home], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        assert b"port" in server.stdout.readline()
        server.stdin.close()
        assert server.wait(30) == 0


def test_the_device_serves_from_power_on_until_it_stops(home, monkeypatch):
    switch_on(home)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    run, found = loop.Device.run, {}

    def visit(device):
        try:
            found["port"] = port_of(device.app.scene.phones)
            found["state"] = Client(f"http://pi:{found['port']}/{read_keys(home).keep}").state()
        finally:
            device.stop()

    def visited(device):
        threading.Thread(target=visit, args=[device]).start()
        run(device)

    monkeypatch.setattr(loop.Device, "run", visited)
    board = load_board("adafruit-bonnet", None)
    with mock_pins(board), recorded_bus(board):
        assert execute(["device", "--board", "adafruit-bonnet"]) == 0
    assert found["state"]["error"]["code"] == "no-match"
    assert not is_served(found["port"])


def test_with_phones_off_the_device_loads_nothing_of_theirs(home):
    script = f"""
import pathlib, sys, threading
from tests.support.device import device_on_bench
with device_on_bench(pathlib.Path({str(home)!r}), entries={PLAYING}) as bench:
    threads = threading.active_count()
    bench.app.scene.phones.follow(False)
    bench.menu("Phones")
    assert threading.active_count() == threads
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "hardware.screens.phones" in loaded
    assert not {"companion.web", "starlette", "uvicorn", "jinja2", "segno", "ifaddr"} & set(loaded)


def test_the_doctor_follows_the_phones_from_the_setting_to_the_port(home):
    assert check_phones(home).status == "skip"
    switch_on(home)
    assert check_phones(home)[1:3] == ("ok", "The device will serve them at 192.168.1.20:0.")
    with stand_in_module("markupsafe", None):
        assert "markupsafe is missing" in check_phones(home).detail
    with pretended_network(None):
        assert "hotspot" in check_phones(home).fix
    with (
        socket.create_server((LOOPBACK, 0)) as taken,
        pretended_network("10.0.0.7", taken.getsockname()[1]),
    ):
        assert "in use" in check_phones(home).detail
    (home / "phones.keys").write_text("keep")
    assert "--new-keys" in check_phones(home).fix
