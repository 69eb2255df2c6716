"""Makes the calls to Stripe that SQL describes, and returns the responses for SQL to interpret."""

import logging
from typing import Any

import stripe

from slotkeeper.settings import ConnectSettings
from slotkeeper.vault import Vault
from slotkeeper.worker.stripe_credentials import CredentialProvider, Credentials, CredentialsError, StripeCall

# Three attempts and the delays between them must fit in a job's two-minute lease.
TIMEOUT_SECONDS = 20
MAX_NETWORK_RETRIES = 2

stripe.enable_telemetry = False  # Telemetry writes an id into the user's configuration directory.

log = logging.getLogger(__name__)


class StripeCallExecutor:
    def __init__(self, vault: Vault, connect: ConnectSettings | None = None) -> None:
        self._credentials = CredentialProvider(vault, connect)
        self._http = stripe.HTTPXClient(timeout=TIMEOUT_SECONDS)

    async def close(self) -> None:
        await self._http.close_async()  # type: ignore[no-untyped-call]

    async def execute_call(self, call: StripeCall) -> dict[str, Any]:
        try:
            credentials = self._credentials.get_credentials(call)
        except CredentialsError as error:
            log.error("a call to Stripe was not sent: %s", error)
            return {"step": call["step"], "status": 401, "body": {"error": {"message": str(error)}}}

        options = {"idempotency_key": call["idempotency_key"]} if call["idempotency_key"] else {}
        body: object
        try:
            response = await self._build_client(credentials).raw_request_async(
                call["method"], call["path"], **call["params"], **options
            )
            status, body = response.code, response.data
        except stripe.StripeError as error:
            if isinstance(error.json_body, dict):
                status, body = error.http_status, error.json_body
            else:
                # The response is missing, truncated or a proxy's, so the outcome of the write is unknown.
                reason = f"HTTP {error.http_status}, not JSON" if error.http_status else error.user_message
                status, body = None, {"error": {"message": reason}}
        return self._credentials.build_response(call, status, body)

    def _build_client(self, credentials: Credentials) -> stripe.StripeClient:
        api_base = credentials.api_base
        return stripe.StripeClient(
            credentials.secret_key,
            stripe_account=credentials.stripe_account,
            http_client=self._http,
            max_network_retries=MAX_NETWORK_RETRIES,
            # An omitted address would default to its real Stripe host.
            base_addresses={"api": api_base, "files": api_base, "connect": api_base, "meter_events": api_base}
            if api_base
            else {},
        )
