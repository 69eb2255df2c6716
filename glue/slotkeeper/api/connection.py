"""The per-connection state that BoundedProtocol shares with the ASGI application."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class TransportProxy:
    """The transport that uvicorn's protocols write to. Undefined methods are those of `transport`."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._buffer = b""
        self.is_closing = transport.is_closing
        # Set by `set_protocol`, at a WebSocket upgrade.
        self.upgraded_protocol: asyncio.Protocol | None = None
        self.is_buffering_next_write = False
        # While true, `write` and `close` only set `has_discarded_output`.
        self.is_discarding_output = False
        self.has_discarded_output = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if self.is_discarding_output:
            self.has_discarded_output = True
        elif self.is_buffering_next_write:
            self.is_buffering_next_write = False
            self._buffer = data
        else:
            self._transport.write(self._buffer + data)
            self._buffer = b""

    def flush(self) -> None:
        if self._buffer:
            self.write(b"")

    def close(self) -> None:
        if self.is_discarding_output:
            self.has_discarded_output = True
        else:
            self._transport.close()

    def set_protocol(self, protocol: asyncio.Protocol) -> None:
        self.upgraded_protocol = protocol


@dataclass(slots=True)
class Connection:
    """Available to each request as `scope["state"]["connection"]`."""

    transport: TransportProxy
    # Resolved once the server has stopped accepting connections.
    shutdown_signal: asyncio.Future[None]
    # The requests whose head has arrived and whose response is incomplete.
    pending_request_count: int = 0


def track_responses(app: ASGIApp) -> ASGIApp:
    """Decrements `pending_request_count`, and joins each response's head and body into one system call."""

    def handle_request(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http":
            return app(scope, receive, send)
        connection: Connection = scope["state"]["connection"]

        def send_tracked(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                connection.transport.is_buffering_next_write = scope["method"] != "HEAD"
            else:
                if not message.get("body"):
                    connection.transport.flush()
                if not message.get("more_body"):
                    connection.pending_request_count -= 1
            return send(message)

        return app(scope, receive, send_tracked)

    return handle_request
