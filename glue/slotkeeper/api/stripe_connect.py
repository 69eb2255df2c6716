"""The Stripe Connect operations. Like a checkout, each runs its job without waiting for a worker."""

import asyncio
import json
from contextlib import suppress
from time import monotonic

from psycopg.errors import ReadOnlySqlTransaction
from starlette.requests import Request
from starlette.responses import Response

from slotkeeper.api.checkout import Checkouts
from slotkeeper.api.operations import Endpoint, OperationResponse, Operations
from slotkeeper.api.problems import ApiError
from slotkeeper.api.requests import get_token
from slotkeeper.settings import ConnectSettings

ONBOARDING_TIMEOUT_SECONDS = 15
STATUS_TIMEOUT_SECONDS = 3
CLAIM_RETRY_SECONDS = 0.05


class StripeConnections:
    def __init__(
        self, operations: Operations, checkouts: Checkouts, settings: ConnectSettings | None
    ) -> None:
        self._operations = operations
        self._checkouts = checkouts
        self._settings = settings

    def get_endpoints(self) -> dict[str, Endpoint]:
        """Returns the endpoints by operation name."""
        endpoints: dict[str, Endpoint] = {
            "get_stripe_connection": self._show_status,
            "start_stripe_onboarding": self._start_onboarding,
        }
        return endpoints if self._settings else dict.fromkeys(endpoints, self._reject_request)

    async def _reject_request(self, request: Request) -> Response:
        await self._operations.check_rate_limit(request)
        if (result := await self._fetch_status(request)).status != 200:
            return result.to_http_response()
        raise ApiError(
            "connect_not_configured",
            "Stripe Connect is not configured. The operator must set SLOTKEEPER_CONNECT_SECRET_KEY.",
        )

    async def _show_status(self, request: Request) -> Response:
        result = await self._operations.execute_request("get_stripe_connection", request)
        if result.status == 200 and json.loads(result.body)["stripe_account"]:
            tenant = request.path_params["tenant"]
            with suppress(
                ReadOnlySqlTransaction
            ):  # While the tenant is moved, the stored status is returned.
                await self._read_account(tenant)
                result = await self._fetch_status(request)
        return self._add_default_fee(result).to_http_response()

    def _add_default_fee(self, result: OperationResponse) -> OperationResponse:
        """The database has no fee until an account exists, so this reports the fee of a new account."""
        connection = json.loads(result.body)
        if result.status != 200 or not self._settings or connection["platform_fee_percent"] is not None:
            return result
        connection["platform_fee_percent"] = float(self._settings.fee_percent)
        return result._replace(body=json.dumps(connection))

    async def _read_account(self, tenant: str) -> None:
        """Waits for a worker that has claimed the job, as it has after an event, and then runs the job."""
        deadline = monotonic() + STATUS_TIMEOUT_SECONDS
        while monotonic() < deadline:
            if await self._checkouts.run_job(tenant, await self._enqueue_sync(tenant), deadline):
                return
            await asyncio.sleep(CLAIM_RETRY_SECONDS)

    async def _start_onboarding(self, request: Request) -> Response:
        result = await self._operations.execute_request("start_stripe_onboarding", request)
        if result.status != 200:
            return result.to_http_response()
        # A new request clears the link, so only a replay finds one.
        if json.loads((result := await self._fetch_status(request)).body).get("url"):
            return result.to_http_response()

        tenant = request.path_params["tenant"]
        subject_id = await self._enqueue_sync(tenant)
        deadline = monotonic() + ONBOARDING_TIMEOUT_SECONDS
        delay_seconds = 0.02
        while monotonic() < deadline:
            has_run = await self._checkouts.run_job(tenant, subject_id, deadline)
            result = await self._fetch_status(request)
            connection = json.loads(result.body)
            if result.status != 200 or connection["url"]:
                return result.to_http_response()
            if connection["failure"] or connection["status"] == "disconnected":
                raise ApiError("onboarding_failed", connection["failure"])
            if not has_run:  # Another process has claimed the job.
                await asyncio.sleep(delay_seconds := min(delay_seconds * 2, 0.5))
        raise ApiError("onboarding_pending")

    async def _fetch_status(self, request: Request) -> OperationResponse:
        return await self._operations.call_function("get_stripe_connection", request, get_token(request), {})

    async def _enqueue_sync(self, tenant: str) -> str:
        [(subject_id,)] = await self._operations.database.fetch_rows(
            (tenant, "stripe"), "select booking_ops.refresh_stripe_connection(%s)::text", (tenant,)
        )
        return str(subject_id)
