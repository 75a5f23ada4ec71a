"""Boards as people wire them: each connection with its place on the 40-pin header."""

import textwrap
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.errors import Refusal
from companion.files.catalogue import catalogue
from companion.text import printable
from hardware.boards.loading import load_board
from hardware.boards.wiring import Board, DisplayWiring, KeyWiring

WIDTH = 79
# By GPIO number.
HEADER_PINS = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


@dataclass(frozen=True)
class Wire:
    part: str
    gpio: int | None
    header_pin: int
    rail: str = ""


def wires(board: Board) -> list[Wire]:
    return _display_wires(board.display) + _key_wires(board.keys)


def board_facts(board: Board) -> dict[str, object]:
    return {
        "name": board.name,
        "description": board.description,
        "file": str(board.file),
        "controller": board.display.controller,
        "bus": board.display.bus or None,
        "size": list(board.size),
        "layout": board.layout,
        "labels": dict(board.labels),
        "wires": [asdict(wire) for wire in wires(board)],
    }


def display_summary(display: DisplayWiring) -> str:
    size = "x".join(map(str, display.size))
    if display.controller == "terminal":
        return f"{size}, drawn in the terminal"
    place = f"I2C bus {display.port} at 0x{display.address:02X}"
    if display.bus == "spi":
        place = f"SPI0 CE{display.chip_select} at {display.speed_mhz} MHz"
    return f"{display.controller.upper()} {size} on {place}"


def wiring_text(board: Board) -> str:
    lines = [
        *textwrap.wrap(f"{board.name}: {board.description}".removesuffix(": "), WIDTH),
        f"Display: {display_summary(board.display)}",
        f"Keys: {_keys_summary(board.keys)}",
    ]
    if connections := wires(board):
        width = max(len(wire.part) for wire in connections)
        lines += ["", f"  {'Connect':{width}}  {'to':7}  header pin"]
        lines += [
            f"  {wire.part:{width}}  {wire.rail or f'GPIO {wire.gpio}':7}  {wire.header_pin:2}"
            for wire in connections
        ]
    if board.keys.codes:
        lines += ["", *(f"  {k:6}  {' or '.join(c)}" for k, c in board.keys.codes.items())]
    return "\n".join([*lines, "", f"File: {printable(str(board.file))}"])


def descriptions(home: Path) -> dict[str, str]:
    """Every board by name. A broken file is listed as that, and hides none of the others."""
    found = {}
    for name in sorted(catalogue("board", home)):
        try:
            found[name] = load_board(name, home).description
        except Refusal:
            found[name] = f"BROKEN: `domino boards {name}` says why"
    return found


def listing_text(described: dict[str, str]) -> str:
    width = max(map(len, described)) + 2
    rows = [
        textwrap.fill(f"{name:{width}}{description}", WIDTH, subsequent_indent=" " * width)
        for name, description in described.items()
    ]
    return "\n".join([*rows, "", "`domino boards NAME` shows how one is wired."])


def _signal(part: str, gpio: int) -> Wire:
    return Wire(part, gpio, HEADER_PINS[gpio])


def _display_wires(display: DisplayWiring) -> list[Wire]:
    if not display.bus:
        return []
    gpio_of = {line: gpio for gpio, line in display.bus_pins.items()}
    lines: dict[str, int | None] = dict(gpio_of)
    if display.bus == "spi":
        lines = {
            "CLK": gpio_of["SCLK"],
            "DIN": gpio_of["MOSI"],
            "CS": gpio_of[f"CE{display.chip_select}"],
            "DC": display.dc,
            "RST": display.reset,
        }
    return [
        Wire("display VCC", None, 1, "3.3 V"),
        Wire("display GND", None, 6, "ground"),
        *(_signal(f"display {line}", gpio) for line, gpio in lines.items() if gpio is not None),
    ]


def _key_wires(keys: KeyWiring) -> list[Wire]:
    def named(part: str, on_it: tuple[str, ...]) -> str:
        legends = " ".join(keys.labels[key] for key in on_it if key in keys.labels)
        return f"{part} ({legends})" if legends else part

    if keys.pins:
        buttons = [_signal(named(f"key {key}", (key,)), gpio) for key, gpio in keys.pins.items()]
        return [*buttons, Wire("each key's other leg", None, 9, "ground")]
    sides = (("row", keys.rows, keys.grid), ("column", keys.columns, zip(*keys.grid, strict=True)))
    return [
        _signal(named(f"{side} {place}", line), gpio)
        for side, gpios, lines in sides
        for place, (gpio, line) in enumerate(zip(gpios, lines, strict=True), 1)
    ]


def _keys_summary(keys: KeyWiring) -> str:
    return {
        "pins": f"one button to a pin, in the {keys.layout} layout",
        "matrix": f"a {len(keys.rows)}x{len(keys.columns)} matrix, in the {keys.layout} layout",
        "usb": f"a pad in any USB port, in the {keys.layout} layout",
        "terminal": "the terminal's keyboard",
        "none": "none; `domino device --keys NAME` takes those of another board",
    }[keys.source]
