"""The Pi's pins from the outside, as a finger and a meter would reach them.

QEMU lets the set and clear registers move an input's level, which the kernel then reads.
"""

import mmap
import os
import time

GPIO_REGISTERS = 0x3F200000
SET, CLEAR, LEVEL = 7, 10, 13
HEADER_PINS = range(2, 28)
# Long enough for the debounce, and well short of a repeat or a hold.
TAP_SECONDS = 0.1


class Header:
    def __init__(self) -> None:
        memory = os.open("/dev/mem", os.O_RDWR | os.O_SYNC)
        self._words = memoryview(mmap.mmap(memory, mmap.PAGESIZE, offset=GPIO_REGISTERS)).cast("I")
        os.close(memory)

    def release_all(self) -> None:
        """QEMU has no pull-ups."""
        for gpio in HEADER_PINS:
            self.set(gpio, high=True)

    def set(self, gpio: int, high: bool) -> None:
        self._words[SET if high else CLEAR] = 1 << gpio

    def is_high(self, gpio: int) -> bool:
        return bool(self._words[LEVEL] >> gpio & 1)

    def tap(self, gpio: int) -> None:
        for high in (False, True):
            self.set(gpio, high)
            time.sleep(TAP_SECONDS)
