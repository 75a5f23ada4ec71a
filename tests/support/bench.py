"""A board on the test bench: mock pins, a recorded bus, and a clock that moves when told."""

from contextlib import contextmanager
from types import SimpleNamespace

from hardware.rig import open_rig
from tests.support.bus import recorded_bus
from tests.support.pins import mock_pins


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


@contextmanager
def on_bench(board):
    clock = Clock()
    with (
        mock_pins(board) as fingers,
        recorded_bus(board) as bus,
        open_rig(board, clock=clock) as rig,
    ):
        yield SimpleNamespace(
            display=rig.display, keys=rig.keys, fingers=fingers, bus=bus, clock=clock
        )
