import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device, InputDevice
from PIL import Image

from companion.errors import Refusal
from hardware.boards import load_board
from hardware.locks import FOLDER_VARIABLE
from hardware.ports import Frame
from hardware.rig import has_pins, in_terminal, open_rig
from tests.support.bus import recorded_bus, stand_in_module
from tests.support.pins import mock_pins

BONNET = load_board("adafruit-bonnet", None)
WHITE = Frame(Image.new("1", (128, 64), 1), ("hello",))
HOLD_THE_BONNET = """
from hardware.boards import load_board
from hardware.rig import open_rig
with open_rig(load_board("adafruit-bonnet", None)):
    input("ready\\n")
"""


@pytest.fixture(autouse=True)
def no_pi(monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "locks"))
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr("hardware.pi.MODEL_FILE", tmp_path / "model")


def refusal_of(board):
    with pytest.raises(Refusal) as caught, open_rig(board):
        pass
    return caught.value


@pytest.mark.parametrize("name", ["adafruit-bonnet", "waveshare-hat", "keypad"])
def test_even_a_crash_blanks_the_panel_and_frees_the_pins(name):
    board = load_board(name, None)
    with mock_pins(board), recorded_bus(board) as bus:
        with pytest.raises(KeyboardInterrupt), open_rig(board) as rig:
            rig.keys.start(print)
            rig.display.show(WHITE)
            rig.keys.close()
            rig.keys.scan()
            assert bus.lit
            raise KeyboardInterrupt
        assert (bus.lit, bus.picture().getbbox(), bus.handles) == (False, None, 0)
        for gpio in board.gpios:
            assert Device.pin_factory.pin(gpio).function == "input"
            InputDevice(gpio).close()


def test_a_second_device_is_refused_until_the_first_dies(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD_THE_BONNET], **pipes) as first:
        assert first.stdout.readline() == b"ready\n"
        for name in ("adafruit-bonnet", "waveshare-hat", "pioled"):
            assert refusal_of(load_board(name, None)).code == "device-running"
        first.kill()
        first.wait()
    with open_rig(BONNET):
        assert type(Device.pin_factory).__name__ == "MockFactory"
    assert Device.pin_factory is None


def test_terminal_boards_never_lock_and_can_be_quiet(capsys, tmp_path):
    board = in_terminal(load_board("pioled", None))
    assert (board.size, board.layout) == ((128, 32), "terminal")
    with open_rig(board, quiet_terminal=True) as quiet, open_rig(board) as loud:
        quiet.display.show(WHITE)
        loud.display.show(WHITE)
    assert capsys.readouterr().out.count("hello") == 1
    assert not (tmp_path / "locks").exists()


def test_pins_are_those_of_a_pi_or_of_a_named_factory(monkeypatch, tmp_path):
    assert not has_pins()
    assert "--board terminal" in refusal_of(BONNET).message
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mocc")
    assert has_pins()
    assert "mocc did not start" in refusal_of(BONNET).message
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY")
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    assert has_pins()


def test_a_pin_in_use_is_named_and_the_rest_are_given_back():
    with mock_pins(BONNET), InputDevice(6):
        refusal = refusal_of(BONNET)
        InputDevice(17).close()
    assert (refusal.code, refusal.reason[:6]) == ("pin-busy", "GPIO 6")


class Lgpio:
    """lgpio's calls for finding a chip. A label of None is a chip that may not be opened."""

    error = PermissionError

    def __init__(self, labels):
        self.labels = labels
        self.open = set()

    def gpiochip_open(self, number):
        if self.labels[number] is None:
            raise self.error("can not open gpiochip")
        self.open.add(number)
        return number

    def gpiochip_close(self, handle):
        self.open.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]


@pytest.fixture
def chip_chosen(monkeypatch, tmp_path):
    from hardware.gpio import open_pins

    monkeypatch.setattr("hardware.gpio.DEVICES", tmp_path)

    def choose(lgpio, setting=None):
        for number in getattr(lgpio, "labels", ()):
            (tmp_path / f"gpiochip{number}").touch()
        closed, folder = [], Path.cwd()
        adapter = SimpleNamespace(
            LGPIOFactory=lambda chip: SimpleNamespace(close=lambda: closed.append(chip))
        )
        with (
            stand_in_module("lgpio", lgpio),
            stand_in_module("gpiozero.pins.lgpio", adapter),
            open_pins(setting),
        ):
            assert (Path.cwd(), os.environ.get("LG_WD"), lgpio.open) == (folder, None, set())
        return closed

    return choose


def test_the_chip_is_chosen_by_its_label_unless_it_is_set(chip_chosen):
    lgpio = Lgpio({0: "gpio-brcmstb", 1: None, 15: "pinctrl-rp1"})
    assert chip_chosen(lgpio) == [15]
    assert chip_chosen(lgpio, setting=0) == [0]


@pytest.mark.parametrize(
    ("lgpio", "way_on"),
    [
        (None, "python3-lgpio"),
        (SimpleNamespace(), "pip uninstall lgpio"),
        (Lgpio({0: None}), "usermod -aG gpio"),
        (Lgpio({0: "other"}), "gpio_chip = N"),
    ],
)
def test_each_lack_of_a_chip_has_its_way_on(chip_chosen, lgpio, way_on):
    with pytest.raises(Refusal, match=way_on):
        chip_chosen(lgpio)
