"""Writes events to Google Calendar as a service account."""

import json
from contextlib import suppress
from time import time
from urllib.parse import quote, urlencode

from cachetools import TTLCache
from google.auth import crypt, jwt

from slotkeeper.vault import Vault
from slotkeeper.worker.messages.adapter import DeliveryRequest, DeliveryResult
from slotkeeper.worker.messages.http_client import JSON_HEADERS, HttpClient, HttpResponse

SCOPE = "https://www.googleapis.com/auth/calendar.events"
GRANT_TYPE = "urn:ietf:params:oauth:grant-type:jwt-bearer"


def _parse_error_reason(response: HttpResponse) -> str | None:
    with suppress(ValueError, LookupError, TypeError):
        error = json.loads(response.body)["error"]
        return str(error if isinstance(error, str) else error["errors"][0]["reason"])
    return None


class GoogleCalendarAdapter:
    def __init__(self, http_client: HttpClient, vault: Vault, base_url: str | None) -> None:
        self._http_client = http_client
        self._vault = vault
        # The key's token_uri is ignored, because a tenant could point it at any host.
        self._token_url = f"{base_url or 'https://oauth2.googleapis.com'}/token"
        self._calendars_url = f"{base_url or 'https://www.googleapis.com'}/calendar/v3/calendars/"
        self._tokens: TTLCache[str, str] = TTLCache(1000, ttl=3000)

    async def send(self, request: DeliveryRequest) -> DeliveryResult:
        encrypted_key = request["secrets"]
        token = self._tokens.get(encrypted_key) or await self._fetch_access_token(encrypted_key)
        response = await self._http_client.send_request(
            request["method"],
            self._calendars_url + quote(request["address"], safe="") + request["path"],
            JSON_HEADERS | {"authorization": f"Bearer {token}"},
            json.dumps(request["body"]).encode() if request["body"] else b"",
        )
        if response.status == 401:
            self._tokens.pop(encrypted_key, None)
        if request["method"] == "GET" and response.status == 200:
            role = str(json.loads(response.body).get("accessRole"))
            return response.to_result(f"accessRole is {role}") | {"access_role": role}
        return response.to_result(_parse_error_reason(response))

    async def _fetch_access_token(self, encrypted_key: str) -> str:
        key, now = json.loads(self._vault.decrypt_text(encrypted_key)), int(time())
        claims = {"iss": key["client_email"], "scope": SCOPE, "aud": self._token_url}
        signer = crypt.RSASigner.from_service_account_info(key)  # type: ignore[no-untyped-call]
        assertion = jwt.encode(signer, claims | {"iat": now, "exp": now + 3600})  # type: ignore[no-untyped-call]
        response = await self._http_client.send_request(
            "POST",
            self._token_url,
            {"content-type": "application/x-www-form-urlencoded"},
            urlencode({"grant_type": GRANT_TYPE, "assertion": assertion}).encode(),
        )
        if response.status != 200:
            raise PermissionError(
                f"The token request failed: {response.status} {_parse_error_reason(response) or ''}"
            )
        token = self._tokens[encrypted_key] = str(json.loads(response.body)["access_token"])
        return token
