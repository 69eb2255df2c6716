"""The connection pool of the server and the worker. Each call is one transaction."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, LiteralString, Self

from psycopg.pq import TransactionStatus
from psycopg.rows import TupleRow
from psycopg_pool import AsyncConnectionPool

from slotkeeper.db.deadlines import AsyncConnection, DatabaseTimeoutError

ACQUIRE_TIMEOUT_SECONDS = 3
# The length of a job's lease, after which another worker repeats the step anyway.
MAX_STATEMENT_SECONDS = 120
# How often idle connections return to psycopg's pool, which closes the expired and the surplus ones.
RETURN_INTERVAL_SECONDS = 30

log = logging.getLogger(__name__)


async def _disable_prepare_behind_pooler(connection: AsyncConnection) -> None:
    """A pooler switches sessions, which loses prepared statements. It is detected by its synthetic pid."""
    cursor = await connection.execute("select pg_backend_pid()")
    if await cursor.fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None


class Pool:
    """Reuses the most recently used connection first, because its backend has warm CPU caches.

    psycopg's pool is FIFO, so this class keeps idle connections checked out, on a stack.
    """

    def __init__(self, url: str, size: int) -> None:
        self._pool: AsyncConnectionPool[AsyncConnection] = AsyncConnectionPool(
            url,
            connection_class=AsyncConnection,
            min_size=min(size, 2),
            max_size=size,
            open=False,
            configure=_disable_prepare_behind_pooler,
            timeout=ACQUIRE_TIMEOUT_SECONDS,
            # The delay between attempts doubles, so a long timeout would delay recovery after a restart.
            reconnect_timeout=ACQUIRE_TIMEOUT_SECONDS,
            kwargs={"name": "slotkeeper", "max_seconds": MAX_STATEMENT_SECONDS},
        )
        self._idle_connections: list[AsyncConnection] = []
        self._waiter_count = 0
        # Incremented when the stack is emptied. A connection that was in use then is not pushed on it.
        self._generation = 0

    async def __aenter__(self) -> Self:
        await self._pool.open()
        self._return_task = asyncio.create_task(self._return_connections_periodically())
        return self

    async def __aexit__(self, *_exception: object) -> None:
        self._return_task.cancel()
        await self._return_idle_connections()
        await self._pool.close()

    async def fetch_rows(
        self,
        query: LiteralString | bytes,
        arguments: Sequence[object] = (),
        statement_timeout_ms: int | None = None,
    ) -> list[TupleRow]:
        """`statement_timeout_ms` makes PostgreSQL cancel `query`. It does not apply to the commit."""
        generation = self._generation
        connection = (
            self._idle_connections.pop() if self._idle_connections else await self._check_out_connection()
        )
        try:
            if statement_timeout_ms is None:
                cursor = await connection.execute(query, arguments)
            else:
                # A pipeline is one transaction and one round trip, so the setting is safe behind a pooler.
                async with connection.pipeline():
                    await connection.execute(
                        "select set_config('statement_timeout', %s, true)", [str(statement_timeout_ms)]
                    )
                    cursor = await connection.execute(query, arguments)
            return await cursor.fetchall()
        except DatabaseTimeoutError as error:
            log.warning("a database call timed out: %s", error)
            raise
        finally:
            is_idle = connection.pgconn.transaction_status == TransactionStatus.IDLE
            if is_idle and generation == self._generation and not self._waiter_count:
                self._idle_connections.append(connection)
            else:
                is_broken = connection.broken
                await self._pool.putconn(connection)
                if is_broken:
                    await self.replace_connections()

    async def fetch_value(self, query: LiteralString, *arguments: object) -> Any:
        [(value,)] = await self.fetch_rows(query, arguments)
        return value

    async def replace_connections(self) -> None:
        """When one connection is broken the others usually are too, and each would fail one request."""
        await self._return_idle_connections()
        await self._pool.drain()

    async def _check_out_connection(self) -> AsyncConnection:
        self._waiter_count += 1
        try:
            return await self._pool.getconn()
        finally:
            self._waiter_count -= 1

    async def _return_idle_connections(self) -> None:
        self._generation += 1
        while self._idle_connections:
            await self._pool.putconn(self._idle_connections.pop())

    async def _return_connections_periodically(self) -> None:
        while True:
            await asyncio.sleep(RETURN_INTERVAL_SECONDS)
            await self._return_idle_connections()
