"""The checks that touch no pin: the machine, its groups, its buses and its voice."""

import grp
import os
import subprocess
from importlib.util import find_spec
from pathlib import Path

from companion.phrases import listed
from companion.voice import COMMAND
from hardware.boards.wiring import Board, DisplayWiring
from hardware.doctor.findings import Finding
from hardware.pi import has_pins, pi_model

DEVICES = Path("/dev")
VOICE_SECONDS = 10


def check_machine(board: Board) -> Finding:
    if model := pi_model():
        return Finding("machine", "ok", model)
    if has_pins():
        return Finding("machine", "note", "Not a Raspberry Pi, but gpiozero is given other pins.")
    if not (board.gpios or board.display.bus):
        return Finding("machine", "ok", "This board needs no Raspberry Pi.")
    return Finding(
        "machine",
        "fail",
        f"This is not a Raspberry Pi, so {board.name} cannot be reached.",
        "Run this on the Pi. Here, `domino device` shows the screens in the terminal, "
        "and `domino doctor --board terminal` checks what that needs.",
    )


def check_groups(board: Board) -> Finding:
    uses = {"gpio": board.gpios, board.display.bus: True, "input": board.keys.source == "usb"}
    ids = {group.gr_name: group.gr_gid for group in grp.getgrall()}
    needed = [name for name, used in uses.items() if used and name in ids]
    if os.geteuid() == 0 or not needed:
        return Finding("groups", "ok", "None is needed.")
    if missing := [name for name in needed if ids[name] not in (os.getegid(), *os.getgroups())]:
        fix = f"Run `sudo usermod -aG {','.join(missing)} $USER`, then log in again."
        return Finding("groups", "fail", f"This login is not in {listed(missing)}.", fix)
    return Finding("groups", "ok", f"This login is in {listed(needed)}.")


def check_bus(display: DisplayWiring) -> Finding:
    bus, path = display.bus, DEVICES / display.bus_device
    if not path.exists():
        fix = f"Run `sudo raspi-config nonint do_{bus} 0`, then reboot."
        return Finding("bus", "fail", f"{bus.upper()} is off: there is no {path}.", fix)
    if not os.access(path, os.R_OK | os.W_OK):
        fix = f"Run `sudo usermod -aG {bus} $USER`, then log in again."
        return Finding("bus", "fail", f"You may not use {path}.", fix)
    if bus == "spi" and find_spec("spidev") is None:
        fix = "Run scripts/setup-pi.sh, which takes python3-spidev from apt."
        return Finding("bus", "fail", "The Python library spidev is missing.", fix)
    return Finding("bus", "ok", f"{bus.upper()} is on, at {path}.")


def check_voice() -> Finding:
    """The game goes on without a voice, so its troubles are notes."""
    try:
        spoken = subprocess.run(
            COMMAND, input=b"Six and four.\n", capture_output=True, timeout=VOICE_SECONDS
        )
    except OSError:
        fix = "For a voice, run `sudo apt install espeak-ng`."
        return Finding("voice", "note", "espeak-ng is not installed.", fix)
    except subprocess.TimeoutExpired:
        spoken = None
    # With no sound card, espeak-ng complains and still exits with 0.
    if spoken is None or spoken.returncode or b"error:" in spoken.stderr:
        fix = "For a voice, plug in a speaker, join the group audio, and try `speaker-test`."
        return Finding("voice", "note", "espeak-ng is installed but could not play.", fix)
    return Finding("voice", "ok", 'espeak-ng said "Six and four."')
