"""One connected client's queue of messages."""

import asyncio
import json
from typing import NamedTuple, Self

MAX_BACKLOG = 5000


class Message(NamedTuple):
    """Encoded once for all watchers: `text` for a WebSocket, and `event` for server-sent events."""

    text: str
    event: bytes

    @classmethod
    def create(cls, message_type: str, text: str | None = None) -> Self:
        text = text or json.dumps({"type": message_type})
        return cls(text, f"event: {message_type}\ndata: {text}\n\n".encode())


REFRESH = Message.create("refresh")
RECONNECT = Message.create("reconnect")
# Keeps proxies from closing an idle event stream. WebSockets have pings of their own.
HEARTBEAT = Message("", b":\n\n")


class Watcher:
    def __init__(self, channel: str) -> None:
        self.channel = channel
        # Resolved when a message arrives while MAX_BACKLOG messages are unsent.
        self.overflow_signal: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._backlog: list[Message] = []
        self._message_event = asyncio.Event()
        self._is_closed = False

    def push(self, message: Message) -> None:
        """Never waits, so a slow client cannot slow the others."""
        if len(self._backlog) < MAX_BACKLOG:
            self._backlog.append(message)
            self._message_event.set()
        elif not self.overflow_signal.done():
            self.overflow_signal.set_result(None)

    def close(self) -> None:
        self._is_closed = True
        self._message_event.set()

    async def wait_for_messages(self) -> list[Message]:
        """Returns every queued message. Returns an empty list once the watcher is closed and drained."""
        if not self._is_closed:
            await self._message_event.wait()
            self._message_event.clear()
        messages, self._backlog = self._backlog, []
        return messages
