"""The second meanings of the 4x4 matrix, when it is labelled as the one-press panel."""

from typing import NamedTuple

# 123A / 456B / 789C / *0#D, in reading order, by the keys that they are on the `keypad` board.
MATRIX_KEYS = (
    *("1", "2", "3", "up"),
    *("4", "5", "6", "down"),
    *("7", "8", "9", "right"),
    *("b", "0", "enter", "menu"),
)
PANEL_HIGHEST = 6


class PanelKey(NamedTuple):
    """`left` or `right` with the number that the end becomes; or `undo`, or `no-match`."""

    action: str
    number: int = 0


PANEL_KEYS = dict(
    zip(
        MATRIX_KEYS,
        (
            *(PanelKey("left", number) for number in range(PANEL_HIGHEST + 1)),
            PanelKey("undo"),
            *(PanelKey("right", number) for number in range(PANEL_HIGHEST + 1)),
            PanelKey("no-match"),
        ),
        strict=True,
    )
)
