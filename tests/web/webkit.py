"""Safari's engine, as Debian's WebKitGTK on a screen that nobody sees, driven over WebDriver."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection

from companion.web.addresses import LOOPBACK
from tests.support.programs import wait_until

IS_INSTALLED = all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))
# For as long as a person would, from when it has been painted.
LOOKING_AT_IT = """const [button, done] = arguments;
button.scrollIntoViewIfNeeded();
requestAnimationFrame(() => setTimeout(done, 650));"""


class WebKit:
    def __init__(self, port):
        self._port, self._path = port, "/session"
        self._path += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, **body):
        connection = HTTPConnection(LOOPBACK, self._port, timeout=60)
        try:
            connection.request("POST", self._path + path, json.dumps(body))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        assert reply.status == 200, value
        return value

    def value(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(e => e.textContent)")

    def open(self, link):
        self.ask("/url", url=link)
        wait_until(lambda: self.texts("main[data-following]"))

    def click(self, *labels, times=1):
        """Each button by its words, in the panel if one is open. The clock is the real one."""
        for label in labels:
            button = wait_until(partial(self._button, label))
            self.ask("/execute/async", script=LOOKING_AT_IT, args=[button])
            click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            moves = [{"type": "pointerMove", "origin": button, "x": 0, "y": 0}, *click * times]
            self.ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])
            wait_until(lambda: not self.texts("main[aria-busy]"))

    def _button(self, label):
        front = "//dialog[@open]" if self.texts("dialog[open]") else "//main"
        path = f"{front}//button[normalize-space()='{label}' or @aria-label='{label}']"
        return next(iter(self.ask("/elements", using="xpath", value=path)), None)


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(
        command, stderr=subprocess.DEVNULL, start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def webkit(folder):
    """Whatever the browser stores goes in that folder."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    with _running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display}
        env |= {"LANG": "C.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _running("WebKitWebDriver", f"--port={port}", env=env):
            wait_until(lambda: _is_listening(port))
            yield WebKit(port)
