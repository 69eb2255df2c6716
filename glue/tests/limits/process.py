"""Maps each limit of a process to a function that makes `n` attempts and counts the accepted ones.

The functions call the server's classes directly, because HTTP would need more sockets than a test may open.
"""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from starlette.requests import Request

from slotkeeper.api import rate_limit
from slotkeeper.api.live.hub import Hub
from slotkeeper.api.live.watcher import REFRESH, Watcher
from slotkeeper.api.operations import Operations
from slotkeeper.api.problems import ApiError
from slotkeeper.api.streams import Streams
from slotkeeper.db.router import DatabaseRouter
from slotkeeper.settings import MAIN_DATABASE, Settings


@asynccontextmanager
async def _open_operations(hub):
    settings = Settings.from_environment()
    async with DatabaseRouter({MAIN_DATABASE: settings.database_url}, 1) as databases:
        yield Operations(databases, hub, settings)


def _build_request(venue):
    scope = {"type": "http", "headers": [], "client": ("127.0.0.1", 1), "query_string": b"location=main"}
    return Request(scope | {"path_params": {"tenant": venue.code}})


async def _count_accepted(n, attempt, code):
    for accepted_count in range(n):
        try:
            await attempt()
        except ApiError as error:
            if error.code != code:
                raise
            return accepted_count
    return n


async def _count_burst_and_refill(venue, n):
    """Counts a new visitor's accepted requests at one instant, and again one second later."""
    async with _open_operations(Hub()) as operations:
        counts = []
        for now in (1000, 1001):
            with patch.object(rate_limit, "monotonic", lambda now=now: now):
                counts.append(
                    await _count_accepted(
                        n, lambda: operations.check_rate_limit(_build_request(venue)), "rate_limited"
                    )
                )
        return counts


async def _measure_rate(venue, n):
    return (await _count_burst_and_refill(venue, n * 100))[1]


async def _measure_burst(venue, n):
    burst, rate = await _count_burst_and_refill(venue, n * 100)
    return burst / rate


def _build_queue_counter(queue_count):
    async def count_queued_requests(venue, n):
        async with _open_operations(Hub()) as operations:
            query = "select pg_sleep(0.1) where %s <> ''", [venue.code]
            requests = [
                asyncio.create_task(operations.database.fetch_rows(index % queue_count, *query))
                for index in range(n)
            ]
            await asyncio.sleep(0)
            error_codes = [request.exception().code for request in requests if request.done()]
            for request in requests:
                request.cancel()
            await asyncio.wait(requests)
            assert await operations.database.fetch_rows(0, "select %s", [venue.code]) == [(venue.code,)]
            return n - error_codes.count("busy")

    return count_queued_requests


async def _count_watchers(venue, n):
    hub = Hub()
    hub.retain_channel(
        venue.stack.query_as_server("select booking.live_channel(%s, null, 'main')", venue.code)
    ).start_listening()
    async with _open_operations(hub) as operations:
        streams, request = Streams(operations, hub), _build_request(venue)
        return await _count_accepted(n, lambda: streams.serve_event_stream(request), "busy")


async def _count_queued_messages(_venue, n):
    watcher = Watcher("any")
    for pushed_count in range(n):
        watcher.push(REFRESH)
        if watcher.overflow_signal.done():
            return pushed_count
    return n


PROCESS_LIMITS = {
    "Requests to a process": _measure_rate,
    "Burst of requests": _measure_burst,
    "Requests in one queue": _build_queue_counter(1),
    "Requests in all queues": _build_queue_counter(5),
    "Open live streams": _count_watchers,
    "Unread messages of a live stream": _count_queued_messages,
}
