"""The process's one LISTEN connection, subscribed to exactly the hub's channels."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

import psycopg
from psycopg import sql

from slotkeeper.api.live.hub import Channel, Hub
from slotkeeper.api.live.watcher import HEARTBEAT, REFRESH
from slotkeeper.db.deadlines import AsyncConnection
from slotkeeper.db.pool import Pool
from slotkeeper.db.problems import format_error_reason
from slotkeeper.settings import get_database_timeout

POLL_SECONDS = 0.05
HEARTBEAT_SECONDS = 15
RETRY_DELAY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Listener:
    def __init__(self, url: str, pool: Pool, hub: Hub) -> None:
        self.connected_event = asyncio.Event()
        self._url = url
        # The cache is stale until silence is detected, and no statement here is slow.
        self._timeout_seconds = get_database_timeout() / 2
        self._pool = pool
        self._hub = hub
        self._subscribed_names: set[str] = set()
        self._subscription_event = asyncio.Event()
        self._interrupted_names: set[str] = set()
        self._last_failure_reason = ""

    @asynccontextmanager
    async def run_in_background(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._listen_with_retries())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def wait_for_subscription(self, name: str) -> None:
        """Waits for the LISTEN on the hub's channel `name`, unless the listener is disconnected."""
        while self.connected_event.is_set() and name not in self._subscribed_names:
            self._subscription_event.clear()
            await self._subscription_event.wait()

    async def _listen_with_retries(self) -> None:
        while True:
            try:
                async with await self._open_connection() as connection:
                    await self._verify_notifications(connection)
                    self._last_failure_reason = ""
                    self._interrupted_names |= self._get_active_channels().keys()
                    self.connected_event.set()
                    await self._receive_notifications(connection)
            except psycopg.Error as error:
                self.connected_event.clear()
                self._subscribed_names.clear()
                self._subscription_event.set()
                await self._suspend_channels()
                if (reason := format_error_reason(error)) != self._last_failure_reason:
                    log.warning("live updates and the cache are off: %s", reason)
                    self._last_failure_reason = reason
            await asyncio.sleep(RETRY_DELAY_SECONDS)

    async def _open_connection(self) -> AsyncConnection:
        return await AsyncConnection.connect(
            self._url,
            name="slotkeeper listener",
            timeout_seconds=self._timeout_seconds,
            max_seconds=self._timeout_seconds,
            prepare_threshold=None,
        )

    async def _verify_notifications(self, connection: AsyncConnection) -> None:
        """A transaction pooler accepts LISTEN and delivers nothing, which would leave the cache stale."""
        probe_channel = f"slotkeeper_probe_{secrets.token_hex(8)}"
        await connection.execute(sql.SQL("listen {}").format(sql.Identifier(probe_channel)))
        await self._pool.fetch_value("select pg_notify(%s, '')", probe_channel)
        if not [
            notification
            async for notification in connection.notifies(timeout=self._timeout_seconds * 0.75, stop_after=1)
        ]:
            raise psycopg.OperationalError(
                "LISTEN receives no notifications. Set SLOTKEEPER_LISTEN_URL to a direct connection."
            )
        await connection.execute("unlisten *")

    async def _receive_notifications(self, connection: AsyncConnection) -> None:
        next_heartbeat = monotonic() + HEARTBEAT_SECONDS
        next_ping = monotonic() + self._timeout_seconds / 2
        while True:
            if monotonic() > next_ping:
                # A connection that only listens has no call that could time out. An empty pipeline is a
                # round trip that leaves the last LISTEN visible in pg_stat_activity.
                async with connection.pipeline():
                    pass
                next_ping = monotonic() + self._timeout_seconds / 2
            await self._update_subscriptions(connection)
            async for notification in connection.notifies(timeout=POLL_SECONDS):
                self._hub.publish_notification(notification.channel, notification.payload)
            if monotonic() > next_heartbeat:
                next_heartbeat = monotonic() + HEARTBEAT_SECONDS
                for channel in self._hub.channels.values():
                    channel.broadcast(HEARTBEAT)

    async def _update_subscriptions(self, connection: AsyncConnection) -> None:
        self._prune_channels()
        required_names, subscribed_names = set(self._hub.channels), self._subscribed_names
        if required_names != subscribed_names:
            self._subscribed_names = required_names & subscribed_names
            await connection.execute(
                sql.SQL("; ").join(
                    sql.SQL("listen {}" if name in required_names else "unlisten {}").format(
                        sql.Identifier(name)
                    )
                    for name in required_names ^ subscribed_names
                )
            )
            for name in required_names - subscribed_names:
                if channel := self._hub.channels.get(name):
                    self._activate_channel(channel)
                    if name in self._interrupted_names:
                        channel.broadcast(REFRESH)
            self._subscribed_names = required_names
            self._subscription_event.set()
        self._interrupted_names.clear()

    def _prune_channels(self) -> None:
        self._hub.remove_unused_channels()

    def _activate_channel(self, channel: Channel) -> None:
        channel.start_listening()

    def _deactivate_channel(self, channel: Channel) -> None:
        channel.stop_listening()

    def _get_active_channels(self) -> dict[str, Channel]:
        return {
            name: channel for name, channel in self._hub.channels.items() if channel.listening_event.is_set()
        }

    async def _suspend_channels(self) -> None:
        for name, channel in self._get_active_channels().items():
            self._interrupted_names.add(name)
            self._deactivate_channel(channel)
        if not self._last_failure_reason:
            await self._pool.replace_connections()
