"""Shutting the Pi down cleanly, for a table with no keyboard."""

import os
import subprocess

from companion.errors import Refusal
from companion.language import tr
from hardware.pi import pi_model

# The one command that scripts/setup-pi.sh lets the user run as root without a password.
POWER_OFF = ("/usr/bin/systemctl", "poweroff")
SUDO = ("sudo", "-n")
PATIENCE_SECONDS = 20


def power_off() -> None:
    """Ask for a shutdown, which follows in a moment. Only a real Pi is ever switched off."""
    if not pi_model():
        raise Refusal(
            "not-a-pi", tr("Only a Raspberry Pi is switched off from here."), tr("Just quit.")
        )
    command = POWER_OFF if os.geteuid() == 0 else (*SUDO, *POWER_OFF)
    try:
        status = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS
        ).returncode
    except (OSError, subprocess.TimeoutExpired):
        status = 1
    # A negative status is a signal: the shutdown has begun, and reached the command first.
    if status > 0:
        raise Refusal(
            "cannot-power-off",
            tr("Power-off is not allowed."),
            tr("Run scripts/setup-pi.sh to allow it, or `sudo poweroff` in a shell."),
        )
