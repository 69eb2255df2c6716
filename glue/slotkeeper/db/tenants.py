"""Calls the tenant lifecycle functions across all databases, for the platform API and the CLI."""

import asyncio
from operator import itemgetter
from time import monotonic
from typing import Any

import psycopg
from psycopg.types.json import Jsonb

from slotkeeper.db.pool import Pool
from slotkeeper.db.problems import is_unknown_tenant
from slotkeeper.db.router import DatabaseRouter

DEFAULT_PAGE_SIZE = 100
DRAIN_POLL_SECONDS = 0.05

Json = dict[str, Any]

_LIST_STATUSES = "select to_json(t) from booking_ops.list_tenant_statuses(%s, %s, %s) t"


class TenantExistsError(Exception):
    """A database other than the main one stores a tenant with the code."""


async def check_code_unused(databases: DatabaseRouter, code: str) -> None:
    """Checks the other databases, because a tenant that was set up in one has no redirect in the main one."""
    for pool in databases.pools.values():
        if pool is not databases.main_pool and await pool.fetch_rows(_LIST_STATUSES, [None, 1, code]):
            raise TenantExistsError


async def create_tenant(databases: DatabaseRouter, venue: object, public_url: str | None) -> Json:
    """Creates the tenant in the main database."""
    match venue:
        case {"tenant": {"code": str(code)}}:
            await check_code_unused(databases, code)
    query = "select booking_ops.create_tenant(%s, %s)"
    return dict(await databases.main_pool.fetch_value(query, Jsonb(venue), public_url))


async def list_tenants(databases: DatabaseRouter, cursor: str | None, limit: int = DEFAULT_PAGE_SIZE) -> Json:
    """Returns one page. A tenant that a move has copied but not yet switched is listed once."""
    statuses = {
        status["code"]: status
        for pool in databases.pools.values()
        for (status,) in await pool.fetch_rows(_LIST_STATUSES, [cursor, limit, None])
    }
    items = sorted(statuses.values(), key=itemgetter("code"))[:limit]
    return {"items": items, "next": items[-1]["code"] if len(items) == limit else None}


async def suspend_tenant(databases: DatabaseRouter, code: str) -> Json:
    [(status,)] = await databases.fetch_rows("select to_json(booking_ops.suspend_tenant(%s))", [code])
    return dict(status)


async def resume_tenant(databases: DatabaseRouter, code: str) -> Json:
    [(status,)] = await databases.fetch_rows("select to_json(booking_ops.resume_tenant(%s))", [code])
    return dict(status)


async def delete_tenant(databases: DatabaseRouter, code: str, timeout_seconds: float) -> bool:
    """Returns false if the deletion is unfinished after `timeout_seconds`. Another call continues it."""
    deadline = monotonic() + timeout_seconds
    unknown_tenant_error = None
    try:
        while (await databases.fetch_rows("select booking_ops.delete_tenant(%s)", [code])) != [("deleted",)]:
            if monotonic() > deadline:
                return False
            await asyncio.sleep(DRAIN_POLL_SECONDS)
    except psycopg.Error as error:
        if not is_unknown_tenant(error):
            raise
        unknown_tenant_error = error  # An interrupted deletion can have left only the redirects.

    # The main database is last, because its redirect keeps the code in use.
    pools = sorted(databases.pools.values(), key=lambda pool: pool is databases.main_pool)
    had_redirects = [await _delete_redirect(pool, code) for pool in pools]
    databases.forget_route(code)
    if unknown_tenant_error and not any(had_redirects):
        raise unknown_tenant_error
    return True


async def _delete_redirect(pool: Pool, code: str) -> bool:
    """Returns whether the database had a redirect."""
    try:
        while (
            await pool.fetch_value("select booking_ops.delete_tenant(%s, redirect => true)", code)
            != "deleted"
        ):
            pass
    except psycopg.Error as error:
        if not is_unknown_tenant(error):
            raise
        return False
    return True
