"""The commands of the SSD1306, the SSD1309 and the SH1106."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from hardware.display.patches import Patch

OFF = 0xAE
ON = 0xAF
CONTRAST = 0x81


class Controller(NamedTuple):
    """`aim` gives the command that points the next data at a patch; `tall` ones span pages."""

    aim: Callable[[Patch], tuple[int, ...]]
    aim_length: int
    tall: bool


def _aim_ssd1306(patch: Patch) -> tuple[int, ...]:
    return (0x21, patch.left, patch.right - 1, 0x22, patch.top, patch.bottom - 1)


def _aim_sh1106(patch: Patch) -> tuple[int, ...]:
    column = patch.left + 2  # the glass shows the middle 128 of its 132 columns
    return (0xB0 | patch.top, column & 0x0F, 0x10 | column >> 4)


CONTROLLERS = {
    "ssd1306": Controller(_aim_ssd1306, aim_length=6, tall=True),
    "ssd1309": Controller(_aim_ssd1306, aim_length=6, tall=True),
    "sh1106": Controller(_aim_sh1106, aim_length=3, tall=False),
}


class _Notebook:
    """A serial interface for luma that writes down the commands in place of sending them."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *codes: int) -> None:
        self.commands.append(codes)

    def cleanup(self) -> None:
        self.commands.clear()


@cache
def setup_commands(controller: str, size: tuple[int, int]) -> tuple[tuple[int, ...], ...]:
    """What luma's driver sends to set a panel up, leaving it switched off.

    Each luma device that is made stays in memory through an exit hook, even if making it fails,
    and begins by sending a blank frame. So one is made, off the bus, and its commands replayed.
    """
    from luma.oled import device

    def skip(_driver: object) -> None:
        """The caller draws the first frame and then switches on."""

    driver = type("Dry", (getattr(device, controller),), {"clear": skip, "show": skip})
    notebook = _Notebook()
    driver(notebook, width=size[0], height=size[1])
    return tuple(notebook.commands)
