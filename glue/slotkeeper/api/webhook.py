"""Stripe's webhook: verify the signature, commit the event, then apply it."""

import logging
from contextlib import suppress
from typing import Any, LiteralString

import psycopg
import stripe
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from slotkeeper.api.operations import Operations
from slotkeeper.api.problems import ApiError
from slotkeeper.api.requests import read_body
from slotkeeper.db.problems import format_error_reason, parse_problem
from slotkeeper.vault import Vault

MAX_EVENT_BYTES = 512 * 1024
TOLERANCE_SECONDS = 300

log = logging.getLogger(__name__)


def has_valid_signature(body: bytes, header: str, secret: str) -> bool:
    # Bytes that are not UTF-8, and a header that is not ASCII, raise errors of their own.
    with suppress(stripe.SignatureVerificationError, ValueError, TypeError):
        return bool(stripe.WebhookSignature.verify_header(body.decode(), header, secret, TOLERANCE_SECONDS))
    return False


class StripeWebhook:
    def __init__(self, operations: Operations, vault: Vault) -> None:
        self._database = operations.database
        self._vault = vault

    async def handle_request(self, request: Request) -> Response:
        tenant, account = request.path_params["tenant"], request.path_params["account"]
        body = await read_body(request, MAX_EVENT_BYTES)

        ciphertext = await self._fetch_value(
            "GET", "select booking_ops.get_stripe_secrets(%s, %s)", tenant, account
        )
        header = request.headers.get("stripe-signature", "")
        if not any(
            has_valid_signature(body, header, secret)
            for secret in self._vault.decrypt_secrets(ciphertext).webhook_secrets
        ):
            raise ApiError(
                "invalid_signature",
                f"The event must be signed for this Stripe account, at most {TOLERANCE_SECONDS} seconds ago.",
            )
        return await self.process_event(tenant, account, body)

    async def process_event(self, tenant: str, account: str, body: bytes) -> Response:
        """The caller must have verified the signature of `body`."""
        event = await self._fetch_value(
            "GET", "select booking_ops.receive_stripe_event(%s, %s, %s)", tenant, account, body
        )
        try:
            outcome = await self._fetch_value(
                "stripe", "select booking_ops.apply_stripe_event(%s, %s)", tenant, event
            )
        except psycopg.Error as error:
            reason = format_error_reason(error)
            log.error("Stripe event %s of tenant %s was not applied: %s", event, tenant, reason)
            await self._fetch_value(
                "stripe", "select booking_ops.fail_stripe_event(%s, %s, %s)", tenant, event, reason
            )
            if parse_problem(error):
                raise
            raise ApiError("event_not_applied") from error
        return JSONResponse({"outcome": outcome})

    async def _fetch_value(
        self, request_class: str, query: LiteralString, tenant: str, *arguments: object
    ) -> Any:
        [(value,)] = await self._database.fetch_rows((tenant, request_class), query, (tenant, *arguments))
        return value
