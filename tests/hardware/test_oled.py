import atexit
import random
from dataclasses import replace
from unittest import mock

import pytest
from gpiozero import Device
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from hardware.boards import load_board
from hardware.display.oled import CONTRASTS, PAUSE_SECONDS, RETRY_SECONDS
from hardware.ports import Frame
from tests.support.bench import on_bench
from tests.support.bus import recorded_bus

BONNET = load_board("adafruit-bonnet", None)
HAT = load_board("waveshare-hat", None)


def board_with(bus, **display):
    board = BONNET if bus == "i2c" else HAT
    return replace(board, display=replace(board.display, **display))


def boxes(*corners):
    image = Image.new("1", (128, 64))
    for box in corners:
        ImageDraw.Draw(image).rectangle(box, fill=1)
    return Frame(image, ())


def shows(bus, frame, turned=False):
    image = frame.image.rotate(180) if turned else frame.image
    return bus.lit and bus.picture().tobytes() == image.tobytes()


def cost(bench, frame):
    bench.bus.reset_counts()
    bench.display.show(frame)
    assert shows(bench.bus, frame)
    return bench.bus.bytes


@pytest.fixture
def bench():
    with on_bench(BONNET) as opened:
        opened.display.show(boxes())
        yield opened


@pytest.fixture(autouse=True)
def no_reset_pause(monkeypatch):
    monkeypatch.setattr("hardware.display.links.RESET_SECONDS", 0)


scribbles = st.tuples(
    st.integers(0, 127), st.integers(0, 63), st.integers(1, 128), st.integers(1, 64), st.integers()
)


@pytest.mark.parametrize("height", [64, 32])
@pytest.mark.parametrize("mounted_upside_down", [False, True])
@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("controller", ["ssd1306", "ssd1309", "sh1106"])
@settings(derandomize=True, max_examples=12, deadline=None, database=None)
@given(st.lists(st.tuples(st.lists(scribbles, max_size=4), st.booleans()), min_size=2, max_size=6))
@pytest.mark.sweep
def test_the_bytes_rebuild_the_frame_after_any_updates(
    controller, bus, mounted_upside_down, height, updates
):
    size = (128, height)
    board = board_with(bus, controller=controller, upside_down=mounted_upside_down, size=size)
    image = Image.new("1", size)
    with on_bench(board) as bench:
        for marks, upside_down in updates:
            for x, y, width, depth, seed in marks:
                noise = random.Random(seed).randbytes(16 * depth)
                image.paste(Image.frombytes("1", (width, depth), noise), (x, y % height))
            bench.display.adjust(3, upside_down)
            bench.display.show(Frame(image, ()))
            assert shows(bench.bus, Frame(image, ()), upside_down != mounted_upside_down)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("controller", "length"), [("ssd1306", 1034), ("ssd1309", 1034), ("sh1106", 1080)]
)
def test_the_emulated_panel_agrees_with_lumas_own_driver(controller, length):
    from luma.core.interface.serial import i2c
    from luma.oled import device

    frame = boxes((0, 0, 9, 20), (100, 50, 127, 60))
    with recorded_bus(BONNET, controller) as bus:
        driver = getattr(device, controller)(i2c())
        bus.reset_counts()
        driver.display(frame.image)
        assert shows(bus, frame)
        assert bus.bytes == length


@pytest.mark.parametrize(
    ("corners", "length"),
    [
        ([], 0),
        ([(5, 5, 5, 5)], 10 + 1),
        ([(8, 8, 31, 23)], 10 + 48),
        ([(0, 0, 0, 0), (6, 0, 6, 0)], 10 + 7),
        ([(0, 0, 0, 0), (127, 0, 127, 0)], 2 * (10 + 1)),
        ([(0, 8, 19, 39), (100, 16, 119, 47)], 2 * (10 + 80)),
        ([(0, 0, 127, 7), (0, 8, 9, 39), (100, 8, 109, 39)], 3 * 10 + 128 + 2 * 40),
        ([(0, 0, 127, 63)], 1034),
    ],
)
def test_a_change_costs_its_cheapest_patches(bench, corners, length):
    assert cost(bench, boxes(*corners)) == length


