"""Passes a request to its operation's JSON wrapper in SQL, and returns the response."""

import json
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import NamedTuple

from psycopg import sql
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from slotkeeper.api import problems
from slotkeeper.api.batches import RequestBatcher
from slotkeeper.api.concurrency import TenantConcurrencyLimiter
from slotkeeper.api.live.hub import Hub
from slotkeeper.api.rate_limit import RateLimiter
from slotkeeper.api.requests import MAX_BODY_BYTES, get_token, get_visitor, read_body
from slotkeeper.db.router import DatabaseRouter
from slotkeeper.settings import Settings

BATCHED_FUNCTIONS = ("create_hold", "availability")
# The operations that accept a body larger than MAX_BODY_BYTES.
_MAX_BODY_BYTES_BY_FUNCTION = {"set_logo": 384 * 1024}

Endpoint = Callable[[Request], Awaitable[Response]]


class OperationResponse(NamedTuple):
    status: int
    body: str
    freshness: str | None

    def to_http_response(self) -> Response:
        media_type = "application/json" if self.status < 400 else problems.MEDIA_TYPE
        return Response(self.body, self.status, problems.build_response_headers(self.status), media_type)


@cache
def _build_statement(function_name: str) -> bytes:
    wrapper = sql.Identifier("booking_json", function_name)
    return sql.SQL("select * from {}(%s, %s, %b, %b, %s, %s)").format(wrapper).as_bytes()


def get_parameters(request: HTTPConnection) -> dict[str, str]:
    parameters = {name: value for name, value in request.path_params.items() if name != "tenant"}
    return {**request.query_params, **parameters} if request.scope["query_string"] else parameters


class Operations:
    def __init__(self, databases: DatabaseRouter, hub: Hub, settings: Settings) -> None:
        self.database = TenantConcurrencyLimiter(databases, settings.pool_size)
        self._rate_limiter = RateLimiter(self.database, settings.visitor_rate)
        self._hub = hub
        self._databases = databases
        pools = databases.pools.values() if settings.batch_size > 1 else []
        self._batchers = {
            (pool, name): RequestBatcher(pool, name, settings.batch_size)
            for pool in pools
            for name in BATCHED_FUNCTIONS
        }

    def build_endpoint(self, name: str) -> Endpoint:
        async def handle_request(request: Request) -> Response:
            return (await self.execute_request(name, request)).to_http_response()

        return handle_request

    async def check_rate_limit(self, request: HTTPConnection) -> None:
        await self._rate_limiter.check_request(
            request.path_params["tenant"], get_token(request), get_visitor(request)
        )

    async def check_anonymous_rate_limit(self, request: HTTPConnection) -> None:
        """For a route that has no tenant."""
        await self._rate_limiter.check_request("", None, get_visitor(request))

    async def execute_request(self, name: str, request: Request) -> OperationResponse:
        await self.check_rate_limit(request)
        max_bytes = _MAX_BODY_BYTES_BY_FUNCTION.get(name, MAX_BODY_BYTES)
        body = await read_body(request, max_bytes) if request.method == "POST" else None
        return await self.call_function(name, request, get_token(request), get_parameters(request), body)

    async def call_function(
        self,
        name: str,
        request: Request,
        token: str | None,
        parameters: Mapping[str, str],
        body: bytes | None = None,
    ) -> OperationResponse:
        tenant = request.path_params["tenant"]
        arguments = (
            tenant,
            token,
            json.dumps(parameters).encode() if parameters else None,
            body,
            request.headers.get("idempotency-key"),
            get_visitor(request),
        )
        queue_key = (tenant, "GET" if body is None else "POST")
        batcher = self._batchers.get((self._databases.get_pool(tenant), name))
        row = (
            await batcher.submit_request(arguments)
            if batcher and not self.database.is_stalled(queue_key)
            else None
        )
        status, text, changes, freshness = (
            row or (await self.database.fetch_rows(queue_key, _build_statement(name), arguments))[0]
        )
        if status == 404 and '"unknown_tenant"' in text and self._databases.forget_route(tenant):
            [(status, text, changes, freshness)] = await self.database.fetch_rows(
                queue_key, _build_statement(name), arguments
            )
        if changes:
            self._hub.record_local_changes(changes)
        return OperationResponse(status, text, freshness)
