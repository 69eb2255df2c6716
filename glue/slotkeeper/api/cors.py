"""Cross-origin resource sharing. SQL stores each tenant's allowed origins, and Starlette adds the headers."""

import asyncio
import re
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from time import monotonic

import psycopg
from cachetools import LRUCache
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from slotkeeper.api.operations import Operations
from slotkeeper.api.problems import ApiError, ProblemHandler
from slotkeeper.db.catalogue import Catalogue

ORIGINS_TTL_SECONDS = 1
# How long a request waits for a refresh before it uses the expired origins.
REFRESH_TIMEOUT_SECONDS = 0.5
MAX_CACHED_TENANTS = 10_000
# A cached preflight does not delay the removal of an origin, because the request itself is also checked.
PREFLIGHT_MAX_AGE_SECONDS = 7200
EXPOSED_HEADERS = ("Content-Disposition", "ETag", "Retry-After", "WWW-Authenticate", "X-Request-Id")

_READ_METHODS = ("GET", "HEAD")
_API_PATH = re.compile(r"/v1/([A-Za-z0-9_-]{1,40})(/.*)")


@dataclass(slots=True)
class _CacheEntry:
    pattern: re.Pattern[str]
    expires_at: float


class _OriginCache:
    """Queries each tenant's origins at most once in ORIGINS_TTL_SECONDS."""

    def __init__(self, operations: Operations) -> None:
        self._operations = operations
        self._entries: LRUCache[str, _CacheEntry] = LRUCache(MAX_CACHED_TENANTS)
        self._fetches: dict[str, asyncio.Task[None]] = {}

    async def get_pattern(self, request: HTTPConnection) -> re.Pattern[str]:
        """Raises an error only if the tenant has no cached origins, and they cannot be fetched."""
        tenant = request.path_params["tenant"]
        entry = self._entries.get(tenant)
        if entry is None:
            # Unknown tenants are never cached, so these queries count against the visitor's rate limit.
            await self._operations.check_rate_limit(request)
            entry = self._entries[tenant] = await self._fetch_entry(tenant)
        elif entry.expires_at < monotonic():
            if tenant not in self._fetches:
                self._fetches[tenant] = asyncio.create_task(self._refresh_entry(tenant, entry))
            await asyncio.wait([self._fetches[tenant]], timeout=REFRESH_TIMEOUT_SECONDS)
        return entry.pattern

    async def _refresh_entry(self, tenant: str, entry: _CacheEntry) -> None:
        try:
            entry.pattern = (await self._fetch_entry(tenant)).pattern
        except (ApiError, psycopg.Error):
            pass  # Keep the previous origins, so that their scripts can read the error of the request itself.
        finally:
            entry.expires_at = monotonic() + ORIGINS_TTL_SECONDS
            del self._fetches[tenant]

    async def _fetch_entry(self, tenant: str) -> _CacheEntry:
        [(origins,)] = await self._operations.database.fetch_rows(
            (tenant, "cors"), "select booking_ops.get_cors_origins(%s)", (tenant,)
        )
        return _CacheEntry(_compile_origins(origins), monotonic() + ORIGINS_TTL_SECONDS)


def _compile_origins(origins: Iterable[str]) -> re.Pattern[str]:
    """A `*` matches one or more subdomain labels. Without `origins`, the pattern matches nothing."""
    alternatives = [re.escape(origin).replace(r"\*", "[a-z0-9_.-]+") for origin in origins]
    return re.compile("|".join(alternatives) or "(?!)")


def _list_public_paths(catalogue: Catalogue) -> set[str]:
    """Returns the GET routes that need no credential, relative to the tenant's prefix."""
    return {"/live", "/logo", "/push_key"} | {
        str(function["path"])
        for function in catalogue["functions"]
        if function["method"] == "GET" and (function["roles"] is None or "anonymous" in function["roles"])
    }


def _is_same_origin(request: HTTPConnection) -> bool:
    """Browsers send Sec-Fetch-Site only to secure origins, so the Host header is the fallback."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    return request.headers["origin"].partition("://")[2] == request.headers.get("host")


def _add_cors_headers(app: ASGIApp, *, is_public: bool) -> ASGIApp:
    """Allows any origin, as `*` if `is_public` and otherwise by name. The caller checks the origin."""
    return CORSMiddleware(
        app,
        allow_origins=["*"] if is_public else [],
        allow_origin_regex=None if is_public else ".*",
        allow_methods=_READ_METHODS if is_public else [*_READ_METHODS, "POST"],
        allow_headers=["*"],
        expose_headers=EXPOSED_HEADERS,
        max_age=PREFLIGHT_MAX_AGE_SECONDS,
    )


class CorsMiddleware:
    """Lets any origin make public reads, and only a tenant's origins write or send a credential."""

    def __init__(
        self, app: ASGIApp, catalogue: Catalogue, operations: Operations, handle_error: ProblemHandler
    ) -> None:
        self._app = app
        self._public_app = _add_cors_headers(app, is_public=True)
        self._allowed_app = _add_cors_headers(app, is_public=False)
        self._public_paths = _list_public_paths(catalogue)
        self._origins = _OriginCache(operations)
        self._handle_error = handle_error

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        for name, _ in scope.get("headers", ()):
            if name == b"origin" and scope["type"] == "http":
                return self._handle_request(scope, receive, send)
        return self._app(scope, receive, send)

    async def _handle_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = await self._select_app(HTTPConnection(scope))
        await app(scope, receive, send)

    async def _select_app(self, request: HTTPConnection) -> ASGIApp:
        path_match = _API_PATH.fullmatch(request.scope["path"])
        if not path_match:
            return self._public_app if request.scope["path"] == "/openapi.json" else self._app
        if _is_same_origin(request):
            return self._app

        method, has_credential = request.scope["method"], "authorization" in request.headers
        is_preflight = method == "OPTIONS" and "access-control-request-method" in request.headers
        if is_preflight:
            method = request.headers["access-control-request-method"]
            requested_headers = ",".join(request.headers.getlist("access-control-request-headers"))
            has_credential = "authorization" in requested_headers.lower()
        is_anonymous_read = method in _READ_METHODS and not has_credential
        if is_anonymous_read and path_match[2] in self._public_paths:
            return self._public_app

        request.scope["path_params"] = {"tenant": path_match[1]}
        try:
            pattern = await self._origins.get_pattern(request)
        except Exception as error:  # noqa: BLE001 - `_handle_error` converts any exception to a problem.
            response = await self._handle_error(request, error)
            # The origin cannot be checked, so the request does not run. Its script can read a 429 or 503.
            is_retryable = response.status_code in (429, 503)
            return _add_cors_headers(response, is_public=False) if is_retryable else response

        if pattern.fullmatch(request.headers["origin"]):
            return self._allowed_app
        if is_anonymous_read and not is_preflight:
            return self._app  # It can be a navigation to a pay link, which needs no CORS headers.
        # A browser sends some POST requests without a preflight, so omitting the headers would not stop them.
        return await self._handle_error(request, ApiError("origin_not_allowed"))
