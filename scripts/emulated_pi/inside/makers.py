"""The boards as their makers wired them. Never read from the board files, which are on trial."""

from typing import NamedTuple


class Board(NamedTuple):
    keys: dict[str, int]
    # An SPI panel's two further lines.
    data_or_command: int | None = None
    reset: int | None = None


BOARDS = {
    # Its buttons are printed #5 and #6.
    "adafruit-bonnet": Board(
        {"up": 17, "down": 22, "left": 27, "right": 23, "centre": 4, "a": 5, "b": 6}
    ),
    # KEY1, KEY2 and KEY3 are a, b and menu.
    "waveshare-hat": Board(
        {"up": 6, "down": 19, "left": 5, "right": 26, "centre": 13, "a": 21, "b": 20, "menu": 16},
        data_or_command=24,
        reset=25,
    ),
}