def test_an_idle_healthy_panel_gets_no_traffic(bench):
    bench.display.adjust(2, False)
    bench.bus.reset_counts()
    for bench.clock.now in range(600):
        bench.display.poll()
        bench.display.adjust(2, False)
    bench.display.show(boxes())
    assert (bench.bus.transfers, bench.bus.contrast) == (0, CONTRASTS[2])


def test_frames_wait_while_it_sleeps(bench):
    frame = boxes((3, 3, 40, 40))
    bench.display.sleep()
    bench.bus.reset_counts()
    bench.display.show(frame)
    bench.display.adjust(1, True)
    bench.display.poll()
    assert (bench.bus.lit, bench.bus.transfers) == (False, 0)
    bench.display.restart()
    assert shows(bench.bus, frame, turned=True)
    assert bench.bus.contrast == CONTRASTS[1]


@pytest.mark.parametrize("board", [BONNET, HAT], ids=["i2c", "spi"])
def test_a_bus_that_is_off_at_the_start_is_found_later(board):
    frame = boxes((3, 3, 40, 40))
    with on_bench(board) as bench:
        bench.bus.enabled = False
        bench.display.show(frame)
        assert "not found" in bench.display.fault
        bench.bus.enabled = True
        bench.clock.now += RETRY_SECONDS
        bench.display.poll()
        assert shows(bench.bus, frame, board.display.upside_down)


@pytest.mark.parametrize("after", [0, 1, 2, 3])
def test_a_wire_loose_in_mid_frame_is_redrawn_within_four_seconds(bench, after, caplog):
    frame = boxes((0, 0, 9, 9), (100, 50, 120, 60))
    bench.bus.unplug(after)
    bench.display.show(frame)
    bench.display.adjust(2, False)
    bench.bus.plug()
    for bench.clock.now in (0.5, 1, 2, 3.9):
        bench.display.poll()
    assert shows(bench.bus, frame)
    assert bench.bus.contrast == CONTRASTS[2]
    assert [message.split(" (")[0] for message in caplog.messages] == [
        "The display does not answer",
        "The display is back.",
    ]


def test_a_loss_of_power_between_plays_is_mended_at_the_next(bench):
    bench.bus.unplug()
    bench.bus.plug()
    bench.clock.now += PAUSE_SECONDS
    assert cost(bench, boxes((1, 1, 2, 2))) > 1024


def test_a_panel_that_always_claims_to_be_off_is_not_believed(bench):
    bench.bus.stuck_status = 0xFF
    bench.display.restart()
    bench.clock.now += PAUSE_SECONDS
    assert cost(bench, boxes((1, 1, 2, 2))) == 12


def test_probing_is_once_a_second_and_keeps_nothing(bench):
    bench.bus.unplug()
    bench.display.show(boxes((1, 1, 2, 2)))
    bench.bus.reset_counts()
    with mock.patch.object(atexit, "register") as exit_hook:
        for quarter in range(1, 401):
            bench.clock.now = quarter / 4
            bench.display.poll()
    assert (bench.bus.transfers, bench.bus.handles, exit_hook.call_count) == (100, 0, 0)


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_the_ssd1309s_file_resets_the_panel_and_patches_it_on_either_bus(tmp_path, bus):
    text = load_board("ssd1309", None).file.read_text()
    if bus == "spi":
        text = text.replace('bus = "i2c"', 'bus = "spi"').replace("# dc", "dc")
    (tmp_path / "large.toml").write_text(text)
    with on_bench(load_board(str(tmp_path / "large.toml"), None)) as bench:
        bench.display.show(boxes())
        reset = Device.pin_factory.pin(25)
        with mock.patch.object(reset, "_set_state", wraps=reset._set_state) as driven:
            bench.display.restart()
        assert [call.args[0] for call in driven.call_args_list] == [False, True]
        assert cost(bench, boxes((8, 8, 31, 23))) == {"i2c": 10, "spi": 6}[bus] + 48
