"""Clean key edges from bouncing switches, by polling.

gpiozero's own buttons are not used: under lgpio they delay each edge by the bounce time, cost
more when idle, and all stop for good at the first exception in a callback.
"""

import logging
import time

from companion.language import tr
from companion.language.causes import cause_of
from hardware.keys.contacts import Contacts
from hardware.keys.poller import Emit, PolledKeys
from hardware.ports import KeyEvent

SCAN_SECONDS = 0.01
# A switch that has just closed is looked at again sooner. Releases wait a whole scan, which is
# what outlasts the bounce.
CONFIRM_SECONDS = 0.002
# Pins that stay unreadable for this many scans let go of their keys, so that none repeats.
FAULTS_BEFORE_RELEASE = 20

_log = logging.getLogger(__name__)


class Scanner(PolledKeys):
    """A key changes once two scans in a row agree that it has."""

    def __init__(self, contacts: Contacts) -> None:
        super().__init__()
        self._contacts = contacts
        self._previous: set[str] = set()
        self._down: set[str] = set()
        self._faults = 0

    @property
    def pause(self) -> float:
        """How long to wait before the next scan."""
        return CONFIRM_SECONDS if self._previous - self._down else SCAN_SECONDS

    def scan(self) -> list[KeyEvent]:
        """Read the switches once. The thread does nothing else."""
        closed = self._read()
        if closed is None or closed == self._previous == self._down:
            return []
        released = self._down - closed - self._previous
        pressed = (closed & self._previous) - self._down
        self._previous = closed
        self._down = (self._down - released) | pressed
        return [
            *(KeyEvent(key, down=False) for key in sorted(released)),
            *(KeyEvent(key, down=True) for key in sorted(pressed)),
        ]

    def _read(self) -> set[str] | None:
        try:
            closed = self._contacts.closed()
        except Exception as error:  # lgpio's errors have no narrower base
            if not self._faults:
                _log.warning(
                    tr("The keys cannot be read ({cause}). Still trying.", cause=cause_of(error))
                )
            self._faults += 1
            return set() if self._faults >= FAULTS_BEFORE_RELEASE else None
        self._faults = 0
        return closed

    def _poll(self, emit: Emit) -> None:
        for event in self.scan():
            emit(event)
        time.sleep(self.pause)
