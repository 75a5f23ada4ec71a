"""Loading a board by its name, alone or with the keys of another."""

from dataclasses import replace
from pathlib import Path

from companion.files.catalogue import find
from companion.language import tr
from hardware.boards.file_format import read_board
from hardware.boards.section import bad_board
from hardware.boards.wiring import Board

DEFAULT_BOARD = "adafruit-bonnet"


def load_board(name: str, home: Path | None, keys: str | None = None) -> Board:
    """`name` and `keys` are each a board's name or the path of a .toml file."""
    board = _read(name, home)
    if keys:
        lender = _read(keys, home)
        chip = lender.gpio_chip if board.gpio_chip is None else board.gpio_chip
        board = replace(board, keys=lender.keys, gpio_chip=chip)
    _check_pins(board)
    return board


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml")


def from_anywhere(name: str) -> str:
    """A name for the same board that does not depend on the working directory."""
    return str(Path(name).absolute()) if is_path(name) else name


def _read(name: str, home: Path | None) -> Board:
    return read_board(Path(name).absolute() if is_path(name) else find("board", name, home))


def _check_pins(board: Board) -> None:
    display = board.display
    taken: dict[int, str] = {}
    for file, uses in ((board.file, display.pin_uses), (board.keys.file, board.keys.pin_uses)):
        for gpio, setting in uses:
            if gpio in display.bus_pins:
                reason = tr(
                    "{key} uses GPIO {gpio}, which the {bus} bus needs as {line}.",
                    key=setting,
                    gpio=gpio,
                    bus=display.bus.upper(),
                    line=display.bus_pins[gpio],
                )
            elif gpio in taken:
                reason = tr(
                    "{key} uses GPIO {gpio}, which {other} already uses.",
                    key=setting,
                    gpio=gpio,
                    other=taken[gpio],
                )
            else:
                taken[gpio] = setting
                continue
            if file == board.file:
                raise bad_board(file, reason, tr("Choose a pin that is free."))
            way_on = tr(
                "Choose a pin that is free beside the display of {board}.", board=board.name
            )
            raise bad_board(file, reason, way_on)
