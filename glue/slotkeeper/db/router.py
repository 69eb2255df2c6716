"""Sends each call to the database that stores its tenant.

There is no routing table. A moved tenant's old database reports the new one in an error, and that is cached.
"""

import logging
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from typing import LiteralString, Self

import psycopg
from psycopg.rows import TupleRow

from slotkeeper.db.pool import Pool
from slotkeeper.db.problems import get_moved_database, is_unknown_tenant
from slotkeeper.settings import MAIN_DATABASE, get_url_variable_name

log = logging.getLogger(__name__)


class DatabaseRouter:
    def __init__(self, urls: Mapping[str, str], pool_size: int) -> None:
        self.pools = {name: Pool(url, pool_size) for name, url in urls.items()}
        self.main_pool = self.pools[MAIN_DATABASE]
        self._pools_by_tenant: dict[object, Pool] = {}
        self._exit_stack = AsyncExitStack()

    async def __aenter__(self) -> Self:
        for pool in self.pools.values():
            await self._exit_stack.enter_async_context(pool)
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self._exit_stack.aclose()

    def get_pool(self, tenant: object) -> Pool:
        """Returns the pool of the database in which `tenant` was last found."""
        return self._pools_by_tenant.get(tenant, self.main_pool)

    def forget_route(self, tenant: object) -> bool:
        """Returns whether a route was cached. A deleted tenant's code can be reused in the main database."""
        return self._pools_by_tenant.pop(tenant, self.main_pool) is not self.main_pool

    async def fetch_rows(self, query: LiteralString | bytes, arguments: Sequence[object]) -> list[TupleRow]:
        """`arguments[0]` must be the tenant."""
        tenant = arguments[0]
        can_be_stale = tenant in self._pools_by_tenant
        for _ in range(len(self.pools) + 2):
            try:
                return await self.get_pool(tenant).fetch_rows(query, arguments)
            except psycopg.Error as error:
                if can_be_stale and is_unknown_tenant(error):
                    can_be_stale = False
                    self.forget_route(tenant)
                    continue
                if not (name := get_moved_database(error)):
                    raise
                if name not in self.pools:
                    log.error("tenant %s has moved: set %s", tenant, get_url_variable_name("DATABASE", name))
                    break
                self._pools_by_tenant[tenant] = self.pools[name]
        raise psycopg.OperationalError(f"no route to tenant {tenant}")
