"""Lets concurrent holds, or reads of availability, share one statement and one commit.

Each request runs in its own subtransaction, and none gets its response before the commit. Only fast calls
can share a batch. A request that would wait for a lock is returned to run alone, so batches cannot deadlock.
PostgreSQL cancels a batch that runs for STATEMENT_TIMEOUT_MS, and its tenants then run alone for a period
that grows while their batches keep timing out.
"""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

import psycopg
from cachetools import LRUCache
from psycopg import sql
from psycopg.rows import TupleRow

from slotkeeper.db.pool import Pool

MAX_CONCURRENT_BATCHES = 3
STATEMENT_TIMEOUT_MS = 50
# A request that has not started by then is skipped and runs alone, so a batch rarely reaches its timeout.
START_TIMEOUT_MS = 30
MAX_QUEUE_SECONDS = 0.02
IDLE_SECONDS = 1
MIN_EXCLUSION_SECONDS = 0.25
MAX_EXCLUSION_SECONDS = 64
BUSY_STATUS = 503

# The array makes the rows arrive together. Sent separately, each row would wake this process.
_STATEMENT = sql.SQL("""
    select * from unnest(array(
      select case when clock_timestamp() < statement_timestamp() + {start_timeout_ms} * interval '1 ms'
        then {wrapper}(tenant, token, parameters, body, idempotency_key, visitor, true) end
      from unnest(%b::text[], %b::text[], %b::bytea[], %b::bytea[], %b::text[], %b::text[])
        request (tenant, token, parameters, body, idempotency_key, visitor)
    ))
""")


@dataclass(slots=True)
class _TenantState:
    requested_at: float = float("-inf")
    pending_count: int = 0
    excluded_until: float = 0
    next_exclusion_seconds: float = MIN_EXCLUSION_SECONDS

    def record_timeout(self) -> None:
        if self.excluded_until < (now := monotonic()):
            self.excluded_until = now + self.next_exclusion_seconds
            self.next_exclusion_seconds = min(self.next_exclusion_seconds * 4, MAX_EXCLUSION_SECONDS)

    def record_status(self, status: int) -> None:
        if status == BUSY_STATUS:
            # The tenant's next requests would probably wait for the same lock.
            self.excluded_until = max(self.excluded_until, monotonic() + MIN_EXCLUSION_SECONDS)
        else:
            self.next_exclusion_seconds = MIN_EXCLUSION_SECONDS


@dataclass(slots=True)
class _Request:
    arguments: Sequence[object]
    tenant: _TenantState
    result: asyncio.Future[TupleRow | None]

    def resolve(self, outcome: TupleRow | psycopg.Error | None) -> None:
        if self.result.cancelled():
            return
        if isinstance(outcome, psycopg.Error):
            self.result.set_exception(outcome)
        else:
            self.result.set_result(outcome)


class RequestBatcher:
    def __init__(self, pool: Pool, function_name: str, batch_size: int) -> None:
        self._pool = pool
        self._statement = _STATEMENT.format(
            wrapper=sql.Identifier("booking_json", function_name), start_timeout_ms=START_TIMEOUT_MS
        ).as_bytes()
        self._batch_size = batch_size
        self._tenants: LRUCache[object, _TenantState] = LRUCache(1000)
        self._queue: deque[_Request] = deque()
        self._queue_timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        # The tasks that the queue may wait for. All are removed once it has waited MAX_QUEUE_SECONDS.
        self._senders: set[asyncio.Task[None]] = set()

    async def submit_request(self, arguments: Sequence[object]) -> TupleRow | None:
        """Returns the result row, or None if the request had no effect and must run outside a batch."""
        if not (tenant := self._tenants.get(arguments[0])):
            tenant = self._tenants[arguments[0]] = _TenantState()
        now = monotonic()
        was_idle, tenant.requested_at = tenant.requested_at < now - IDLE_SECONDS, now
        # An idle tenant gains nothing from a batch, and excess requests must wait in the tenant's own queue.
        if was_idle or tenant.excluded_until > now or tenant.pending_count >= 2 * self._batch_size:
            return None

        request = _Request(arguments, tenant, asyncio.get_running_loop().create_future())
        self._queue.append(request)
        if len(self._senders) < MAX_CONCURRENT_BATCHES and self._should_send(
            running_batch_count=len(self._senders)
        ):
            self._start_sender()
        elif not self._queue_timer:
            self._queue_timer = asyncio.get_running_loop().call_later(MAX_QUEUE_SECONDS, self._flush_queue)
        tenant.pending_count += 1
        try:
            return await request.result
        finally:
            tenant.pending_count -= 1

    def _should_send(self, running_batch_count: int) -> bool:
        """With no other batch running, any request is sent at once. Otherwise only a full batch is."""
        return len(self._queue) >= (self._batch_size if running_batch_count else 1)

    def _start_sender(self) -> None:
        task = asyncio.create_task(self._send_batches())
        self._senders.add(task)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _flush_queue(self) -> None:
        """Stops waiting for the running batches, which may be slow or on a silent connection."""
        self._queue_timer = None
        self._senders.clear()
        for _ in range(0, len(self._queue), self._batch_size):
            self._start_sender()

    async def _send_batches(self) -> None:
        task = asyncio.current_task()
        try:
            while batch := self._dequeue_batch():
                await self._send_batch(batch)
                if task not in self._senders or not self._should_send(
                    running_batch_count=len(self._senders) - 1
                ):
                    break
        finally:
            self._senders.discard(task)

    def _dequeue_batch(self) -> list[_Request]:
        batch: list[_Request] = []
        now = monotonic()
        while self._queue and len(batch) < self._batch_size:
            request = self._queue.popleft()
            if request.tenant.excluded_until > now:
                request.resolve(None)
            else:
                batch.append(request)
        if self._queue_timer and not self._queue:
            self._queue_timer.cancel()
            self._queue_timer = None
        elif self._queue and not self._queue_timer:
            self._queue_timer = asyncio.get_running_loop().call_later(MAX_QUEUE_SECONDS, self._flush_queue)
        return batch

    async def _send_batch(self, batch: list[_Request]) -> None:
        columns = list(map(list, zip(*(request.arguments for request in batch), strict=True)))
        try:
            rows = await self._pool.fetch_rows(
                self._statement, columns, statement_timeout_ms=STATEMENT_TIMEOUT_MS
            )
        except psycopg.Error as error:
            # Only a server error on a connection that is still open proves that nothing was committed.
            is_rolled_back = error.diag.severity_nonlocalized == "ERROR"
            for request in batch:
                if isinstance(error, psycopg.errors.QueryCanceled):
                    request.tenant.record_timeout()
                request.resolve(None if is_rolled_back else error)
        else:
            for request, row in zip(batch, rows, strict=True):
                if status := row[0]:  # Null if the request was skipped.
                    request.tenant.record_status(status)
                request.resolve(None if status in (None, BUSY_STATUS) else row)
