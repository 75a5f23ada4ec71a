"""The wire to a panel: luma's I2C or SPI interface, which can be opened again after a fault."""

import importlib
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any, Protocol

from hardware.boards.wiring import DisplayWiring

RESET_SECONDS = 0.01
_STATUS_OFF = 0x40


class Link(Protocol):
    # The bytes that each transfer costs beyond what it carries.
    framing: int

    def open(self) -> Any:
        """A luma serial interface, with `command` and `data`."""

    def says_off(self) -> bool | None:
        """Whether the panel reports that it is switched off; None if it does not say."""

    def close(self) -> None: ...


class I2cLink:
    framing = 2  # the address, and the byte that tells commands from data

    def __init__(self, wiring: DisplayWiring, reset: Any = None) -> None:
        self._wiring, self._reset = wiring, reset
        self._opened = ExitStack()
        self._reader: Any = None

    def open(self) -> Any:
        from luma.core.interface.serial import i2c

        # A module that brings its reset line out answers only once that has been pulsed.
        for level in (0, 1) if self._reset is not None else ():
            self._reset.value = level
            time.sleep(RESET_SECONDS)
        # Handed a bus, luma would send 32 bytes at a time; so it opens its own to write on.
        serial = i2c(port=self._wiring.port, address=self._wiring.address)
        self._opened.callback(serial.cleanup)
        self._reader = importlib.import_module("smbus2").SMBus(self._wiring.port)
        self._opened.callback(self._reader.close)
        return serial

    def says_off(self) -> bool | None:
        try:
            return bool(self._reader.read_byte_data(self._wiring.address, 0) & _STATUS_OFF)
        except Exception:  # reading is an extra, which not every panel or bus can do
            return None

    def close(self) -> None:
        with suppress(OSError):
            self._opened.close()


class SpiLink:
    framing = 0

    def __init__(self, wiring: DisplayWiring, outputs: Mapping[int, Any]) -> None:
        self._wiring = wiring
        self._gpio = _Gpio(outputs)
        self._opened = ExitStack()

    def open(self) -> Any:
        from luma.core.interface.serial import spi

        serial = spi(
            gpio=self._gpio,
            port=0,
            device=self._wiring.chip_select,
            bus_speed_hz=self._wiring.speed_mhz * 1_000_000,
            gpio_DC=self._wiring.dc,
            gpio_RST=self._wiring.reset,
            reset_hold_time=RESET_SECONDS,
            reset_release_time=RESET_SECONDS,
        )
        self._opened.callback(serial.cleanup)
        return serial

    def says_off(self) -> None:
        """These panels have no wire to answer on."""

    def close(self) -> None:
        with suppress(OSError):
            self._opened.close()


class _Gpio:
    """As much of RPi.GPIO as luma uses, on gpiozero outputs: the real one fails on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, outputs: Mapping[int, Any]) -> None:
        self._outputs = outputs

    def setup(self, gpio: int, direction: str) -> None:
        """The pins were claimed as outputs with the rest of the board."""

    def output(self, gpio: int, level: int) -> None:
        self._outputs[gpio].value = level
