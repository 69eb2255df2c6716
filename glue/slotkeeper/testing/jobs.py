"""Runs the worker's jobs in the test process, so that a test decides when they run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from anyio.from_thread import BlockingPortal, start_blocking_portal

from slotkeeper.db.pool import Pool
from slotkeeper.settings import ConnectSettings, MessageSettings
from slotkeeper.vault import Vault
from slotkeeper.worker.calls import ExternalCallDispatcher
from slotkeeper.worker.jobs import run_next_job


class JobRunner:
    """Has its own event loop in a thread, so synchronous and asynchronous tests can both call it."""

    def __init__(
        self, portal: BlockingPortal, pool: Pool, vault: Vault, connect: ConnectSettings | None
    ) -> None:
        self._portal = portal
        self._pool = pool
        self._vault = vault
        self._connect = connect
        self._dispatchers: dict[MessageSettings, ExternalCallDispatcher] = {}

    @classmethod
    @contextmanager
    def start(cls, server_url: str, vault: Vault, connect: ConnectSettings | None = None) -> Iterator[Self]:
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(Pool(server_url, 1)) as pool,
        ):
            runner = cls(portal, pool, vault, connect)
            try:
                yield runner
            finally:
                for dispatcher in runner._dispatchers.values():
                    portal.call(dispatcher.close)

    def run_due_jobs(self, tenant: str, settings: MessageSettings) -> None:
        """Runs the jobs of all of the tenant's queues, and the jobs that they enqueue, until none is due."""
        query = "select lane from booking_ops.tenants_with_work() where tenant = %s"
        while queues := self._portal.call(self._pool.fetch_rows, query, [tenant]):
            # A due job that another transaction has locked is listed, but cannot be claimed.
            if not sum(self.drain_queue(tenant, queue, settings) for (queue,) in queues):
                return

    def drain_queue(self, tenant: str, queue: str = "core", settings: MessageSettings | None = None) -> int:
        """Runs the due jobs of one queue, and returns their count."""
        settings = settings or MessageSettings()
        if settings not in self._dispatchers:
            self._dispatchers[settings] = ExternalCallDispatcher(settings, self._vault, self._connect)
        job_count = 0
        while self._portal.call(run_next_job, self._pool, self._dispatchers[settings], tenant, None, queue):
            job_count += 1
        return job_count
