"""A USB number pad, read through evdev. It may be unplugged and come back."""

import importlib
import logging
import select
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.errors import Refusal
from companion.language import did_you_mean, sentences, tr
from companion.language.causes import cause_of
from companion.text import quoted
from hardware.boards.section import bad_board
from hardware.boards.wiring import NEEDED_KEYS, KeyWiring
from hardware.keys.poller import Emit, PolledKeys
from hardware.ports import KeyEvent

SEARCH_SECONDS = 1.0
WAIT_SECONDS = 0.2
# Some pads keep NumLock to themselves, and with it off send the key's other legend.
WITHOUT_NUMLOCK = {
    "KEY_KP0": "KEY_INSERT",
    "KEY_KP1": "KEY_END",
    "KEY_KP2": "KEY_DOWN",
    "KEY_KP3": "KEY_PAGEDOWN",
    "KEY_KP4": "KEY_LEFT",
    "KEY_KP6": "KEY_RIGHT",
    "KEY_KP7": "KEY_HOME",
    "KEY_KP8": "KEY_UP",
    "KEY_KP9": "KEY_PAGEUP",
    "KEY_KPDOT": "KEY_DELETE",
}

_log = logging.getLogger(__name__)


class UsbPad(PolledKeys):
    def __init__(self, wiring: KeyWiring, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._evdev = _import_evdev()
        self._codes = self._evdev.ecodes.ecodes
        self._wiring = wiring
        self._keys = _keys_by_code(wiring, self._codes)
        self._clock = clock
        self._next_search = clock()
        self._pads: dict[str, Any] = {}
        self._strangers: set[str] = set()
        self._troubled: set[str] = set()
        self._down: set[tuple[str, int]] = set()

    @property
    def names(self) -> list[str]:
        """The pads that are held now."""
        return [pad.name for pad in self._pads.values()]

    def close(self) -> None:
        super().close()
        for path in list(self._pads):
            self._drop(path)

    def scan(self, wait: float = 0.0) -> list[KeyEvent | None]:
        """Look for new pads if that is due, and read what the known ones have sent."""
        if self._clock() >= self._next_search:
            self._next_search = self._clock() + SEARCH_SECONDS
            self._search()
        ready, _, _ = select.select([pad.fd for pad in self._pads.values()], [], [], wait)
        paths = [path for path, pad in self._pads.items() if pad.fd in ready]
        return [event for path in paths for event in self._read(path)]

    def _poll(self, emit: Emit) -> None:
        for event in self.scan(WAIT_SECONDS):
            emit(event)

    def _search(self) -> None:
        try:
            present = set(self._evdev.list_devices())
        except OSError:  # something was unplugged in the middle of the listing
            return
        self._strangers &= present
        self._troubled &= present
        for path in sorted(present - self._strangers - set(self._pads)):
            try:
                self._take(path)
            except OSError as error:
                self._drop(path)
                if path not in self._troubled:
                    _log.warning(
                        tr(
                            "{path} cannot be taken ({cause}). Still trying.",
                            path=path,
                            cause=cause_of(error),
                        )
                    )
                self._troubled.add(path)

    def _take(self, path: str) -> None:
        pad = self._pads[path] = self._evdev.InputDevice(path)
        has = {self._keys.get(code) for code in pad.capabilities().get(self._codes["EV_KEY"], ())}
        named = self._wiring.device.lower() in pad.name.lower()
        if named and has.issuperset(NEEDED_KEYS[self._wiring.layout]):
            pad.grab()  # or else every key is also typed at the login prompt
        else:
            self._strangers.add(path)
            self._drop(path)

    def _drop(self, path: str) -> None:
        if path in self._pads:
            with suppress(OSError):
                self._pads.pop(path).close()  # which also ends the grab

    def _read(self, path: str) -> list[KeyEvent | None]:
        events: list[KeyEvent | None] = []
        try:
            for event in self._pads[path].read():
                # A value of 2 is the kernel's own repeat.
                if event.type == self._codes["EV_KEY"] and event.value in (0, 1):
                    events += self._edge(path, event.code, down=event.value == 1)
                if self._has_ctrl_c(path):
                    _log.warning(
                        tr("Ctrl-C: that keyboard is let go until it is plugged in again.")
                    )
                    self._strangers.add(path)
                    return events + self._let_go(path)
        except BlockingIOError:
            pass
        except OSError:
            _log.warning(tr("The USB pad was unplugged. Waiting for it to come back."))
            events += self._let_go(path)
        return events

    def _has_ctrl_c(self, path: str) -> bool:
        """A whole keyboard looks just like a pad, and once grabbed needs some way out."""
        c, *ctrls = (
            (path, self._codes[name]) in self._down
            for name in ("KEY_C", "KEY_LEFTCTRL", "KEY_RIGHTCTRL")
        )
        return c and any(ctrls)

    def _let_go(self, path: str) -> list[KeyEvent | None]:
        self._drop(path)
        held = sorted(code for pad, code in self._down if pad == path)
        return [event for code in held for event in self._edge(path, code, down=False)]

    def _edge(self, path: str, code: int, down: bool) -> list[KeyEvent | None]:
        key = self._keys.get(code)
        was_down = self._is_down(key)
        (self._down.add if down else self._down.discard)((path, code))
        return [KeyEvent(key, down)] if key and self._is_down(key) != was_down else []

    def _is_down(self, key: str | None) -> bool:
        return any(self._keys.get(code) == key for _, code in self._down)


def _import_evdev() -> Any:
    try:
        return importlib.import_module("evdev")
    except ImportError:
        raise Refusal(
            "no-evdev",
            tr("A USB pad needs the Python library evdev, which is not installed."),
            tr(
                "On a Pi, run `sudo apt install python3-evdev`; elsewhere, install this project"
                " with its `numpad` extra."
            ),
        ) from None


def _keys_by_code(wiring: KeyWiring, known: dict[str, int]) -> dict[int, str]:
    for key, names in wiring.codes.items():
        for name in names:
            if name not in known:
                raise bad_board(
                    wiring.file,
                    tr("{key} cannot be {value}.", key=f"keys.codes.{key}", value=quoted(name)),
                    sentences(
                        did_you_mean(name, map(str.lower, known)),
                        tr("`evtest` shows what a key sends."),
                    ),
                )
    keys = {name: key for key, names in wiring.codes.items() for name in names}
    implied = {other: keys[name] for name, other in WITHOUT_NUMLOCK.items() if name in keys}
    return {known[name]: key for name, key in (implied | keys).items()}
