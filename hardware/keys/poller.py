"""The thread of a key source that is read over and over."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from hardware.ports import KeyEvent

Emit = Callable[[KeyEvent | None], None]


class PolledKeys(ABC):
    def __init__(self) -> None:
        self._closing = False
        self._thread: threading.Thread | None = None

    def start(self, emit: Emit) -> None:
        self._thread = threading.Thread(target=self._run, args=(emit,), name="keys", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        if self._thread:
            self._thread.join()

    @abstractmethod
    def _poll(self, emit: Emit) -> None:
        """Read once and emit what happened. It waits a little, so that the thread can rest."""

    def _run(self, emit: Emit) -> None:
        while not self._closing:
            self._poll(emit)
