"""The platform's Connect endpoint: verify the signature, find the event's tenant, and pass the event on."""

import asyncio
import json
import logging
import re
from contextlib import suppress

import psycopg
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from slotkeeper.api.problems import ApiError
from slotkeeper.api.requests import read_body
from slotkeeper.api.webhook import MAX_EVENT_BYTES, TOLERANCE_SECONDS, StripeWebhook, has_valid_signature
from slotkeeper.db.problems import parse_problem
from slotkeeper.db.router import DatabaseRouter
from slotkeeper.settings import ConnectSettings
from slotkeeper.vault import DecryptionError, Vault

CONNECT_WEBHOOK_PATH = "/stripe_connect/webhook"

log = logging.getLogger(__name__)


def _parse_origin(body: bytes) -> tuple[str | None, bool]:
    """Returns the event's connected account, if it has one, and its livemode."""
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"object": "v2.core.event"}:
                raise ApiError(
                    "malformed_request",
                    "This is a thin event. Create the event destination with the Snapshot payload style.",
                )
            case {"account": str(account), "livemode": bool(livemode)} if re.fullmatch(r"[!-~]+", account):
                return account, livemode
            case {"livemode": bool(livemode)}:
                return None, livemode
    raise ApiError("malformed_request", "A Stripe event is a JSON object with livemode.")


class ConnectWebhook:
    def __init__(
        self,
        databases: DatabaseRouter,
        webhook: StripeWebhook,
        vault: Vault,
        settings: ConnectSettings | None,
    ) -> None:
        self._databases = databases
        self._webhook = webhook
        self._vault = vault
        self._settings = settings
        # Searches that outlast their request. The event loop keeps only weak references to tasks.
        self._searches: set[asyncio.Task[tuple[str, str] | None]] = set()

    async def handle_request(self, request: Request) -> Response:
        if not self._settings:
            raise ApiError("connect_not_configured")
        body = await read_body(request, MAX_EVENT_BYTES)
        header = request.headers.get("stripe-signature", "")
        if not any(has_valid_signature(body, header, secret) for secret in self._settings.webhook_secrets):
            raise ApiError(
                "invalid_signature",
                f"The event must be signed for this endpoint, at most {TOLERANCE_SECONDS} seconds ago.",
            )

        stripe_account, livemode = _parse_origin(body)
        # A live endpoint also receives the test events of its connected accounts.
        if stripe_account and livemode == self._settings.livemode:
            owner = await self._find_owner(stripe_account, livemode=livemode)
            if owner:
                return await self._webhook.process_event(*owner, body)
        return JSONResponse({"outcome": "ignored"})

    async def _find_owner(self, stripe_account: str, *, livemode: bool) -> tuple[str, str] | None:
        """Returns the tenant and its code for the account, from the first database that has them.

        If none has, and one could not be searched, raises its error so that Stripe retries the event.
        """
        searches = [
            asyncio.create_task(self._search_database(name, stripe_account, livemode=livemode))
            for name in self._databases.pools
        ]
        last_error: Exception | None = None
        try:
            for search in asyncio.as_completed(searches):
                try:
                    if owner := await search:
                        return owner
                except (psycopg.Error, DecryptionError) as error:
                    last_error = error
        finally:
            for task in searches:
                self._searches.add(task)
                task.add_done_callback(self._discard_search)
        if last_error:
            raise last_error
        return None

    def _discard_search(self, task: asyncio.Task[tuple[str, str] | None]) -> None:
        self._searches.discard(task)
        if not task.cancelled() and task.exception():
            log.warning("the tenant of a Connect event could not be looked up in one database")

    async def _search_database(
        self, name: str, stripe_account: str, *, livemode: bool
    ) -> tuple[str, str] | None:
        tenant_rows = await self._databases.pools[name].fetch_rows(
            "select booking_ops.list_connect_tenants(%s)", [stripe_account]
        )
        query = """select account, secrets from booking_ops.list_connected_accounts(%s)
                   where stripe_account = %s and livemode = %s"""
        decryption_error = None
        for (tenant,) in tenant_rows:
            try:
                for account, proof in await self._databases.fetch_rows(
                    query, [tenant, stripe_account, livemode]
                ):
                    if self._vault.verify_ownership(proof, tenant, stripe_account):
                        return tenant, account
            except DecryptionError as error:
                decryption_error = error
            except psycopg.Error as error:
                if (parse_problem(error) or {}).get("code") != "unknown_tenant":
                    raise
        if decryption_error:
            raise decryption_error
        return None
