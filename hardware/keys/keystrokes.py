"""What the bytes from a terminal's keyboard mean."""

import re

from companion.language import tr_later
from hardware.ports import DIGITS, KeyEvent

KEYBOARD_HELP = (
    tr_later("Arrows, digits  Enter: centre  Space/a: A  Backspace/b: B  m: menu  q: quit"),
    tr_later("Long presses:  A: hold A  B: hold B  Shift-arrow or < >: hold left, right"),
)

_ESCAPE = "\x1b"
_QUIT = "qQ\x03\x04"
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_TAPS = {
    **{digit: digit for digit in DIGITS},
    **{f"{_ESCAPE}{mode}{end}": way for end, way in _ARROWS.items() for mode in "[O"},
    **dict.fromkeys(("\r", "\n", f"{_ESCAPE}OM"), "centre"),
    **dict.fromkeys(" a", "a"),
    **dict.fromkeys(("\x7f", "\b", "u", "b", "*", _ESCAPE), "b"),
    **dict.fromkeys("mM", "menu"),
    "#": "enter",
}
_HOLDS = {
    "A": "a",
    **dict.fromkeys("BUr", "b"),
    # xterm and its heirs, then rxvt.
    **dict.fromkeys(("<", f"{_ESCAPE}[1;2D", f"{_ESCAPE}[d"), "left"),
    **dict.fromkeys((">", f"{_ESCAPE}[1;2C", f"{_ESCAPE}[c"), "right"),
}
# A whole escape sequence is one keystroke, so that the letters of an unknown one press nothing.
_KEYSTROKE = re.compile(r"\x1b\[\[[A-E]|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]{0,16}|O)?\Z")


class Keystrokes:
    """Turns bytes, however they are split up, into events. None stands for quitting."""

    def __init__(self) -> None:
        self._unfinished = ""
        self._last = ""

    @property
    def waiting(self) -> bool:
        """Whether the input ends in what may be Esc or may be the start of an arrow."""
        return bool(self._unfinished)

    def feed(self, data: bytes) -> list[KeyEvent | None]:
        text = self._unfinished + data.decode("latin-1")
        tail = _UNFINISHED.search(text)
        self._unfinished = tail[0] if tail else ""
        strokes = _KEYSTROKE.findall(text.removesuffix(self._unfinished))
        return [event for stroke in strokes for event in self._events(stroke)]

    def flush(self) -> list[KeyEvent | None]:
        """Nothing more came: a lone Esc was that key, and half a sequence is dropped."""
        stroke, self._unfinished = self._unfinished, ""
        return self._events(stroke) if stroke else []

    def _events(self, stroke: str) -> list[KeyEvent | None]:
        last, self._last = self._last, stroke
        if stroke in _QUIT:
            return [None]
        key = _TAPS.get(stroke) or _HOLDS.get(stroke)
        if key is None or last + stroke == "\r\n":
            return []
        return [KeyEvent(key, down=True, held=stroke in _HOLDS), KeyEvent(key, down=False)]
