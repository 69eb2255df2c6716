"""Converts any exception in a request to a problem from the database's error catalogue."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import psycopg
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ExceptionHandler

from slotkeeper.db.catalogue import Catalogue
from slotkeeper.db.problems import format_error_reason, parse_problem
from slotkeeper.vault import DecryptionError

MEDIA_TYPE = "application/problem+json"

ProblemHandler = Callable[[HTTPConnection, Exception], Awaitable[Response]]

_HEADERS_BY_STATUS = {
    401: {"www-authenticate": "Bearer"},
    429: {"retry-after": "1"},
    503: {"retry-after": "1"},
}
# The SQLSTATE classes of a full disk, insufficient memory, a PostgreSQL limit and an I/O error.
_SYSTEM_ERROR_CLASSES = ("53", "54", "58")

log = logging.getLogger(__name__)


class ApiError(Exception):
    """An error of the catalogue that is raised in Python instead of SQL."""

    def __init__(self, code: str, detail: str | None = None) -> None:
        self.code = code
        self.detail = detail


def build_response_headers(status: int) -> dict[str, str]:
    return {"cache-control": "no-store", **_HEADERS_BY_STATUS.get(status, {})}


def build_problem_handler(catalogue: Catalogue) -> ProblemHandler:
    def build_problem(code: str, detail: str | None = None) -> dict[str, Any]:
        return catalogue["problems"][code] | ({"detail": detail} if detail else {})

    def convert_to_problem(error: Exception) -> dict[str, Any]:
        match error:
            case ApiError():
                return build_problem(error.code, error.detail)
            case HTTPException(status_code=405):
                return build_problem("method_not_allowed")
            case HTTPException():
                return build_problem("not_found")
            case ClientDisconnect():
                return build_problem("malformed_request")
            case psycopg.Error() if problem := parse_problem(error):
                return problem
            case psycopg.OperationalError() | psycopg.errors.ReadOnlySqlTransaction():
                # A timeout, a serialization failure, a lost connection, a tenant that is being moved.
                if (error.sqlstate or "").startswith(_SYSTEM_ERROR_CLASSES):
                    log.error(
                        "the database reported a resource or system error: %s", format_error_reason(error)
                    )
                return build_problem("busy")
        log.error("a request failed: %s", format_error_reason(error))
        return build_problem("internal_error", str(error) if isinstance(error, DecryptionError) else None)

    async def handle_exception(_: HTTPConnection, error: Exception) -> Response:
        problem = convert_to_problem(error)
        headers = build_response_headers(problem["status"]) | dict(getattr(error, "headers", None) or {})
        return JSONResponse(problem, problem["status"], headers, MEDIA_TYPE)

    return handle_exception


def build_exception_handlers(handle_exception: ProblemHandler) -> Mapping[Any, ExceptionHandler]:
    return dict.fromkeys(
        (ApiError, DecryptionError, HTTPException, ClientDisconnect, psycopg.Error, Exception),
        handle_exception,
    )
