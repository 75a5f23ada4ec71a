"""A bad network between a browser and the server, on loopback, and pages whose time runs fast."""

import socket
import threading
from contextlib import suppress

from companion.web.addresses import LOOPBACK

SPEED = 3
QUICK_TIMERS = f"""{{
  const later = setTimeout;
  window.setTimeout = (work, ms) => later(work, ms / {SPEED});
}}"""
# `drop` closes both ways, `half-close` ends only what the browser hears, and `stall` passes
# nothing on until it is mended. After `power-cut`, a connection is silent for good.
FAULTS = ("drop", "half-close", "stall", "power-cut")


class _Link:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.flows, self.is_dead, self.answer_meets = threading.Event(), False, None
        self.flows.set()

    def spoil(self, fault):
        self.is_dead = self.is_dead or fault != "stall"
        if fault == "stall":
            self.flows.clear()
        elif fault == "half-close":
            _shut(self.browser, socket.SHUT_WR)
        elif fault == "drop":
            _shut(self.browser, socket.SHUT_RDWR)
            _shut(self.server, socket.SHUT_RDWR)


class Relay:
    def __init__(self, served):
        self._served, self._links, self._fault, self._next_post = served, [], None, None
        self._listener = socket.create_server((LOOPBACK, 0))
        ports = f":{served.port}", f":{self._listener.getsockname()[1]}"
        self.url, self.keep, self.watch = (
            each.replace(*ports) for each in (served.url, served.keep, served.watch)
        )
        _start(self._accept)

    def close(self):
        self.spoil("drop")
        self.mend()
        _shut(self._listener, socket.SHUT_RDWR)
        for each in (self._listener, *(end for k in self._links for end in (k.browser, k.server))):
            each.close()

    def spoil(self, fault):
        """Every connection, and each new one until `mend`."""
        self._fault = fault
        for link in list(self._links):
            link.spoil(fault)

    def spoil_a_post(self, fault, is_heard):
        """The next POST: its answer if it `is_heard` by the server. Then all, until `mend`."""
        self._next_post = fault, is_heard

    @property
    def is_spoilt(self):
        return self._fault is not None

    def mend(self):
        self._fault = None
        for link in list(self._links):
            link.flows.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                link = _Link(self._listener.accept()[0], socket.socket())
                self._links.append(link)
                if link.server.connect_ex((LOOPBACK, self._served.port)):
                    link.spoil("drop")
                elif self._fault:
                    link.spoil(self._fault)
                _start(self._carry, link, link.browser, link.server)
                _start(self._carry, link, link.server, link.browser)

    def _carry(self, link, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source is link.server and link.answer_meets:
                    fault, link.answer_meets = link.answer_meets, None
                    self.spoil(fault)
                elif data.startswith(b"POST") and self._next_post:
                    (fault, is_heard), self._next_post = self._next_post, None
                    if is_heard:
                        link.answer_meets = fault
                    else:
                        self.spoil(fault)
                link.flows.wait()
                if not link.is_dead:
                    target.sendall(data)
        link.flows.wait()
        if not link.is_dead:
            _shut(target, socket.SHUT_WR)


def _start(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _shut(end, how):
    with suppress(OSError):
        end.shutdown(how)
