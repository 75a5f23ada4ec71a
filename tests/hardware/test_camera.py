"""The device while a camera watches, and the doctor's check of it."""

import numpy as np
import pytest

from companion.camera.watch.news import camera_news
from companion.errors import Fact
from companion.files.preferences import load_preferences
from hardware.doctor.camera import check_camera
from tests.support.cameras import WATCHER_WITH_NO_CAMERA, as_if_watching, usb_camera
from tests.support.device import device_on_bench
from tests.support.programs import wait_until

OPENED = ["new partners Ada Ben Cy Di", "Ada: 6-6"]


def seats(bench):
    return [each.seat for each in bench.state.hand.chain.laid]


def test_the_table_screen_shows_whether_it_is_watching(home):
    with device_on_bench(home, entries=OPENED) as bench:
        pictures = [bench.bus.picture().tobytes()]
        with as_if_watching(home):
            bench.wait(1)
            pictures.append(bench.bus.picture().tobytes())
        bench.wait(1)
        assert bench.bus.picture().tobytes() == pictures[0] != pictures[1]


def test_a_fault_is_said_once_and_the_buttons_go_on(home, either_language):
    home.mkdir()
    (home / "settings.toml").write_text("voice = true")
    with (
        device_on_bench(home, "keypad", OPENED) as bench,
        as_if_watching(home, Fact("camera-unplugged")),
    ):
        bench.wait(3)
        assert ("Camera unplugged" in bench.text, len(bench.spoken)) == (True, 2)
        bench.press("6 4")
        bench.wait(3)
        assert ("Camera unplugged" in bench.text, seats(bench)) == (False, [0, 1])
        bench.menu("Camera")
        assert "Plug it in again" in bench.text


def test_it_asks_who_opened(home):
    with device_on_bench(home, entries=OPENED[:1]) as bench, as_if_watching(home) as tell:
        bench.wait(1)
        assert "The camera is watching." in bench.text
        tell(Fact("who-opens", tile="6-6", halves=[6, 6]))
        bench.wait(1)
        assert "Who laid 6-6?" in bench.text
        bench.choose("Ben")
        bench.wait(1)
        assert (bench.screen, seats(bench)) == ("table", [1])


def test_a_forgotten_pass_is_mended_in_a_few_presses(home):
    entries = [*OPENED, "6-4", "6-1", "1-2"]
    with device_on_bench(home, entries=entries) as bench, as_if_watching(home):
        bench.wait(1)
        bench.menu("Forgot a pass", "Cy")
        assert (bench.screen, seats(bench), bench.presses <= 6) == ("table", [0, 1, 3, 0], True)


def test_the_watcher_is_started_and_stopped_beside_the_device(home, monkeypatch):
    monkeypatch.setattr("hardware.camera_process.COMMAND", WATCHER_WITH_NO_CAMERA)
    with device_on_bench(home, entries=OPENED) as bench:
        try:
            bench.menu("Settings", "Camera")
            assert load_preferences(home).camera
            bench.app.camera.follow(True)
            wait_until(lambda: bench.app.camera.status.port)
            assert camera_news(home).port == bench.app.camera.status.port
            bench.app.camera.follow(False)
            wait_until(lambda: not camera_news(home))
        finally:
            bench.app.camera.close()


def test_without_the_extra_the_setting_says_so(home, monkeypatch):
    monkeypatch.setattr("companion.camera.photos.find_spec", lambda name: None)
    home.mkdir()
    (home / "settings.toml").write_text("camera = true")
    with device_on_bench(home, entries=OPENED) as bench:
        bench.wait(1)
        assert "Camera not installed" in bench.text
    assert "start.py camera" in check_camera(home).fix


@pytest.mark.parametrize(
    ("light", "is_plugged_in", "status", "words"),
    [(200, True, "ok", "64x48"), (9, True, "fail", "dark"), (200, False, "fail", "No camera")],
)
def test_the_doctor_tries_the_camera(home, tmp_path, light, is_plugged_in, status, words):
    assert check_camera(home).status == "skip"
    home.mkdir()
    (home / "settings.toml").write_text("camera = true")
    with usb_camera(tmp_path, np.full((48, 64, 3), light, np.uint8)) as camera:
        if is_plugged_in:
            camera.plug_in()
        found = check_camera(home)
    assert (found.status, words in found[2]) == (status, True)


def test_the_doctor_leaves_a_watching_camera_alone(home):
    with as_if_watching(home) as tell:
        assert check_camera(home).status == "ok"
        tell(Fact("camera-busy"))
        assert "Close it" in check_camera(home).fix
