import pytest
from gpiozero import Device

from hardware.boards import load_board
from hardware.keys.scanner import FAULTS_BEFORE_RELEASE
from hardware.ports import KeyEvent
from tests.support.bench import on_bench
from tests.support.pins import WiredPin


def tap(key):
    return [KeyEvent(key, True), KeyEvent(key, False)]


def by_hand(bench):
    return bench.fingers.step_by_hand(bench.keys)


@pytest.fixture
def bonnet():
    with on_bench(load_board("adafruit-bonnet", None)) as bench:
        yield bench


@pytest.fixture
def keypad():
    with on_bench(load_board("keypad", None)) as bench:
        yield bench


@pytest.mark.parametrize("chatter", [False, True])
@pytest.mark.parametrize("name", ["adafruit-bonnet", "waveshare-hat", "keypad", "panel"])
def test_each_press_is_one_down_and_one_up(name, chatter):
    board = load_board(name, None)
    with on_bench(board) as bench:
        for key in board.keys.bound:
            assert by_hand(bench).press(key, chatter) == tap(key)


@pytest.mark.parametrize("name", ["adafruit-bonnet", "keypad"])
def test_the_thread_emits_the_same_edges(name):
    events = []
    with on_bench(load_board(name, None)) as bench:
        bench.keys.start(events.append)
        bench.fingers.press("up", chatter=True)
        bench.fingers.press("b")
        assert events == tap("up") + tap("b")


def test_a_spike_is_no_press_and_a_dropout_no_release(bonnet):
    fingers = by_hand(bonnet)
    assert fingers.play([{"a"}, (), ()]) == []
    assert fingers.play([{"a"}, {"a"}, (), *[{"a"}] * 200]) == [KeyEvent("a", True)]


def test_a_bouncing_button_does_not_hold_up_another(bonnet):
    assert by_hand(bonnet).play([{"a", "b"}, {"a"}, {"a", "b"}]) == [KeyEvent("a", True)]


def test_three_keys_in_an_l_press_no_ghost(keypad):
    fingers = by_hand(keypad)
    events = fingers.down("1") + fingers.down("2") + fingers.down("4") + fingers.play([(), ()])
    assert events == tap("1")


def test_rolling_from_one_key_to_the_next_gives_both(keypad):
    fingers = by_hand(keypad)
    events = fingers.down("6") + fingers.down("4") + fingers.up("6") + fingers.up("4")
    assert events == tap("6") + tap("4")


def test_rows_are_never_driven_high_and_are_left_alone_when_idle(keypad, monkeypatch):
    levels = []
    drive = WiredPin._set_state
    monkeypatch.setattr(WiredPin, "_set_state", lambda pin, x: (levels.append(x), drive(pin, x)))
    by_hand(keypad).press("5")
    assert set(levels) == {0}
    levels.clear()
    by_hand(keypad).play([()] * 50)
    assert levels == []


def test_a_fault_in_mid_scan_releases_the_row(keypad, monkeypatch):
    rows = [Device.pin_factory.pin(gpio) for gpio in (5, 6, 13, 19)]

    def level(_pin):
        if sum(row.driven_low for row in rows) == 1:
            raise OSError("bad read")
        return False

    monkeypatch.setattr(keypad.fingers, "level", level)
    assert keypad.keys.scan() == []
    assert [(row.function, row.pull) for row in rows] == [("input", "up")] * 4


def test_a_fault_is_told_once_lets_go_of_the_key_and_passes(bonnet, monkeypatch, caplog):
    by_hand(bonnet).down("up")
    with monkeypatch.context() as broken:
        broken.setattr(bonnet.fingers, "level", lambda _pin: 1 / 0)
        events = [event for _ in range(FAULTS_BEFORE_RELEASE + 5) for event in bonnet.keys.scan()]
    assert events == [KeyEvent("up", False)]
    assert caplog.text.count("The keys cannot be read") == 1
    bonnet.fingers.up("up")
    assert bonnet.fingers.press("a") == tap("a")
