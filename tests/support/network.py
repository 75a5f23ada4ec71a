"""A network that is only pretended: whatever is served, is served on loopback.

Run as a module, it is the device's server on such a network, at the port that it is given first.
"""

import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from companion.web import addresses, keys
from hardware.phones_process import PhoneServer, Status

KEYS = keys.Keys("KEEP2345KEEP4567", "WATCH234WATCH567")


@contextmanager
def pretended_network(address, port=0):
    """This machine seems to have this address, or with None no network."""
    found = [("lo", addresses.LOOPBACK), *([("wlan0", address)] if address else [])]
    with mock.patch.multiple(
        addresses,
        interfaces=lambda: found,
        routed_address=lambda: address,
        EVERY_ADDRESS=addresses.LOOPBACK,
        DEFAULT_PORT=port,
    ):
        yield


@contextmanager
def as_if_serving(home, address, port=addresses.DEFAULT_PORT):
    """For the screens: the device's server seems to be up, with known keys."""
    (home / keys.FILE_NAME).write_text("keep {}\nwatch {}\n".format(*KEYS))
    with pretended_network(address), mock.patch.object(PhoneServer, "status", Status(port)):
        yield


def server_command(port=0):
    return [sys.executable, "-m", __name__, str(port)]


if __name__ == "__main__":
    from companion.web.__main__ import main

    with pretended_network(None, int(sys.argv[1])):
        sys.exit(main(Path(sys.argv[2])))
