"""`slotkeeper worker`: polls for the queues that have due jobs, and runs each with equal concurrency."""

import asyncio
import logging
import signal
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import LiteralString

import psycopg
from psycopg.rows import TupleRow

from slotkeeper.db.limiter import ConcurrencyLimiter
from slotkeeper.db.pool import Pool
from slotkeeper.db.preflight import check_database
from slotkeeper.db.problems import format_error_reason
from slotkeeper.db.router import DatabaseRouter
from slotkeeper.logs import configure_logging
from slotkeeper.settings import Settings, get_database_urls
from slotkeeper.vault import Vault
from slotkeeper.worker.calls import ExternalCallDispatcher
from slotkeeper.worker.jobs import run_next_job

POLL_SECONDS = 0.25
MAX_CONCURRENT_JOBS_PER_QUEUE = 4
# Longer than the lock_timeout of advance_job, so a call outlasts the blocked calls ahead of it.
QUEUE_TIMEOUT_SECONDS = 15

log = logging.getLogger(__name__)


class _TenantLimitedPool:
    """Limits each tenant's share of `pool`, however many queues its jobs are in."""

    def __init__(self, pool: Pool, pool_size: int) -> None:
        self._pool = pool
        self._limiter = ConcurrencyLimiter(pool_size)

    async def fetch_rows(self, query: LiteralString, arguments: Sequence[object]) -> list[TupleRow]:
        tenant = arguments[0]
        try:
            await self._limiter.acquire(tenant, QUEUE_TIMEOUT_SECONDS)
        except TimeoutError:
            raise psycopg.OperationalError(
                f"the tenant's other jobs used all of its connections for {QUEUE_TIMEOUT_SECONDS} s"
            ) from None
        try:
            return await self._pool.fetch_rows(query, arguments)
        finally:
            self._limiter.release(tenant)


class Worker:
    def __init__(
        self, pool: Pool, pool_size: int, calls: ExternalCallDispatcher, stop_event: asyncio.Event
    ) -> None:
        self._stop_event = stop_event
        self._pool = pool
        self._job_pool = _TenantLimitedPool(pool, pool_size)
        self._calls = calls
        self._task_counts: Counter[tuple[str, str]] = Counter()

    async def run(self) -> None:
        """Runs until `stop_event` is set and the running jobs have finished."""
        async with asyncio.TaskGroup() as tasks:
            while not self._stop_event.is_set():
                for tenant, queue in await self._list_due_queues():
                    if self._task_counts[tenant, queue] < MAX_CONCURRENT_JOBS_PER_QUEUE:
                        self._task_counts[tenant, queue] += 1
                        tasks.create_task(self._drain_queue(tenant, queue))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stop_event.wait(), POLL_SECONDS)

    async def _list_due_queues(self) -> list[TupleRow]:
        try:
            return await self._pool.fetch_rows("select * from booking_ops.tenants_with_work()")
        except psycopg.Error as error:
            log.warning("cannot poll for due jobs: %s", format_error_reason(error))
            return []

    async def _drain_queue(self, tenant: str, queue: str) -> None:
        try:
            while not self._stop_event.is_set() and await run_next_job(
                self._job_pool, self._calls, tenant, queue=queue
            ):
                pass
        except psycopg.Error as error:
            log.warning("cannot run jobs of tenant %s: %s", tenant, format_error_reason(error))
        finally:
            self._task_counts[tenant, queue] -= 1


async def _run_workers(settings: Settings) -> None:
    calls = ExternalCallDispatcher(settings.messages, Vault(settings.encryption_keys), settings.connect)
    if not settings.messages.smtp:
        log.warning("SLOTKEEPER_SMTP_URL is not set, so mail will be skipped")
    stop_event = asyncio.Event()
    async with DatabaseRouter(get_database_urls("DATABASE"), settings.pool_size) as databases:
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signal_number, stop_event.set)
        log.info("worker started")
        workers = [Worker(pool, settings.pool_size, calls, stop_event) for pool in databases.pools.values()]
        await asyncio.gather(*(worker.run() for worker in workers))
    await calls.close()


def run_worker() -> None:
    configure_logging()
    settings = Settings.from_environment()
    for url in get_database_urls("DATABASE").values():
        check_database(url)  # Exit on a configuration error instead of logging it at every poll.
    asyncio.run(_run_workers(settings))
