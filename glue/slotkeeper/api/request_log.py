"""Gives each request an id, and reports its outcome to the log and the metrics."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from itertools import count
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slotkeeper.logs import current_request_id

# Takes the method, the route, the status and the duration in seconds.
MetricsRecorder = Callable[[str, str, int, float], None]

_KNOWN_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}

log = logging.getLogger(__name__)


class RequestLogMiddleware:
    """Plain ASGI, for speed. A duration ends at the response headers, because a stream's body never ends."""

    def __init__(self, app: ASGIApp, record_metrics: MetricsRecorder | None, *, log_all: bool) -> None:
        self._app = app
        self._record_metrics = record_metrics
        self._log_all = log_all
        self._request_ids = map(f"{secrets.token_hex(6)}-{{:x}}".format, count(1))

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http":
            return self._app(scope, receive, send)

        started_at = perf_counter()
        request_id = next(self._request_ids)
        current_request_id.set(request_id)

        def send_with_id(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                # Copy the list, because a cached response reuses it for every request.
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", request_id.encode())]
                if self._record_metrics or self._log_all or message["status"] >= 500:
                    self._report_request(scope, message["status"], perf_counter() - started_at)
            return send(message)

        return self._app(scope, receive, send_with_id)

    def _report_request(self, scope: Scope, status: int, seconds: float) -> None:
        # Report the route's pattern, because a path can contain a token and has unbounded cardinality.
        route = scope["route"].path_format if "route" in scope else "unmatched"
        method = scope["method"] if scope["method"] in _KNOWN_METHODS else "other"
        if self._record_metrics:
            self._record_metrics(method, route, status, seconds)
        # Load shedding must stay cheap, so a 503 is counted but not logged as an error.
        is_failure = status >= 500 and status != 503
        if is_failure or self._log_all:
            fields = {
                "method": method,
                "route": route,
                "tenant": scope.get("path_params", {}).get("tenant"),
                "status": status,
                "ms": round(seconds * 1000, 1),
            }
            log.log(logging.ERROR if is_failure else logging.INFO, "request", extra={"fields": fields})
