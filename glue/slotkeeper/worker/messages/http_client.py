"""The adapters' HTTP client. It follows no redirect, keeps no cookie and uses no proxy."""

import ssl
from collections.abc import Mapping
from contextlib import aclosing
from typing import NamedTuple
from urllib.parse import urlsplit

import httpcore2

from slotkeeper.worker.messages.adapter import DeliveryResult
from slotkeeper.worker.messages.address_filter import AddressFilter

JSON_HEADERS = {"content-type": "application/json"}
CONNECT_TIMEOUT_SECONDS = 10
MAX_BODY_BYTES = 16 * 1024


class HttpResponse(NamedTuple):
    status: int
    retry_after: str
    body: bytes
    location: str

    def to_result(self, reason: str | None = None) -> DeliveryResult:
        result: DeliveryResult = {"status": self.status}
        if reason:
            result["reason"] = reason[:200]
        if self.retry_after.isdecimal() and len(self.retry_after) < 10:
            result["retry_after"] = int(self.retry_after)
        return result


class HttpClient:
    def __init__(self, address_filter: AddressFilter) -> None:
        # No connection limit, so that one tenant's unresponsive endpoint cannot block other tenants.
        self._pool = httpcore2.AsyncConnectionPool(
            ssl_context=ssl.create_default_context(),
            max_connections=None,
            max_keepalive_connections=20,
            keepalive_expiry=4,
            network_backend=address_filter,
        )

    async def close(self) -> None:
        await self._pool.aclose()

    async def send_request(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        content: bytes | None,
        max_body_bytes: int = MAX_BODY_BYTES,
    ) -> HttpResponse:
        """Stops reading once the body is longer than `max_body_bytes`."""
        body = bytearray()
        try:
            async with (
                self._pool.stream(
                    method,
                    url,
                    headers=[("host", urlsplit(url).netloc), ("user-agent", "Slotkeeper"), *headers.items()],
                    content=content,
                    extensions={"timeout": {"connect": CONNECT_TIMEOUT_SECONDS}},
                ) as response,
                aclosing(response.aiter_stream()) as chunks,
            ):
                async for chunk in chunks:
                    body += chunk
                    if len(body) > max_body_bytes:
                        break
        except (httpcore2.NetworkError, httpcore2.ProtocolError, httpcore2.TimeoutException) as error:
            raise ConnectionError(str(error) or type(error).__name__) from error
        response_headers = {name.lower(): value for name, value in response.headers}
        return HttpResponse(
            response.status,
            response_headers.get(b"retry-after", b"").decode("latin-1"),
            bytes(body),
            response_headers.get(b"location", b"").decode("latin-1"),
        )
