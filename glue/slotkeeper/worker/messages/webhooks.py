"""Sends events signed according to the Standard Webhooks specification."""

import json
from datetime import UTC, datetime

from standardwebhooks import Webhook

from slotkeeper.worker.messages.adapter import DeliveryRequest, DeliveryResult
from slotkeeper.worker.messages.http_client import JSON_HEADERS, HttpClient


class WebhookAdapter:
    def __init__(self, http_client: HttpClient) -> None:
        self._http_client = http_client

    async def send(self, request: DeliveryRequest) -> DeliveryResult:
        body, now = json.dumps(request["body"]), datetime.now(UTC)
        signatures = (
            Webhook(secret).sign(request["event_id"], now, body) for secret in request["signing_secrets"]
        )
        headers = JSON_HEADERS | {
            "webhook-id": request["event_id"],
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        # The response body is omitted, so that a tenant cannot read pages that only the worker can access.
        return (
            await self._http_client.send_request("POST", request["address"], headers, body.encode())
        ).to_result()
