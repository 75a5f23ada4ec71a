"""Loading a board by its name, alone or with the keys of another."""

from dataclasses import replace
from pathlib import Path

from companion.files.catalogue import find
from hardware.boards.file_format import read_board
from hardware.boards.file_table import bad_board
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


def _read(name: str, home: Path | None) -> Board:
    return read_board(Path(name).absolute() if is_path(name) else find("board", name, home))


def _check_pins(board: Board) -> None:
    display = board.display
    taken = {
        gpio: f"the {display.bus.upper()} bus needs as {line}"
        for gpio, line in display.bus_pins.items()
    }
    for file, uses in ((board.file, display.pin_uses), (board.keys.file, board.keys.pin_uses)):
        for gpio, setting in uses:
            if gpio in taken:
                beside = "" if file == board.file else f" beside the display of {board.name}"
                raise bad_board(
                    file,
                    f"{setting} uses GPIO {gpio}, which {taken[gpio]}.",
                    f"Choose a pin that is free{beside}.",
                )
            taken[gpio] = f"{setting} already uses"
