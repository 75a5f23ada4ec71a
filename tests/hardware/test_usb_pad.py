import queue
from contextlib import closing
from dataclasses import replace

import pytest

from companion.errors import Refusal
from hardware.boards import load_board
from hardware.keys.usb import SEARCH_SECONDS, UsbPad
from hardware.ports import KeyEvent
from tests.support.bench import Clock
from tests.support.bus import stand_in_module
from tests.support.evdev import CODES, FakeEvdev

WIRING = load_board("numpad", None).keys


@pytest.fixture
def evdev():
    with stand_in_module("evdev", FakeEvdev()) as module:
        yield module


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def keys(evdev, clock):
    with closing(UsbPad(WIRING, clock)) as source:
        yield source


def test_keys_arrive_without_repeats_or_numlock(evdev, keys):
    pad = evdev.plug()
    keys.scan()
    names = ("KP7", "7", "KPENTER", "BACKSPACE", "KPASTERISK", "KPMINUS", "KPPLUS", "KPSLASH")
    for name in ("NUMLOCK", *names, "KPDOT"):
        pad.send(f"KEY_{name}", 1, 2, 2, 0)
    meant = ("7", "7", "enter", "b", "b", "up", "down", "menu", "right")
    assert keys.scan() == [KeyEvent(key, down) for key in meant for down in (True, False)]


def test_only_a_pad_is_grabbed_and_closing_lets_go(evdev, keys):
    button, pad = evdev.plug("Power button", ["KEY_POWER"]), evdev.plug()
    keys.scan()
    assert (button.fd, pad.grabbed, keys.names) == (-1, True, ["USB Keypad"])
    keys.close()
    assert not pad.grabbed


def test_a_name_picks_the_pad_from_among_keyboards(evdev):
    evdev.plug("Office Keyboard"), evdev.plug("USB Keypad")
    with closing(UsbPad(replace(WIRING, device="KEYPAD"))) as keys:
        keys.scan()
        assert keys.names == ["USB Keypad"]


def test_unplugging_releases_the_key_and_the_pad_may_return(evdev, keys, clock):
    pad = evdev.plug()
    keys.scan()
    pad.send("KEY_KPMINUS", 1)
    assert keys.scan() == [KeyEvent("up", True)]
    evdev.unplug(pad)
    assert keys.scan() == [KeyEvent("up", False)]
    pad = evdev.plug()
    clock.now += SEARCH_SECONDS
    keys.scan()
    pad.send("KEY_KP1", 1)
    assert keys.scan() == [KeyEvent("1", True)]


def test_a_pad_held_elsewhere_is_told_once_and_taken_when_free(evdev, keys, clock, caplog):
    pad = evdev.plug()
    for pad.busy in (True, True, False):
        clock.now += SEARCH_SECONDS
        keys.scan()
    assert pad.grabbed
    assert caplog.text.count("cannot be taken") == 1


@pytest.mark.parametrize("ctrl", ["KEY_LEFTCTRL", "KEY_RIGHTCTRL"])
def test_ctrl_c_lets_that_keyboard_go_until_it_is_plugged_in_again(evdev, keys, clock, ctrl):
    keyboard, pad = evdev.plug("Office Keyboard"), evdev.plug()
    keys.scan()
    for name in ("KEY_7", ctrl, "KEY_C"):
        keyboard.send(name, 1)
    assert keys.scan() == [KeyEvent("7", True), KeyEvent("7", False)]
    for keyboard.gone, held in ((False, False), (False, False), (True, False), (False, True)):
        clock.now += SEARCH_SECONDS
        pad.send("KEY_KP1", 1, 0)
        assert keys.scan() == [KeyEvent("1", True), KeyEvent("1", False)]
        assert keyboard.grabbed == held


def test_the_thread_runs_on_after_ctrl_c(evdev, keys):
    keyboard, pad, events = evdev.plug("Office Keyboard"), evdev.plug(), queue.Queue()
    keys.scan()
    keyboard.send("KEY_LEFTCTRL", 1)
    keyboard.send("KEY_C", 1)
    pad.send("KEY_KP1", 1)
    keys.start(events.put)
    assert events.get(timeout=20) == KeyEvent("1", True)


def test_a_pad_with_no_numlock_works_with_a_file_that_names_only_digits(evdev, keys):
    sent = (
        "INSERT",
        "END",
        "DOWN",
        "PAGEDOWN",
        "LEFT",
        "KP5",
        "RIGHT",
        "HOME",
        "UP",
        "PAGEUP",
        "DELETE",
    )
    assert "KEY_END" not in WIRING.file.read_text()
    pad = evdev.plug()
    keys.scan()
    for name in sent:
        pad.send(f"KEY_{name}", 1, 0)
    assert [event.key for event in keys.scan() if event.down] == [*"0123456789", "right"]


def test_a_code_that_the_file_binds_keeps_that_meaning(evdev):
    pad = evdev.plug()
    with closing(UsbPad(replace(WIRING, codes={**WIRING.codes, "up": ("KEY_UP",)}))) as keys:
        keys.scan()
        pad.send("KEY_UP", 1)
        assert keys.scan() == [KeyEvent("up", True)]


def test_an_unknown_code_names_the_file_and_key(evdev):
    with pytest.raises(Refusal, match=r"numpad\.toml: keys\.codes\.up .* key_kpminus"):
        UsbPad(replace(WIRING, codes={"up": ("KEY_KPMINUX",)}))


def test_without_evdev_the_refusal_says_how_to_get_it():
    with stand_in_module("evdev", None), pytest.raises(Refusal, match="python3-evdev"):
        UsbPad(WIRING)


def test_the_stand_in_agrees_with_the_real_library():
    real = pytest.importorskip("evdev", reason="evdev comes with the numpad extra")
    assert {name: real.ecodes.ecodes[name] for name in CODES} == CODES
    assert callable(real.list_devices)
    for name in ("name", "fd", "capabilities", "grab", "read", "close"):
        assert hasattr(real.InputDevice, name)
