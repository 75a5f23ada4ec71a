"""The keyboard of a terminal, or a pipe that stands in for it."""

import os
import select
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, TextIO

from hardware.keys.keystrokes import Keystrokes
from hardware.ports import KeyEvent

# How long the rest of an arrow's sequence may take to follow its Esc.
ESCAPE_SECONDS = 0.05


class Keyboard:
    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._undo = ExitStack()

    def start(self, emit: Callable[[KeyEvent | None], None]) -> None:
        thread = threading.Thread(target=_send, args=(self._open(), emit), name="keys", daemon=True)
        thread.start()
        self._undo.callback(thread.join)
        self._undo.callback(self._wake)

    def close(self) -> None:
        self._undo.close()

    def _open(self) -> Iterator[KeyEvent | None]:
        self._closing, self._waker = os.pipe()
        self._undo.callback(os.close, self._closing)
        self._undo.callback(os.close, self._waker)
        if self._stream is None:
            return iter([None])
        try:
            descriptor = self._stream.fileno()
        except OSError:  # text in memory, as when a program calls the command line
            strokes = Keystrokes()
            return iter([*strokes.feed(self._stream.read().encode()), *strokes.flush(), None])
        if os.isatty(descriptor):
            self._undo.callback(_restore, descriptor, termios.tcgetattr(descriptor))
            _take_keys_singly(descriptor)
        return self._events(descriptor)

    def _wake(self) -> None:
        os.write(self._waker, b"\0")

    def _events(self, descriptor: int) -> Iterator[KeyEvent | None]:
        strokes = Keystrokes()
        # A terminal that has hung up fails to read, which is the end of input too.
        with suppress(OSError):
            while True:
                patience = ESCAPE_SECONDS if strokes.waiting else None
                ready, _, _ = select.select([descriptor, self._closing], [], [], patience)
                if self._closing in ready:
                    return
                if not ready:
                    yield from strokes.flush()
                elif data := os.read(descriptor, 1024):
                    yield from strokes.feed(data)
                else:
                    break
        yield from strokes.flush()
        yield None


def _send(events: Iterator[KeyEvent | None], emit: Callable[[KeyEvent | None], None]) -> None:
    for event in events:
        emit(event)
        if event is None:
            return


def _take_keys_singly(descriptor: int) -> None:
    inputs, outputs, control, local, *speeds, characters = termios.tcgetattr(descriptor)
    # Without ISIG, Ctrl-C arrives as a key, and Ctrl-Z cannot leave the shell without echo.
    local &= ~(termios.ICANON | termios.ECHO | termios.ISIG | termios.IEXTEN)
    inputs &= ~termios.IXON
    characters[termios.VMIN], characters[termios.VTIME] = 1, 0
    modes = [inputs, outputs, control, local, *speeds, characters]
    termios.tcsetattr(descriptor, termios.TCSANOW, modes)


def _restore(descriptor: int, modes: list[Any]) -> None:
    with suppress(termios.error):
        termios.tcsetattr(descriptor, termios.TCSANOW, modes)
