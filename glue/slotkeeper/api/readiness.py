"""`/readyz`: whether a load balancer should send requests here."""

import psycopg
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from slotkeeper.api.live.listener import Listener
from slotkeeper.db.pool import Pool
from slotkeeper.db.preflight import SCHEMA_VERSION, describe_schema_mismatch


def build_route(pool: Pool, listener: Listener) -> Route:
    async def get_status() -> str:
        try:
            [(version, oldest_server)] = await pool.fetch_rows(SCHEMA_VERSION)
        except psycopg.Error:
            return "no_database"
        return "wrong_schema" if describe_schema_mismatch(version, oldest_server) else "ready"

    async def show_readiness(_: Request) -> Response:
        # Bookings stay correct without the listener, so its state does not affect the status.
        body = {"status": await get_status(), "listening": listener.connected_event.is_set()}
        return JSONResponse(body, 200 if body["status"] == "ready" else 503, {"cache-control": "no-store"})

    return Route("/readyz", show_readiness)
