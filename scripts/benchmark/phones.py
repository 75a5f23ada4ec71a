"""The real `domino serve`: how soon watchers hear of an entry, its memory, and its idle cost."""

import json
import os
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from companion import Table
from companion.web.addresses import LOOPBACK
from scripts.benchmark.figures import Figure, memory_mib
from scripts.benchmark.taps import page_figures
from tests.web.servers import Client, ServingProcess

CROWD, ROUNDS, ENTRIES_A_ROUND, IDLE_SECONDS = 50, 5, 20, 20
# The end of an event, then of its chunk.
_END = b"\n\n\r\n"


def _hear(watcher: socket.socket) -> bytes:
    heard = b""
    while not (b"data: " in heard and heard.endswith(_END)):
        heard += (more := watcher.recv(1 << 16))
        assert more, heard
    return heard


def _watchers(stack: ExitStack, client: Client, count: int, path: str) -> list[socket.socket]:
    """Bare sockets, so that the time is the server's and not a client library's."""
    request = f"GET {path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {client.key}\r\n"
    watchers = []
    for _ in range(count):
        watchers.append(stack.enter_context(socket.create_connection((LOOPBACK, client.port), 30)))
        watchers[-1].sendall(f"{request}accept-encoding: gzip\r\n\r\n".encode())
        _hear(watchers[-1])
    return watchers


def _delays(server: ServingProcess, count: int, path: str) -> Iterator[float]:
    """From sending each entry until the last watcher has it, in milliseconds."""
    connection, version = server.keeper.connect(), server.keeper.state()["version"]
    headers = {"authorization": f"Bearer {server.keeper.key}"}
    with ExitStack() as stack:
        stack.callback(connection.close)
        watchers = _watchers(stack, server.watcher, count, path)
        for entry in ("6-1", "undo") * (ENTRIES_A_ROUND // 2):
            time.sleep(0.02)
            body, sent = json.dumps({"entry": entry, "version": version}), time.perf_counter()
            connection.request("POST", "/api/entries", body.encode(), headers)
            for watcher in watchers:
                _hear(watcher)
            yield 1000 * (time.perf_counter() - sent)
            version = json.load(connection.getresponse())["version"]


def _reach(server: ServingProcess, what: str, path: str) -> Figure:
    delays: dict[int, list[float]] = {1: [], CROWD: []}
    for _ in range(ROUNDS):
        for count, found in delays.items():
            found += _delays(server, count, path)
    alone, crowded = map(median, delays.values())
    what = f"An entry to the last of {CROWD} {what}, against one"
    return Figure(what, crowded / alone, 3, "times", f"{crowded:.1f} ms against {alone:.1f}")


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def server_figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home:
        with Table(home) as table:
            table.enter("new partners Ada Ben Cy Di")
            table.enter("Ada: 6-6")
        with ServingProcess(home) as server, ExitStack() as stack:
            pid = server.process.pid
            assert server.keeper.ask("GET", "/").status == 200
            yield _reach(server, "programs", "/api/events")
            yield _reach(server, "pages", "/live/table")
            _watchers(stack, server.watcher, CROWD, "/live/table")
            before = _cpu_seconds(pid)
            time.sleep(IDLE_SECONDS)
            share, crowd = 100 * (_cpu_seconds(pid) - before) / IDLE_SECONDS, f"{CROWD} watchers"
            yield Figure("The server, idle: share of a core", share, 2, "%", crowd)
            yield Figure("The server's peak memory", memory_mib("VmHWM", pid), 60, "MiB", crowd)


def figures() -> Iterator[Figure]:
    yield from server_figures()
    yield from page_figures()
