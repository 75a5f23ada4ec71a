"""The check of the keys: name each one as it is pressed."""

import queue
import time
from collections.abc import Callable
from math import inf

from companion.language import all_of, tr, tr_later, trn
from hardware.boards.wiring import KeyWiring
from hardware.doctor.findings import Finding
from hardware.keys.usb import UsbPad
from hardware.ports import KeyEvent, KeySource

_FIXES = {
    "pins": tr_later("If you pressed those, check their wires against `domino boards NAME`."),
    "matrix": tr_later(
        "If keys were missed or had the wrong names, try the ribbon the other way round."
    ),
    "usb": tr_later("If you pressed those, find their codes with `evtest` for the board file."),
}


def check_pad(pad: UsbPad) -> Finding:
    pad.scan()
    if pad.names:
        return Finding("pad", "ok", tr("Found {pads}.", pads=all_of(map(ascii, pad.names))))
    fix = tr("Plug it in, be in the group input, and check keys.device if the board file sets it.")
    return Finding("pad", "fail", tr("No USB pad can be taken."), fix)


def echo_keys(
    wiring: KeyWiring,
    keys: KeySource,
    seconds: int,
    tell: Callable[[str], None],
    clock: Callable[[], float] = time.monotonic,
) -> Finding:
    """Listen until each key has gone down and up, or the time is over."""
    events: queue.SimpleQueue[KeyEvent | None] = queue.SimpleQueue()
    untried = dict.fromkeys(wiring.bound)
    down_since: dict[str, float] = {}
    tell(
        trn(
            "Press each key in turn, within {n} second.",
            "Press each key in turn, within {n} seconds.",
            seconds,
        )
    )
    started = clock()
    keys.start(events.put)
    while untried and (left := started + seconds - clock()) > 0:
        try:
            event = events.get(timeout=left)
        except queue.Empty:
            break
        if event is None:
            break
        if event.down:
            down_since[event.key] = clock()
            legend = wiring.labels.get(event.key, event.key)
            tell(f"  {event.key}" + ("" if legend == event.key else f" ({legend})"))
        else:
            down_since.pop(event.key, None)
            untried.pop(event.key, None)
    # A key that went down only as the time ran out is not stuck.
    if stuck := [key for key in untried if down_since.get(key, inf) < started + seconds / 2]:
        fix = tr("Look for a short to ground. On a four-legged button, use opposite corners.")
        return Finding("keys", "fail", tr("Stuck down: {keys}.", keys=all_of(stuck)), fix)
    if untried:
        return Finding(
            "keys", "note", tr("Not seen: {keys}.", keys=all_of(untried)), tr(_FIXES[wiring.source])
        )
    return Finding("keys", "ok", tr("Every key went down and came up."))
