"""A watcher at its post: the only one for its home, with its news told and its picture served."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import Self

from companion.camera.frames import Frame, Outage
from companion.camera.watch.follower import Keyed
from companion.camera.watch.news import (
    LOCK_FILE,
    LOOPBACK,
    NEWS_FILE,
    PATIENCE_SECONDS,
    News,
    take_lock,
)
from companion.camera.watch.watcher import Notice, Watcher
from companion.errors import Fact, Refusal
from companion.keeper.keeper import Keeper
from companion.language import tr
from companion.language.causes import cause_of
from companion.text import printable

# Whoever only asks whether the lock is held has it for a moment.
LOCK_TRIES, LOCK_WAIT_SECONDS = 5, 0.02
_STARTING = Fact("starting")


class Post:
    def __init__(self, keeper: Keeper, is_live: bool = True) -> None:
        self._home, self._watcher = keeper.table.home, Watcher(keeper, is_live)
        self._held = ExitStack()
        self._telling = threading.Lock()
        self._standing: Fact | None = None
        self.news: News | None = None

    def __enter__(self) -> Self:
        with ExitStack() as held:
            try:
                self._claim(held)
                door = held.enter_context(socket.create_server((LOOPBACK, 0)))
            except OSError as error:
                reason = tr("The camera cannot be started: {cause}.", cause=cause_of(error))
                folder = printable(str(self._home))
                way_on = tr("Check the space and permissions of {folder}.", folder=folder)
                raise Refusal("not-saved", reason, way_on) from None
            held.callback(_shut, door)
            held.callback(self._withdraw)
            self.news = News(None, door.getsockname()[1], secrets.token_hex(16))
            self._tell(_STARTING)
            threading.Thread(target=self._serve, args=(door, self.news.key), daemon=True).start()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def watch(self, frames: Iterable[Frame | Outage]) -> Iterator[Keyed | Notice]:
        """An entry's remark is the news until the next entry, or the next notice."""
        for frame in frames:
            for event in self._watcher.take(frame):
                if isinstance(event, Notice):
                    self._standing = event.fact
                self._tell((isinstance(event, Keyed) and event.remark) or self._standing)
                yield event
            if self.news and self.news.notice == _STARTING:
                self._tell(None)

    def _claim(self, held: ExitStack) -> None:
        self._home.mkdir(parents=True, exist_ok=True)
        lock = os.open(self._home / LOCK_FILE, os.O_RDONLY | os.O_CREAT, 0o600)
        held.callback(os.close, lock)
        for _ in range(LOCK_TRIES):
            if take_lock(lock, alone=True):
                return
            time.sleep(LOCK_WAIT_SECONDS)
        way_on = tr("Stop the other `domino watch`, or switch the device's camera off.")
        raise Refusal("already-watching", tr("A camera is watching this table already."), way_on)

    def _tell(self, notice: Fact | None) -> None:
        """A full disk costs the news, and the keeper will say so at the next entry."""
        path = self._home / NEWS_FILE
        with self._telling, suppress(OSError):
            if self.news is None or self.news.notice == notice:
                return
            self.news, draft = self.news._replace(notice=notice), path.with_suffix(".new")
            with open(draft, "w", encoding="utf-8", opener=_privately) as file:
                file.write(self.news.as_text())
            draft.replace(path)

    def _withdraw(self) -> None:
        with self._telling, suppress(OSError):
            self.news = None
            (self._home / NEWS_FILE).unlink()

    def _serve(self, door: socket.socket, key: str) -> None:
        with suppress(OSError):
            while True:
                caller = door.accept()[0]
                with caller, suppress(OSError):
                    caller.settimeout(PATIENCE_SECONDS)
                    if secrets.compare_digest(caller.recv(len(key)), key.encode()):
                        caller.sendall(self._watcher.picture())


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _shut(door: socket.socket) -> None:
    """Closing it would not wake the thread that waits there."""
    with suppress(OSError):
        door.shutdown(socket.SHUT_RDWR)
