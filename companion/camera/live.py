"""Live frames, from a USB camera through OpenCV or from the Pi's own through `rpicam-vid`."""

import errno
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

import cv2
import numpy as np

from companion.camera.frames import FRAMES_A_SECOND, Frame, Outage, as_rgb, quieten_opencv
from companion.camera.vision.geometry import Array

USB_SIZE = (1920, 1080)
# Four to three, since the Pi's sensors crop their view to make a wide picture.
PI_SIZE = (1640, 1232)
PI_PROGRAM = "rpicam-vid"
V4L_DEVICES, DEVICES = Path("/sys/class/video4linux"), Path("/dev")
RETRY_SECONDS = 2.0
# A camera that gives nothing for this long is taken to be unplugged.
SILENT_SECONDS = 8.0
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"

# A frame that is decoded only if it is wanted.
Shot = Callable[[], Array | None]


class Unavailable(Exception):
    def __init__(self, outage: Outage) -> None:
        self.outage = outage


class Camera:
    """With no number, the Pi's own if there is one, and otherwise the first on USB."""

    def __init__(self, number: int | None = None) -> None:
        quieten_opencv()
        self._number = number
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def frames(self) -> Generator[Frame | Outage, None, None]:
        """For ever. While there is no picture it says why, and keeps trying."""
        has_worked = False
        while not self._stopped.is_set():
            try:
                for pixels in self._newest():
                    has_worked = True
                    yield Frame(pixels)
            except Unavailable as fault:
                was_unplugged = has_worked and fault.outage == Outage.NO_CAMERA
                yield Outage.UNPLUGGED if was_unplugged else fault.outage
            self._stopped.wait(RETRY_SECONDS)

    def _newest(self) -> Iterator[Array]:
        """A thread keeps up with the camera, so that a slow look leaves no queue of old frames."""
        reader = _Reader(self._shots)
        reader.start()
        try:
            while not self._stopped.is_set():
                due = time.monotonic() + 1 / FRAMES_A_SECOND
                yield reader.next_frame()
                self._stopped.wait(max(due - time.monotonic(), 0))
        finally:
            reader.finish()

    def _shots(self, reader: "_Reader") -> Iterator[Shot]:
        if self._number is None and _has_pi_camera():
            return _pi_shots(reader)
        return _usb_shots(_first_on_usb() if self._number is None else self._number)


class _Reader(threading.Thread):
    def __init__(self, shots: Callable[["_Reader"], Iterator[Shot]]) -> None:
        super().__init__(name="camera", daemon=True)
        self._shots = shots
        self._wanted, self._given, self._finished = (threading.Event() for _ in range(3))
        self._frame: Array | None = None
        self._outage: Outage | None = None
        self.interrupt: Callable[[], None] = lambda: None

    def run(self) -> None:
        outage = Outage.NO_CAMERA
        try:
            with closing(self._shots(self)) as shots:  # type: ignore[type-var]
                for shot in shots:
                    if self._finished.is_set():
                        break
                    if self._wanted.is_set() and (pixels := shot()) is not None:
                        self._frame = as_rgb(pixels)
                        self._wanted.clear()
                        self._given.set()
        except Unavailable as fault:
            outage = fault.outage
        except (OSError, cv2.error):
            pass
        self._outage = outage
        self._given.set()

    def next_frame(self) -> Array:
        self._frame = None
        self._given.clear()
        self._wanted.set()
        if self._outage is None:
            self._given.wait(SILENT_SECONDS)
        if self._frame is None:
            raise Unavailable(self._outage or Outage.NO_CAMERA)
        return self._frame

    def finish(self) -> None:
        self._finished.set()
        self.interrupt()
        self.join(1)


def _usb_shots(number: int) -> Iterator[Shot]:
    on_linux = sys.platform == "linux"
    device = DEVICES / f"video{number}"
    capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if on_linux else cv2.CAP_ANY)
    try:
        if not capture.isOpened():
            raise Unavailable(_why_closed(device) if on_linux else Outage.NO_CAMERA)
        # Uncompressed frames of this size are more than USB 2 can carry.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, USB_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, USB_SIZE[1])
        if not capture.grab():
            # A second program may open a camera, but gets no frames from it.
            raise Unavailable(Outage.BUSY)
        while capture.grab():
            yield lambda: capture.retrieve()[1]
    finally:
        capture.release()


def _why_closed(device: Path) -> Outage:
    try:
        os.close(os.open(device, os.O_RDWR | os.O_NONBLOCK))
    except PermissionError:
        return Outage.FORBIDDEN
    except OSError as error:
        return Outage.BUSY if error.errno == errno.EBUSY else Outage.NO_CAMERA
    return Outage.BUSY


def _first_on_usb() -> int:
    """A Pi's codecs have video devices too, and a camera that is plugged in again may move."""
    numbers = [
        int(device.name.removeprefix("video"))
        for device in V4L_DEVICES.glob("video*")
        if (device / "device" / "driver").resolve().name == "uvcvideo"
    ]
    if not numbers and sys.platform == "linux":
        raise Unavailable(Outage.NO_CAMERA)
    return min(numbers, default=0)


def _has_pi_camera() -> bool:
    if not shutil.which(PI_PROGRAM):
        return False
    with suppress(OSError, subprocess.TimeoutExpired):
        listed = subprocess.run([PI_PROGRAM, "--list-cameras"], capture_output=True, timeout=6)
        return re.search(rb"^0 : ", listed.stdout + listed.stderr, re.MULTILINE) is not None
    return False


def _pi_shots(reader: _Reader) -> Iterator[Shot]:
    options = {
        "--timeout": 0,
        "--codec": "mjpeg",
        "--quality": 90,
        "--width": PI_SIZE[0],
        "--height": PI_SIZE[1],
        "--framerate": 2 * FRAMES_A_SECOND,
        "--output": "-",
    }
    words = [str(word) for pair in options.items() for word in pair]
    command, has_worked = [PI_PROGRAM, "--nopreview", "--flush", *words], False
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as program:
        assert program.stdout is not None
        reader.interrupt, pending = program.kill, b""
        try:
            while more := os.read(program.stdout.fileno(), 1 << 20):
                *whole, pending = (pending + more).split(_JPEG_END)
                if whole:
                    has_worked = True
                    yield lambda: _decoded(whole[-1])  # noqa: B023 (used before the next is read)
        finally:
            program.kill()
    if not has_worked:
        raise Unavailable(Outage.BUSY)


def _decoded(jpeg: bytes) -> Array | None:
    packed = np.frombuffer(jpeg[max(jpeg.find(_JPEG_START), 0) :] + _JPEG_END, np.uint8)
    pixels: Array | None = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return pixels
