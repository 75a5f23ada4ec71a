"""This machine's names and addresses. Finding them sends nothing."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
DEFAULT_PORT = 8066
_ROUTES = Path("/proc/net/route")
# Bridges to containers and virtual machines, and tunnels: no phone at the table is on one.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def interfaces() -> list[tuple[str, str]]:
    """Each IPv4 address, after the name of its interface."""
    import ifaddr

    with suppress(OSError):
        adapters = ifaddr.get_adapters()
        return [(a.name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]
    return []


def lan_address() -> str | None:
    """The address that a phone is likeliest to reach, or None with no network."""
    routed = _routed_interfaces()
    found = [
        (IPv4Address(address).is_link_local, name not in routed, address)
        for name, address in interfaces()
        if not IPv4Address(address).is_loopback and not name.startswith(_VIRTUAL)
    ]
    return min(found)[-1] if found else None


def _routed_interfaces() -> set[str]:
    """On Linux, those with a default route."""
    with suppress(OSError):
        rows = map(str.split, _ROUTES.read_text(errors="replace").splitlines())
        return {row[0] for row in rows if row[1:2] == ["00000000"]}
    return set()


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
