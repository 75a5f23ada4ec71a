"""A page sends a form until it hears back. Its ticket is taken once, and the answer repeated."""

import asyncio
import re
from copy import deepcopy
from time import monotonic
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.errors import Refusal
from companion.web import errors

SENDERS = 32
# Who sends it, its number, and the milliseconds since it was first sent.
_TICKET = re.compile(r"(\w{1,40}) ([0-9]{1,9}) ([0-9]{1,15})")


class _Receipt(NamedTuple):
    number: int
    taken_at: float
    answer: asyncio.Task[list[Message]]


def may_be_taken(request: Request) -> bool:
    """It was first sent so long ago, as before a restart, that it might have been forgotten."""
    return getattr(request.state, "may_be_taken", False)


class Tickets:
    """Each sender's latest is remembered."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._latest: dict[str, _Receipt] = {}
        self._complete_since = monotonic()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ticket = _TICKET.fullmatch(Headers(scope=scope).get("ticket", ""))
        if ticket is None or scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        sender, number, age = ticket[1], int(ticket[2]), int(ticket[3]) / 1000
        receipt = self._latest.get(sender)
        if receipt and number < receipt.number:
            # A copy that the network held back.
            await errors.refused(Refusal.of("changed")).response(scope)(scope, receive, send)
            return
        if receipt is None or number > receipt.number:
            scope["state"]["may_be_taken"] = monotonic() - age < self._complete_since
            answer = asyncio.create_task(self._answer(scope, receive))
            self._remember(sender, receipt := _Receipt(number, monotonic(), answer))
        for message in await asyncio.shield(receipt.answer):
            await send(deepcopy(message))

    async def _answer(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def record(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, record)
        return messages

    def _remember(self, sender: str, receipt: _Receipt) -> None:
        self._latest.pop(sender, None)
        self._latest[sender] = receipt
        if len(self._latest) > SENDERS:
            self._complete_since = self._latest.pop(next(iter(self._latest))).taken_at
