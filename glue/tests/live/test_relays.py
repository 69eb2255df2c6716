"""Notifications from an additional database: a moved tenant's, or a Citus node."""

import asyncio

from slotkeeper.api.live.hub import Hub
from slotkeeper.api.live.listener import Listener
from slotkeeper.api.live.relay import Relay
from slotkeeper.api.live.watcher import REFRESH
from slotkeeper.db.pool import Pool

PAYLOAD = '{"resource":"room"}'


class DelayedRelay(Relay):
    async def _update_subscriptions(self, connection):
        await asyncio.sleep(0.2)
        await super()._update_subscriptions(connection)


def run_with_two_databases(main_database, other_database, run_scenario):
    async def run():
        hub = Hub()
        async with (
            Pool(main_database.server_url, 1) as pool,
            Pool(other_database.server_url, 1) as other_pool,
        ):
            relay = DelayedRelay(other_database.server_url, other_pool, hub)
            async with Listener(main_database.server_url, pool, hub).run_in_background(), asyncio.timeout(20):
                return await run_scenario(hub, relay, other_pool)

    return asyncio.run(run())


def test_stream_opens_only_after_every_database_listens(database, empty_database):
    async def run_scenario(hub, relay, other_pool):
        async with relay.run_in_background():
            await relay.connected_event.wait()
            watcher = await hub.add_watcher("courts")
            await other_pool.fetch_value("select pg_notify('courts', %s)", PAYLOAD)
            return await watcher.wait_for_messages()

    assert [message.text for message in run_with_two_databases(database, empty_database, run_scenario)] == [
        PAYLOAD
    ]


def test_stream_opens_while_database_is_down_and_refreshes_on_reconnect(database, empty_database):
    async def run_scenario(hub, relay, _):
        watcher = await hub.add_watcher("courts")
        async with relay.run_in_background():
            return await watcher.wait_for_messages()

    assert run_with_two_databases(database, empty_database, run_scenario) == [REFRESH]
