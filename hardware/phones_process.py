"""The phones' server, beside the device."""

import sys

from hardware.sidecar import Sidecar, Status

__all__ = ["COMMAND", "PhoneServer", "Status"]

COMMAND = [sys.executable, "-P", "-m", "companion.web"]


class PhoneServer(Sidecar):
    @property
    def command(self) -> list[str]:
        return COMMAND
