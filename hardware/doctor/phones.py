"""The check of what the phones need: libraries, keys, a network and the port. It sends nothing."""

import socket
from importlib import import_module
from pathlib import Path

from companion.errors import Refusal
from companion.files.preferences import load_preferences
from companion.language import tr
from companion.web import addresses
from companion.web.keys import KeyFile
from hardware.doctor.findings import Finding, failure

_LIBRARIES = ("markupsafe", "jinja2", "starlette", "uvicorn", "segno", "ifaddr")


def check_phones(home: Path) -> Finding:
    try:
        if not load_preferences(home).phones:
            return Finding("phones", "skip", tr("They are off in the device's settings."))
        KeyFile(home)
    except Refusal as refusal:
        return failure("phones", refusal)
    for library in _LIBRARIES:
        try:
            import_module(library)
        except ImportError:
            missing = tr("The Python library {library} is missing.", library=library)
            return Finding("phones", "fail", missing, tr("Run scripts/setup-pi.sh again."))
    address, port = addresses.lan_address(), addresses.DEFAULT_PORT
    if address is None:
        fix = tr("Join the Wi-Fi or a phone's hotspot, with `sudo nmtui`.")
        return Finding("phones", "fail", tr("This machine is on no network."), fix)
    if not _is_free(port):
        fix = tr("If neither the device nor `domino serve` is running, stop what has it.")
        return Finding("phones", "note", tr("Port {port} is in use.", port=port), fix)
    found = tr("The device will serve them at {address}.", address=f"{address}:{port}")
    return Finding("phones", "ok", found)


def _is_free(port: int) -> bool:
    try:
        socket.create_server((addresses.LOOPBACK, port)).close()
    except OSError:
        return False
    return True
