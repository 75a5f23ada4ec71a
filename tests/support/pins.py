"""Mock pins with a board's switches wired to them, and fingers to press those."""

import os
import tempfile
import threading
from collections import deque
from contextlib import contextmanager
from unittest import mock

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from hardware.locks import FOLDER_VARIABLE

DEADLINE_SECONDS = 20
STEADY_SCANS = 2
# Whether the switch has reached its new state, scan by scan, while it bounces.
CHATTER = (True, False, True, False)


class WiredPin(MockPin):
    """An input reads whatever the switches make it. No history is kept, so memory stays flat."""

    fingers = None

    def _get_state(self):
        if self.fingers and self._function == "input":
            return self.fingers.level(self)
        return self._state

    def _change_state(self, value):
        changed, self._state = self._state != value, value
        return changed

    @property
    def driven_low(self):
        return self._function == "output" and not self._state


class Fingers:
    """Presses a board's keys by name.

    The switches move in step with the scans, not with the clock, so a slow machine changes
    nothing. Each call returns once its edge has been emitted by the polling thread; or, after
    `step_by_hand(rig.keys)`, does the scans itself and returns their events.
    """

    def __init__(self, board, factory):
        wiring = board.keys
        self._keys = wiring.bound
        self._singles = {factory.pin(gpio): key for key, gpio in wiring.pins.items()}
        self._rows = [factory.pin(gpio) for gpio in wiring.rows]
        columns = [factory.pin(gpio) for gpio in wiring.columns]
        self._crossings = {
            key: (row, column)
            for row, line in zip(self._rows, wiring.grid, strict=True)
            for column, key in zip(columns, line, strict=True)
        }
        inputs = [*self._singles, *columns]
        for pin in inputs:
            pin.fingers = self
        self._read_first = inputs[0] if inputs else None
        self._closed = frozenset()
        self._script = deque()
        self._played = threading.Event()
        self._scanner = None

    def step_by_hand(self, scanner):
        self._scanner = scanner
        return self

    def press(self, key, chatter=False):
        return self.down(key, chatter) + self.up(key, chatter)

    def down(self, key, chatter=False):
        assert key in self._keys, f"this board has no key {key}"
        return self._move(self._closed | {key}, chatter)

    def up(self, key, chatter=False):
        return self._move(self._closed - {key}, chatter)

    def play(self, script):
        """Close each set of keys in turn, for one scan each. The last stays closed."""
        script = [frozenset(keys) for keys in script]
        if self._scanner:
            self._script.extend(script)
            return [event for _ in script for event in self._scanner.scan()]
        self._played.clear()
        # Once one more scan has begun, the events of the last have been emitted.
        self._script.extend([*script, script[-1]])
        assert self._played.wait(DEADLINE_SECONDS), "nothing is scanning the keys"
        return []

    def level(self, pin):
        scan_begins = pin is self._read_first and all(row.driven_low for row in self._rows)
        if self._script and scan_begins:
            self._closed = self._script.popleft()
            if not self._script:
                self._played.set()
        if not self._closed:
            return True
        if self._singles:
            return self._singles[pin] not in self._closed
        return not any(other.driven_low for other in self._joined_to(pin))

    def _move(self, target, chatter):
        bounces = [target if there else self._closed for there in CHATTER] if chatter else []
        return self.play([*bounces, *[target] * STEADY_SCANS])

    def _joined_to(self, pin):
        """Current runs both ways through a closed switch, which is how ghost keys arise."""
        joined = {pin}
        for _ in self._closed:
            for key in self._closed:
                if joined.intersection(self._crossings[key]):
                    joined.update(self._crossings[key])
        return joined


@contextmanager
def mock_pins(board):
    """Give gpiozero mock pins wired as the board is, and the locks a folder of their own."""
    factory = MockFactory(pin_class=WiredPin)
    before, Device.pin_factory = Device.pin_factory, factory
    try:
        with (
            tempfile.TemporaryDirectory() as locks,
            mock.patch.dict(os.environ, {FOLDER_VARIABLE: locks}),
        ):
            yield Fingers(board, factory)
    finally:
        Device.pin_factory = before
        factory.close()
