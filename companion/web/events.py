"""Server-sent events: a rendering of the match at once, and another after each change."""

import asyncio
import inspect
import re
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from contextlib import aclosing
from weakref import WeakKeyDictionary

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from companion.keeper.keeper import Sight
from companion.language import language_code
from companion.web import errors, limits
from companion.web.desk import Desk

Render = Callable[[Sight], str | Awaitable[str]]

KEEP_ALIVE_SECONDS = 15.0
# A page that hears nothing for 8 seconds says so. Its script cannot see a comment.
BEAT_SECONDS = 3.0
_BEAT = b"event: beat\ndata:\n\n"
_RETRY = b"retry: 1000\n"
_KEEP_ALIVE = b": still here\n\n"


class _Audience:
    """A desk's open streams, and the latest renderings, which they share."""

    def __init__(self) -> None:
        self.streams = 0
        self._recent: deque[tuple[Sight, Hashable, asyncio.Task[bytes]]] = deque(maxlen=8)

    def event(self, sight: Sight, render: Render, kind: Hashable) -> Awaitable[bytes]:
        shared = (task for seen, of, task in self._recent if seen is sight and of == kind)
        task = next(shared, None)
        if task is None:
            task = asyncio.create_task(_event(sight, render))
            self._recent.appendleft((sight, kind, task))
        # One watcher who leaves must not cancel it for the others.
        return asyncio.shield(task)


_audiences: WeakKeyDictionary[Desk, _Audience] = WeakKeyDictionary()


def stream(desk: Desk, render: Render, kind: Hashable = None, for_a_page: bool = False) -> Response:
    """`render` is called on a thread, and awaited if it is async.

    It runs once a change and language for all streams of one `kind`, or with none, of an equal
    `render`. A page's stream also has a `beat` event, and the camera's news.
    """
    return _Stream(desk, render, (render if kind is None else kind, language_code()), for_a_page)


async def _event(sight: Sight, render: Render) -> bytes:
    rendered = await asyncio.to_thread(render, sight)
    text = await rendered if inspect.isawaitable(rendered) else rendered
    lines = "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", text))
    return f"{lines}\n".encode(errors="replace")


class _Stream(Response):
    def __init__(self, desk: Desk, render: Render, kind: Hashable, for_a_page: bool) -> None:
        self.status_code = 200
        self.init_headers({"content-type": "text/event-stream; charset=utf-8"})
        self._desk, self._render, self._kind = desk, render, kind
        self._for_a_page = for_a_page
        self._audience = _audiences.setdefault(desk, _Audience())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._audience.streams >= limits.STREAMS:
            await errors.too_many_streams().response(scope)(scope, receive, send)
            return
        self._audience.streams += 1
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            if scope["method"] != "HEAD":
                await _until_one_ends(
                    self._follow(send), self._keep_alive(send), _departure(receive)
                )
            await send({"type": "http.response.body"})
        finally:
            self._audience.streams -= 1

    async def _follow(self, send: Send) -> None:
        before = _RETRY
        async with aclosing(self._desk.changes(self._for_a_page)) as changes:
            async for sight in changes:
                shown = await self._reworded(sight) if sight.trouble else sight
                event = await self._audience.event(shown, self._render, self._kind)
                await _send(send, before + event)
                before = b""

    async def _keep_alive(self, send: Send) -> None:
        """Routers forget a silent connection, and only a write finds that a phone has gone."""
        while True:
            await asyncio.sleep(BEAT_SECONDS if self._for_a_page else KEEP_ALIVE_SECONDS)
            await _send(send, _BEAT if self._for_a_page else _KEEP_ALIVE)

    async def _reworded(self, sight: Sight) -> Sight:
        """The store's trouble is in the language of whoever met it first."""
        return sight._replace(trouble=(await self._desk.look()).trouble or sight.trouble)


async def _send(send: Send, body: bytes) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": True})


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _until_one_ends(*jobs: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()
