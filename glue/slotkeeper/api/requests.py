"""Reads a request's body, credential and client address. SQL parses everything else."""

import logging
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection, Request

from slotkeeper.api.problems import ApiError

MAX_BODY_BYTES = 64 * 1024

log = logging.getLogger(__name__)


async def read_body(request: Request, max_bytes: int = MAX_BODY_BYTES) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_bytes:
            raise ApiError("body_too_large", f"The body must be at most {max_bytes} bytes.")
    return body


def get_token(request: HTTPConnection) -> str | None:
    """Returns a non-Bearer header unchanged, so that SQL rejects it instead of treating it as anonymous."""
    header = request.headers.get("authorization")
    if header and header[:7].lower() == "bearer ":
        return header[7:].strip()
    return header or None


def get_visitor(request: HTTPConnection) -> str:
    client = request.scope["client"]
    if not client:
        return "unknown"
    host, port = client
    # A client whose address came from a trusted proxy's header has port 0.
    if port and _is_private_address(host) and "x-forwarded-for" in request.headers:
        _log_untrusted_proxy(host)
    return _get_client_network(host)


@lru_cache(maxsize=4096)
def _is_private_address(host: str) -> bool:
    with suppress(ValueError):
        return not (address := ip_address(host)).is_global and not address.is_loopback
    return False


@lru_cache(maxsize=256)
def _log_untrusted_proxy(host: str) -> None:
    """Cached, so that it logs once for each `host`."""
    log.warning(
        "X-Forwarded-For from %s is ignored, so its visitors share one set of limits. "
        "If it is your proxy, add it to SLOTKEEPER_TRUSTED_PROXIES.",
        host,
    )


@lru_cache(maxsize=4096)
def _get_client_network(host: str) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        # One subscriber can use any address in a /64 network.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
