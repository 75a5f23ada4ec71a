"""What every request shares: the keeper, and the news of each change."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from companion.camera.watch.news import News, camera_news
from companion.core.model.entries import Command
from companion.errors import Refusal
from companion.files.preferences import Preferences, load_preferences
from companion.keeper.keeper import Keeper, Outcome, Refused, Sight
from companion.keeper.table import Table, Version
from companion.store.matches import NO_MATCH

POLL_SECONDS = 0.1
# A watcher further behind than this misses the oldest changes, never the newest.
BACKLOG = 64
_NO_MATCH_TOKEN = "none"

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Desk:
    """The store blocks, so all work on it is done on threads. Use it from one event loop."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.keeper = Keeper(table)
        # Held from a write until it is told, so that watchers hear of each, and in order.
        self._turn = asyncio.Lock()
        self._told = Sight()
        self._camera: News | None = None
        self._watchers: dict[asyncio.Queue[Sight | None], bool] = {}
        self._poll: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def watching(self) -> int:
        return len(self._watchers)

    async def look(self) -> Sight:
        return await asyncio.to_thread(self.keeper.look)

    def token(self, sight: Sight) -> str:
        """The `version` that clients see, and send back with an entry."""
        return "{}.{}".format(*sight.version) if sight.version else _NO_MATCH_TOKEN

    def preferences(self) -> Preferences:
        """A broken settings file must not stop the game. This blocks."""
        with suppress(Refusal):
            return load_preferences(self.table.home)
        return Preferences()

    async def key(self, commands: Sequence[Command], version_token: str) -> Outcome:
        """One after another, if the match is still at that version when the first is written."""
        return await self._write(
            lambda seen: self.keeper.key_all(commands, Sight(None, seen)), version_token
        )

    async def type(self, words: Sequence[str], version_token: str) -> Outcome:
        """The same for a typed line. A question comes back as a refusal, with its choices."""
        return await self._write(lambda seen: self.table.take(words, seen), version_token)

    async def run(self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Any other work on the store. If it changed the current match, the watchers are told."""
        try:
            return await asyncio.to_thread(work, *arguments)
        finally:
            async with self._turn:
                await self._catch_up()

    async def changes(self, and_camera: bool = False) -> AsyncGenerator[Sight, None]:
        """The match as it is, then again after each change, from anywhere.

        With `and_camera`, also when a camera has something new to say.
        """
        news: asyncio.Queue[Sight | None] = asyncio.Queue()
        async with self._turn:
            sight: Sight | None = await self.look()
            assert sight is not None
            self._tell(sight)
            self._watchers[news] = and_camera
        if self._poll is None or self._poll.done():
            self._poll = asyncio.create_task(self._follow_others())
        try:
            while sight is not None and not self._closed:
                yield sight
                sight = await news.get()
        finally:
            self._watchers.pop(news, None)

    def close(self) -> None:
        """End every watcher's `changes`."""
        self._closed = True
        for news in self._watchers:
            news.put_nowait(None)

    async def _write(self, write: Callable[[Version], Outcome], version_token: str) -> Outcome:
        def written() -> tuple[Outcome, Sight | None]:
            try:
                outcome = write(_version(version_token))
            except Refusal as refusal:
                outcome = Refused(refusal)
            return outcome, self._look_if_changed()

        async with self._turn:
            outcome, sight = await asyncio.to_thread(written)
            self._tell(sight)
        return outcome

    async def _follow_others(self) -> None:
        """The buttons and the shell write from other processes, which only a poll can see."""
        while self._watchers:
            await asyncio.sleep(POLL_SECONDS)
            async with self._turn:
                await self._catch_up()
                self._hear_the_camera()

    def _hear_the_camera(self) -> None:
        before, self._camera = self._camera, camera_news(self.table.home)
        if self._camera != before:
            # Another object, so that no drawing of the last is used again.
            self._told = Sight(*self._told)
            self._send([news for news, and_camera in self._watchers.items() if and_camera])

    async def _catch_up(self) -> None:
        if self._watchers:
            self._tell(await asyncio.to_thread(self._look_if_changed))

    def _look_if_changed(self) -> Sight | None:
        # Trouble, such as a busy file, can pass with no change of version.
        may_differ = self._told.trouble or self.keeper.has_changed(self._told)
        return self.keeper.look() if may_differ else None

    def _tell(self, sight: Sight | None) -> None:
        if sight is None or _mark(sight) == _mark(self._told):
            return
        self._told = sight
        self._send(self._watchers)

    def _send(self, watchers: Iterable[asyncio.Queue[Sight | None]]) -> None:
        for news in watchers:
            if news.qsize() >= BACKLOG:
                news.get_nowait()
            news.put_nowait(self._told)


def _mark(sight: Sight) -> tuple[Version | None, str | None]:
    return sight.version, sight.trouble.code if sight.trouble else None


def _version(token: str) -> Version:
    if token == _NO_MATCH_TOKEN:
        return NO_MATCH
    if found := re.fullmatch(r"([0-9]{1,18})\.([0-9]{1,18})", token):
        return int(found[1]), int(found[2])
    raise Refusal.of("changed")
