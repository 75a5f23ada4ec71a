"""Recorded I2C and SPI buses, with a panel that rebuilds its picture from the bytes alone."""

import errno
import sys
import types
from contextlib import contextmanager
from unittest import mock

from gpiozero import Device
from PIL import Image

_BOTH = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
ARGUMENT_COUNTS = {
    "ssd1306": {**_BOTH, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
    "ssd1309": {**_BOTH, 0x20: 1, 0x21: 2, 0x22: 2, 0xFD: 1},
    "sh1106": {**_BOTH, 0xAD: 1},
}
NOISE = 0xA5


class Panel:
    """An SSD1306, SSD1309 or SH1106, as far as its addressing, power and contrast go."""

    def __init__(self, controller="ssd1306", size=(128, 64)):
        self.controller = controller
        self.size = size
        self.power_on()

    def power_on(self):
        width = 132 if self.controller == "sh1106" else 128
        self.memory = [bytearray([NOISE] * width) for _ in range(8)]
        self.contrast = 0x7F
        self._on = self._mirrored = self._bottom_up = False
        self._pumping = self.controller != "ssd1306"
        self._by_page = True
        self._page = self._column = 0
        self._pages, self._columns = (0, 7), (0, 127)
        self._pending = []

    @property
    def lit(self):
        return self._on and self._pumping

    @property
    def status(self):
        return 0x06 if self._on else 0x46

    def picture(self):
        """What the memory shows on the glass, whether or not the panel is lit."""
        width, height = self.size
        margin = (len(self.memory[0]) - width) // 2
        pixels = bytes(
            255 if byte >> y % 8 & 1 else 0
            for y in range(height)
            for byte in self.memory[y // 8][margin : margin + width]
        )
        image = Image.frombytes("L", self.size, pixels).convert("1")
        # Modules are built so that the picture is upright with both directions reversed.
        if not self._mirrored:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return image if self._bottom_up else image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def command(self, codes):
        for code in codes:
            self._pending.append(code)
            if len(self._pending) > ARGUMENT_COUNTS[self.controller].get(self._pending[0], 0):
                self._obey(*self._pending)
                self._pending = []

    def data(self, values):
        for value in values:
            if self._column < len(self.memory[0]):
                self.memory[self._page][self._column] = value
            self._column += 1
            if self.controller != "sh1106" and self._column > self._columns[1]:
                self._column = self._columns[0]
                if not self._by_page:
                    self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]

    def _obey(self, code, *arguments):
        if code in (0xAE, 0xAF):
            self._on = code == 0xAF
        elif code in (0xA0, 0xA1):
            self._mirrored = code == 0xA1
        elif code in (0xC0, 0xC8):
            self._bottom_up = code == 0xC8
        elif arguments:
            self._set(code, arguments)
        elif self._by_page and code < 0x10:
            self._column = self._column & 0xF0 | code
        elif self._by_page and code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif self._by_page and 0xB0 <= code <= 0xB7:
            self._page = code & 7

    def _set(self, code, arguments):
        if code == 0x81:
            self.contrast = arguments[0]
        elif code == 0x8D:
            self._pumping = bool(arguments[0] & 4)
        elif code == 0x20:
            self._by_page = arguments[0] & 3 == 2
        elif code == 0x21:
            self._columns, self._column = arguments, arguments[0]
        elif code == 0x22:
            self._pages, self._page = arguments, arguments[0]


class RecordedBus:
    """`bytes` and `transfers` count what reached the wire; `handles` counts open files."""

    def __init__(self, panel):
        self.panel = panel
        self.plugged = True
        self.enabled = True
        self.bytes = self.transfers = self.handles = 0
        self._transfers_left = None

    @property
    def lit(self):
        return self.plugged and self.panel.lit

    @property
    def contrast(self):
        return self.panel.contrast

    def picture(self):
        return self.panel.picture()

    def unplug(self, after=0):
        """Pull the panel's wires, now or after so many more transfers."""
        self._transfers_left = after or None
        self.plugged = self.plugged and after > 0

    def plug(self):
        """A panel that was unplugged comes back off, with noise in its memory."""
        if not self.plugged:
            self.panel.power_on()
        self.plugged, self._transfers_left = True, None

    def reset_counts(self):
        self.bytes = self.transfers = 0

    def _open(self, path):
        if not self.enabled:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", path)
        self.handles += 1

    def close(self):
        self.handles -= 1

    def _count(self, length):
        self.bytes += length
        self.transfers += 1
        if self._transfers_left:
            self.unplug(self._transfers_left - 1)


class I2cBus(RecordedBus):
    """Stands in for smbus2.SMBus. Address bytes count, so that luma's whole frame is 1,034."""

    def __init__(self, panel, address=0x3C):
        super().__init__(panel)
        self.address = address
        self.stuck_status = None

    def __call__(self, port):
        self._open(f"/dev/i2c-{port}")
        return self

    def write_i2c_block_data(self, address, control, values):
        self._write(address, [control, *values])

    def i2c_rdwr(self, message):
        self._write(message.addr, bytes(message))

    def read_byte_data(self, address, control):
        self._call(address)
        self._count(4)
        return self.panel.status if self.stuck_status is None else self.stuck_status

    def _write(self, address, values):
        self._call(address)
        (self.panel.data if values[0] == 0x40 else self.panel.command)(values[1:])
        self._count(1 + len(values))

    def _call(self, address):
        if not self.plugged or address != self.address:
            self._count(1)
            raise OSError(errno.EIO, "Input/output error")


class SpiBus(RecordedBus):
    """Stands in for spidev.SpiDev, reading the D/C line from gpiozero's mock pins.

    Real SPI has no acknowledgement, so bytes for an unplugged panel vanish without an error.
    Set `enabled` to False for a bus that fails.
    """

    def __init__(self, panel, dc):
        super().__init__(panel)
        self._dc = dc
        self._dc_pin = None

    def open(self, port, device):
        self._open(f"/dev/spidev{port}.{device}")
        self._dc_pin = Device.pin_factory.pin(self._dc)

    def writebytes(self, values):
        if not self.enabled:
            raise OSError(errno.ESHUTDOWN, "Cannot send after transport endpoint shutdown")
        if self.plugged:
            (self.panel.data if self._dc_pin.state else self.panel.command)(values)
        self._count(len(values))


@contextmanager
def recorded_bus(board, controller=None):
    """Put a recorded bus where the board's display expects one. SPI needs mock pins too."""
    wiring = board.display
    panel = Panel(controller or wiring.controller, wiring.size)
    if wiring.bus == "i2c":
        bus = I2cBus(panel, wiring.address)
        with mock.patch("smbus2.SMBus", bus):
            yield bus
    else:
        bus = SpiBus(panel, wiring.dc)
        with stand_in_module("spidev", types.SimpleNamespace(SpiDev=lambda: bus)):
            yield bus


@contextmanager
def stand_in_module(name, module):
    """Unlike patching all of sys.modules, this keeps whatever else is imported meanwhile."""
    real = sys.modules.get(name)
    sys.modules[name] = module
    try:
        yield module
    finally:
        del sys.modules[name]
        if real is not None:
            sys.modules[name] = real
