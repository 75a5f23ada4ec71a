"""A stand-in for python-evdev, whose pads can be plugged, pressed and pulled out."""

import errno
import os
from collections import deque
from types import SimpleNamespace

# The kernel's own numbers.
CODES = {
    "EV_KEY": 1,
    "EV_MSC": 4,
    **{f"KEY_{digit}": 2 + place for place, digit in enumerate("1234567890")},
    **{
        f"KEY_KP{name}": 71 + place
        for place, name in enumerate([*"789", "MINUS", *"456", "PLUS", *"1230", "DOT"])
    },
    "KEY_BACKSPACE": 14,
    "KEY_ENTER": 28,
    "KEY_LEFTCTRL": 29,
    "KEY_C": 46,
    "KEY_KPASTERISK": 55,
    "KEY_NUMLOCK": 69,
    "KEY_KPENTER": 96,
    "KEY_KPSLASH": 98,
    "KEY_RIGHTCTRL": 97,
    **{
        f"KEY_{name}": 102 + place
        for place, name in enumerate(
            ["HOME", "UP", "PAGEUP", "LEFT", "RIGHT", "END", "DOWN", "PAGEDOWN", "INSERT", "DELETE"]
        )
    },
    "KEY_POWER": 116,
}
ALL_KEYS = tuple(name for name in CODES if name.startswith("KEY_"))


class FakePad:
    def __init__(self, name, keys):
        self.name = name
        self.fd = -1
        self.grabbed = self.busy = self.gone = False
        self._keys = [CODES[key] for key in keys]
        self._events = deque()

    def open(self):
        self.fd, self._bell = os.pipe()
        return self

    def close(self):
        os.close(self.fd)
        os.close(self._bell)
        self.fd, self.grabbed = -1, False

    def capabilities(self):
        return {CODES["EV_KEY"]: self._keys}

    def grab(self):
        if self.busy:
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.grabbed = True

    def read(self):
        os.read(self.fd, 4096)
        if self.gone:
            raise OSError(errno.ENODEV, "No such device")
        while self._events:
            yield self._events.popleft()

    def send(self, key, *values):
        """1 is down, 0 is up and 2 is a repeat."""
        for value in values:
            for kind in ("EV_MSC", "EV_KEY"):
                self._events.append(SimpleNamespace(type=CODES[kind], code=CODES[key], value=value))
        self.ring()

    def ring(self):
        os.write(self._bell, b"\0")


class FakeEvdev:
    ecodes = SimpleNamespace(ecodes=CODES)

    def __init__(self):
        self._pads = {}

    def list_devices(self):
        return [path for path, pad in self._pads.items() if not pad.gone]

    def InputDevice(self, path):
        return self._pads[path].open()

    def plug(self, name="USB Keypad", keys=ALL_KEYS):
        pad = self._pads[f"event{len(self._pads)}"] = FakePad(name, keys)
        return pad

    def unplug(self, pad):
        pad.gone = True
        pad.ring()
