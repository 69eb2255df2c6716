"""The protocols for uvicorn's `http` and `ws` options. They delegate to uvicorn's own protocols.

uvicorn limits neither the size of a request's head nor the time that a request takes to arrive, and it closes
WebSockets at shutdown before they can send `reconnect`. The application must be wrapped in `track_responses`.
"""

import asyncio
import json
from copy import copy
from http import HTTPStatus
from typing import Any, cast

import httptools
from uvicorn import Config
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from slotkeeper.api.connection import Connection, TransportProxy
from slotkeeper.api.problems import MEDIA_TYPE

MAX_HEAD_BYTES = 32 * 1024

_MALFORMED_REQUEST = ("malformed_request", "Invalid HTTP request received.")
_HEAD_TOO_LARGE = ("headers_too_large", f"The address and headers must be at most {MAX_HEAD_BYTES} bytes.")


def create_websocket_protocol(*, server_state: Any, **arguments: Any) -> asyncio.Protocol:
    """Omits the protocol from the connections that the server shuts down. BoundedProtocol represents it."""
    detached_state = copy(server_state)
    detached_state.connections = set()
    return WebSocketsSansIOProtocol(server_state=detached_state, **arguments)


class BoundedProtocol(asyncio.Protocol):
    """Finds request boundaries with a parser of its own, before uvicorn's protocol receives the data."""

    def __init__(
        self, *, config: Config, server_state: Any, app_state: dict[str, Any], **arguments: Any
    ) -> None:
        self._problems = app_state["problems"]
        self._timeout_seconds = config.timeout_keep_alive
        self._server_connections = server_state.connections
        self._request_state: dict[str, Any] = {}
        self._delegate: asyncio.Protocol = HttpToolsProtocol(
            config=config, server_state=server_state, app_state=self._request_state, **arguments
        )
        # None once the connection is upgraded, rejected or lost.
        self._parser: httptools.HttpRequestParser | None = httptools.HttpRequestParser(self)
        self._parser.set_dangerous_leniencies(lenient_data_after_close=True)  # Must match uvicorn's parser.
        # The bytes since the last body chunk or complete request, all of which uvicorn keeps in memory.
        self._buffered_byte_count = 0
        self._is_receiving_request = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._proxy = TransportProxy(self._transport)
        self._connection = Connection(self._proxy, asyncio.get_running_loop().create_future())
        self._request_state["connection"] = self._connection
        self._server_connections.add(self)
        self._delegate.connection_made(cast(asyncio.Transport, self._proxy))
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._parser = None
        self._cancel_timer()
        self._server_connections.discard(self)
        self._delegate.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._proxy.upgraded_protocol:
            self._delegate.data_received(data)
            return
        while data and self._parser and not self._transport.is_closing():
            self._is_receiving_request = True
            if free_byte_count := MAX_HEAD_BYTES - self._buffered_byte_count:
                chunk, data = data[:free_byte_count], data[free_byte_count:]
                self._buffered_byte_count += len(chunk)
                try:
                    self._parser.feed_data(chunk)
                except httptools.HttpParserUpgrade as upgrade:
                    # Drop what follows an upgrade request, which the two parsers could frame differently.
                    self._forward_chunk(chunk[: upgrade.args[0]], is_upgrade=True)
                    break
                except httptools.HttpParserError:
                    self._reject_request(*_MALFORMED_REQUEST)
                    break
                self._forward_chunk(chunk, is_upgrade=False)
            else:
                self._reject_request(*_HEAD_TOO_LARGE)
        if self._is_receiving_request:
            self._start_timer()

    def eof_received(self) -> bool | None:
        return self._delegate.eof_received()

    def pause_writing(self) -> None:
        self._delegate.pause_writing()

    def resume_writing(self) -> None:
        self._delegate.resume_writing()

    def shutdown(self) -> None:
        """uvicorn calls this on each of `server_state.connections` when it stops accepting connections."""
        self._connection.shutdown_signal.set_result(None)
        if self._proxy.is_discarding_output:  # A rejected connection, which uvicorn cannot close.
            self._transport.close()

    # httptools calls the three `on_` methods.

    def on_headers_complete(self) -> None:
        self._connection.pending_request_count += 1

    def on_body(self, _body: bytes) -> None:
        self._buffered_byte_count = 0

    def on_message_complete(self) -> None:
        self._buffered_byte_count = 0
        # If the response completed first, uvicorn has no keep-alive timer running, so this timer continues.
        if self._connection.pending_request_count:
            self._is_receiving_request = False
            self._cancel_timer()

    def _forward_chunk(self, chunk: bytes, *, is_upgrade: bool) -> None:
        # Outside an upgrade, uvicorn's only synchronous output is a plain-text 400, which a problem replaces.
        self._proxy.is_discarding_output = not is_upgrade
        self._delegate.data_received(chunk)
        self._proxy.is_discarding_output = False
        if self._proxy.upgraded_protocol:
            self._delegate, self._parser = self._proxy.upgraded_protocol, None
            self._is_receiving_request = False
            self._cancel_timer()
        elif self._proxy.has_discarded_output:
            self._connection.pending_request_count -= 1  # The application never receives this request.
            self._reject_request(*_MALFORMED_REQUEST)

    def _start_timer(self) -> None:
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._timeout_seconds, self._transport.close)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _reject_request(self, code: str, detail: str) -> None:
        self._parser = None
        self._is_receiving_request = self._proxy.is_discarding_output = True
        if self._connection.pending_request_count:
            self._transport.close()
            return
        problem = self._problems[code] | {"detail": detail}
        status, body = HTTPStatus(problem["status"]), json.dumps(problem)
        self._transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
            f"content-type: {MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
        )
        # Closing while the client is still sending would reset the connection and lose the response.
        self._transport.write_eof()
