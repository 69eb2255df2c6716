"""GET /live, as server-sent events or a WebSocket."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from cachetools import TTLCache
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from slotkeeper.api.connection import Connection
from slotkeeper.api.live.hub import Hub
from slotkeeper.api.live.watcher import RECONNECT, Message, Watcher
from slotkeeper.api.operations import Operations
from slotkeeper.api.problems import ApiError

MAX_WATCHERS = 20_000
SERVICE_RESTART_CLOSE_CODE = 1012
# How long a stream continues after `reconnect`, so that its client can open the next without a gap.
HANDOVER_SECONDS = 2

MessageSender = Callable[[list[Message]], Awaitable[None]]


async def _stream_messages(
    watcher: Watcher, send_messages: MessageSender, scope: Scope, receive: Receive
) -> bool:
    """Returns true after a handover at shutdown, and false if the client disconnected or was dropped."""
    connection: Connection = scope["state"]["connection"]

    def start_handover(_: object) -> None:
        watcher.push(RECONNECT)
        loop = asyncio.get_running_loop()
        loop.call_later(HANDOVER_SECONDS, watcher.close)
        loop.call_later(HANDOVER_SECONDS + 1, connection.transport.abort)

    async def send_queued_messages() -> None:
        while messages := await watcher.wait_for_messages():
            await send_messages(messages)

    async def wait_for_disconnect() -> None:
        while not (await receive())["type"].endswith("disconnect"):
            pass

    connection.shutdown_signal.add_done_callback(start_handover)
    send_task = asyncio.create_task(send_queued_messages())
    disconnect_task = asyncio.create_task(wait_for_disconnect())
    try:
        await asyncio.wait(
            [send_task, disconnect_task, watcher.overflow_signal], return_when=asyncio.FIRST_COMPLETED
        )
        is_handed_over = send_task.done() and send_task.exception() is None
        if not is_handed_over:
            # A graceful close would wait indefinitely for a client that does not read.
            connection.transport.abort()
        return is_handed_over
    finally:
        connection.shutdown_signal.remove_done_callback(start_handover)
        send_task.cancel()
        disconnect_task.cancel()


class _EventStream(Response):
    def __init__(self, hub: Hub, watcher: Watcher) -> None:
        self._hub = hub
        self._watcher = watcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write_body(body: bytes, *, more_body: bool = True) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": more_body})

        async def send_messages(messages: list[Message]) -> None:
            await write_body(b"".join([message.event for message in messages]))

        headers = [
            (b"content-type", b"text/event-stream"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),
        ]
        try:
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await write_body(b"retry: 1000\n\n")
            if scope["method"] == "HEAD" or await _stream_messages(
                self._watcher, send_messages, scope, receive
            ):
                await write_body(b"", more_body=False)
        finally:
            self._hub.remove_watcher(self._watcher)


class Streams:
    def __init__(self, operations: Operations, hub: Hub) -> None:
        self._operations = operations
        self._hub = hub
        self._channel_lookups: TTLCache[tuple[str, str], asyncio.Task[str]] = TTLCache(10_000, ttl=60)

    async def serve_event_stream(self, request: Request) -> Response:
        return _EventStream(self._hub, await self._create_watcher(request))

    async def serve_websocket(self, socket: WebSocket) -> None:
        watcher = await self._create_watcher(socket)
        try:
            await socket.accept()
            if await _stream_messages(watcher, partial(_send_frames, socket), socket.scope, socket.receive):
                await socket.close(SERVICE_RESTART_CLOSE_CODE)
        except WebSocketDisconnect:
            pass
        finally:
            self._hub.remove_watcher(watcher)

    async def _create_watcher(self, request: HTTPConnection) -> Watcher:
        """Waits for the LISTEN, so a client that reads availability after connecting misses no change."""
        channel = await self._get_channel_name(request)
        if self._hub.watcher_count >= MAX_WATCHERS:
            raise ApiError("busy")
        try:
            return await self._hub.add_watcher(channel)
        except TimeoutError:
            raise ApiError("busy") from None

    async def _get_channel_name(self, request: HTTPConnection) -> str:
        key = (request.path_params["tenant"], request.query_params.get("location", "").replace("\0", "?"))
        if key not in self._channel_lookups:
            await self._operations.check_rate_limit(request)
        # After a restart all clients reconnect at once, so they share one lookup.
        if not (lookup := self._channel_lookups.get(key)):
            lookup = self._channel_lookups[key] = asyncio.create_task(self._fetch_channel_name(key))
        return await asyncio.shield(lookup)

    async def _fetch_channel_name(self, key: tuple[str, str]) -> str:
        try:
            [(channel,)] = await self._operations.database.fetch_rows(
                (key[0], "GET"), "select booking.live_channel(%s, null, %s)", key
            )
        except Exception:
            self._channel_lookups.pop(key, None)
            raise
        return str(channel)


async def _send_frames(socket: WebSocket, messages: list[Message]) -> None:
    for message in messages:
        if message.text:
            await socket.send_text(message.text)
