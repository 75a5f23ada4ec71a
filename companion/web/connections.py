"""uvicorn's connections, with a limit on their number and on waiting for a client."""

import asyncio
import json
import socket

from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.web import errors, limits

# The system would otherwise hold megabytes for a client that has stopped reading.
_SEND_BUFFER_BYTES = 64 * 1024


class Connection(H11Protocol):
    _stalled: asyncio.TimerHandle | None = None
    _silent: asyncio.TimerHandle | None = None
    _is_turned_away = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        sending = transport.get_extra_info("socket")
        sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        sending.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if len(self.connections) > limits.CONNECTIONS:
            self._turn_away()
        else:
            self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        _cancel(self._stalled)
        _cancel(self._silent)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._is_turned_away:
            super().data_received(data)

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(limits.PATIENCE_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        _cancel(self._stalled)
        super().resume_writing()

    def _await_request(self) -> None:
        _cancel(self._silent)
        self._silent = self.loop.call_later(limits.PATIENCE_SECONDS, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.abort()

    def _turn_away(self) -> None:
        self._is_turned_away = True
        body = json.dumps(errors.too_many_connections().data)
        head = "HTTP/1.1 429 Too Many Requests\r\ncontent-type: application/json\r\n"
        length = f"connection: close\r\ncontent-length: {len(body)}\r\n"
        self.transport.write(f"{head}{length}\r\n{body}".encode())
        # Closing with its request unread would reset the connection, and lose the answer.
        self._silent = self.loop.call_later(0.5, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
