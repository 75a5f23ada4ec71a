"""This machine's names and addresses. Finding them sends nothing."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
DEFAULT_PORT = 8066
# Reserved for documentation, so it is no host and only a default route leads to it.
_BEYOND_THE_NETWORK = ("192.0.2.1", 9)
# Bridges to containers and virtual machines, and tunnels: no phone at the table is on one.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def interfaces() -> list[tuple[str, str]]:
    """Each IPv4 address, after the name of its interface."""
    import ifaddr

    with suppress(OSError):
        adapters = ifaddr.get_adapters()
        return [(a.name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]
    return []


def own_addresses() -> list[str]:
    """Those that another machine might reach."""
    return [address for _, address in interfaces() if not IPv4Address(address).is_loopback]


def lan_address() -> str | None:
    """The address that a phone is likeliest to reach, or None with no network."""
    routed = routed_address()
    found = [
        (IPv4Address(address).is_link_local, address != routed, address)
        for name, address in interfaces()
        if not IPv4Address(address).is_loopback and not name.startswith(_VIRTUAL)
    ]
    return min(found)[-1] if found else None


def routed_address() -> str | None:
    """The one that the system would send from. Connecting a datagram socket only picks a route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_BEYOND_THE_NETWORK)
        return str(unused.getsockname()[0])
    return None


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0]}.local".lower()


def is_this_machine(host: str, reached_at: str) -> bool:
    """`host` is a Host header in lower case."""
    name = re.sub(r"\.?(:[0-9]{1,5})?\Z", "", host, count=1)
    if name in (reached_at, LOOPBACK, "localhost", "[::1]"):
        return True
    own = socket.gethostname().lower()
    if name in (own, own.partition(".")[0], local_name()):
        return True
    return any(name == address for _, address in interfaces())
