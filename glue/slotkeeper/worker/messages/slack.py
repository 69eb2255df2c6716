"""Posts notices to Slack's incoming webhooks."""

import json
from html import escape

from slotkeeper.vault import Vault
from slotkeeper.worker.messages.adapter import DeliveryRequest, DeliveryResult
from slotkeeper.worker.messages.http_client import JSON_HEADERS, HttpClient
from slotkeeper.worker.messages.rendering import render_notice


class SlackAdapter:
    def __init__(self, http_client: HttpClient, vault: Vault) -> None:
        self._http_client = http_client
        self._vault = vault

    async def send(self, request: DeliveryRequest) -> DeliveryResult:
        text = escape("\n".join(render_notice(request)), quote=False)
        body = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        url = self._vault.decrypt_text(request["secrets"])
        response = await self._http_client.send_request("POST", url, JSON_HEADERS, json.dumps(body).encode())
        return response.to_result(response.body.decode(errors="replace"))
