"""`/metrics`, for Prometheus. The web processes write to one directory, and any of them reports for all."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import psycopg
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector
from psycopg.rows import TupleRow
from starlette.requests import Request
from starlette.responses import Response

from slotkeeper.api.live.hub import Hub
from slotkeeper.api.live.listener import Listener
from slotkeeper.api.problems import ApiError
from slotkeeper.api.requests import get_token
from slotkeeper.db.router import DatabaseRouter

SAMPLE_INTERVAL_SECONDS = 0.5

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_BACKLOG = """
    select jobs_due, oldest_job_seconds, dead_letters, unprocessed_events, oldest_event_seconds, open_alerts
    from booking_ops.backlog()
"""
_BACKLOG_GAUGES = {
    "slotkeeper_jobs_due": "Jobs that are due and that no worker has claimed.",
    "slotkeeper_oldest_job_age_seconds": "How long the oldest due job has been due.",
    "slotkeeper_dead_letters": "Jobs that are no longer retried.",
    "slotkeeper_stripe_events_unprocessed": "Stripe events that are stored and not yet applied.",
    "slotkeeper_oldest_stripe_event_age_seconds": "How long ago the oldest unprocessed event arrived.",
    "slotkeeper_open_alerts": "Alerts that wait for a tenant's staff.",
}


class _BacklogCollector(Collector):
    def __init__(self, backlog_rows: list[TupleRow] | None) -> None:
        self._backlog_rows = backlog_rows

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily(
            "slotkeeper_database_up", "Whether every database responded.", self._backlog_rows is not None
        )
        if self._backlog_rows is not None:
            for column, (name, description) in enumerate(_BACKLOG_GAUGES.items()):
                values = [0.0, *(float(row[column] or 0) for row in self._backlog_rows)]
                yield GaugeMetricFamily(name, description, max(values) if "_age_" in name else sum(values))


class Metrics:
    def __init__(self, token: str, databases: DatabaseRouter, listener: Listener, hub: Hub) -> None:
        self._token = token.encode()
        self._pools = databases.pools.values()
        self._listener = listener
        self._hub = hub
        self._get_latency_histogram = cache(
            Histogram(
                "slotkeeper_request_duration_seconds",
                "From a request's arrival to its response's headers.",
                ["method", "route", "status"],
                buckets=_BUCKETS,
            ).labels
        )
        self._listener_gauge = Gauge(
            "slotkeeper_listener_up",
            "Whether every web process receives notifications.",
            multiprocess_mode="livemin",
        )
        self._watcher_gauge = Gauge("slotkeeper_watchers", "Open live streams.", multiprocess_mode="livesum")

    def record_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._get_latency_histogram(method, route, status).observe(seconds)

    @asynccontextmanager
    async def run_sampler(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._sample_gauges_periodically())
        try:
            yield
        finally:
            task.cancel()

    async def _sample_gauges_periodically(self) -> None:
        while True:
            self._listener_gauge.set(self._listener.connected_event.is_set())
            self._watcher_gauge.set(self._hub.watcher_count)
            await asyncio.sleep(SAMPLE_INTERVAL_SECONDS)

    async def handle_request(self, request: Request) -> Response:
        if not secrets.compare_digest((get_token(request) or "").encode(), self._token):
            raise ApiError("invalid_credential")
        try:
            backlog_rows = [row for pool in self._pools for row in await pool.fetch_rows(_BACKLOG)]
        except psycopg.Error:
            backlog_rows = None
        return Response(_render_metrics(backlog_rows), media_type=CONTENT_TYPE_LATEST)


def _render_metrics(backlog_rows: list[TupleRow] | None) -> bytes:
    _remove_dead_process_gauges()
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_BacklogCollector(backlog_rows))
    return generate_latest(registry)


def _remove_dead_process_gauges() -> None:
    """Removes the gauges of processes that have exited. Their request counts remain."""
    for path in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob("gauge_livemin_*.db"):
        pid = int(path.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except (ProcessLookupError, PermissionError):
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
