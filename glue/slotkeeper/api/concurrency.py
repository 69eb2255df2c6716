"""Shares the pool fairly between tenants, and sheds load instead of queueing without bound."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import LiteralString

from psycopg.rows import TupleRow

from slotkeeper.api.problems import ApiError
from slotkeeper.db.limiter import ConcurrencyLimiter
from slotkeeper.db.pool import ACQUIRE_TIMEOUT_SECONDS
from slotkeeper.db.router import DatabaseRouter

MAX_REQUESTS_PER_QUEUE = 1000
MAX_REQUESTS = 4000
STALL_THRESHOLD_SECONDS = 0.05


@dataclass(slots=True)
class _QueueState:
    request_count: int = 0
    progressed_at: float = field(default_factory=monotonic)


class TenantConcurrencyLimiter:
    """Limits the connections of each queue, so that a stalled queue delays no other.

    A `queue_key` is a tenant and a class of request: "GET", "POST", "cors" or "stripe".
    """

    def __init__(self, databases: DatabaseRouter, pool_size: int) -> None:
        self._databases = databases
        self._limiter = ConcurrencyLimiter(pool_size)
        self._queues: dict[Hashable, _QueueState] = {}
        self._request_count = 0

    def is_stalled(self, queue_key: Hashable) -> bool:
        queue = self._queues.get(queue_key)
        return queue is not None and queue.progressed_at < monotonic() - STALL_THRESHOLD_SECONDS

    async def fetch_rows(
        self, queue_key: Hashable, query: LiteralString | bytes, arguments: Sequence[object]
    ) -> list[TupleRow]:
        queue = self._queues.get(queue_key) or _QueueState()
        if queue.request_count >= MAX_REQUESTS_PER_QUEUE or self._request_count >= MAX_REQUESTS:
            raise ApiError("busy")

        self._queues[queue_key] = queue
        queue.request_count += 1
        self._request_count += 1
        try:
            await self._limiter.acquire(queue_key, ACQUIRE_TIMEOUT_SECONDS)
            try:
                return await self._databases.fetch_rows(query, arguments)
            finally:
                queue.progressed_at = monotonic()
                self._limiter.release(queue_key)
        except TimeoutError:
            raise ApiError("busy") from None
        finally:
            queue.request_count -= 1
            self._request_count -= 1
            if not queue.request_count:
                del self._queues[queue_key]
