"""Web Push, with http_ece and py_vapid. pywebpush is not used: its HTTP client bypasses AddressFilter."""

import json
from time import time
from urllib.parse import urlsplit

import http_ece
from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

from slotkeeper.worker.messages.adapter import DeliveryRequest, DeliveryResult
from slotkeeper.worker.messages.http_client import HttpClient
from slotkeeper.worker.messages.push_key import decode_base64url, derive_private_key
from slotkeeper.worker.messages.rendering import render_notice

MESSAGE_TTL_SECONDS = 24 * 3600
# Push services accept at most 24 hours, and Apple rejects a token that is renewed more than once an hour.
TOKEN_LIFETIME_SECONDS = 12 * 3600
MAX_BODY_CHARACTERS = 500  # A push service may reject a payload over 4096 bytes.


class WebPushAdapter:
    def __init__(self, http_client: HttpClient, push_key: str, contact: str) -> None:
        self._http_client = http_client
        self._vapid = Vapid(derive_private_key(push_key))
        self._contact = f"mailto:{contact}"
        self._tokens: TTLCache[str, dict[str, str]] = TTLCache(
            1000, ttl=TOKEN_LIFETIME_SECONDS / 2, timer=time
        )

    async def send(self, request: DeliveryRequest) -> DeliveryResult:
        title, body = render_notice(request)
        payload = {
            "title": title,
            "body": body[:MAX_BODY_CHARACTERS],
            "url": request["link"],
            "tag": request["id"],
        }
        content = http_ece.encrypt(
            json.dumps(payload, ensure_ascii=False).encode(),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=decode_base64url(request["push_keys"]["p256dh"]),
            auth_secret=decode_base64url(request["push_keys"]["auth"]),
        )
        url = urlsplit(request["address"])
        headers = self._get_authorization_headers(f"{url.scheme}://{url.netloc}") | {
            "content-encoding": "aes128gcm",
            "ttl": str(MESSAGE_TTL_SECONDS),
            "urgency": "high" if request["kind"] == "alert" else "normal",
        }
        response = await self._http_client.send_request("POST", request["address"], headers, content)
        return response.to_result(response.body.decode(errors="replace").strip())

    def _get_authorization_headers(self, origin: str) -> dict[str, str]:
        if not (headers := self._tokens.get(origin)):
            claims = {"sub": self._contact, "aud": origin, "exp": int(time()) + TOKEN_LIFETIME_SECONDS}
            headers = self._tokens[origin] = self._vapid.sign(claims)
        return headers
