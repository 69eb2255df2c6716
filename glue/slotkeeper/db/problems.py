"""Extracts problems of the error catalogue, and other details, from database errors."""

import json
from typing import Any

import psycopg


def parse_problem(error: psycopg.Error) -> dict[str, Any] | None:
    """Returns the problem in `error`, or None if `error` is not from the error catalogue."""
    if error.sqlstate and error.sqlstate.startswith("PT") and error.diag.message_detail:
        return dict(json.loads(error.diag.message_detail))
    return None


def format_problem(problem: dict[str, Any]) -> str:
    """Returns the problem's detail, or one line for each of its errors."""
    return "\n".join(error["detail"] for error in problem.get("errors", [problem]))


def get_moved_database(error: psycopg.Error) -> str | None:
    """Returns the name of the tenant's new database, if `error` reports that the tenant has moved."""
    return error.diag.message_detail if error.sqlstate == "SK421" else None


def is_unknown_tenant(error: psycopg.Error) -> bool:
    return (parse_problem(error) or {}).get("code") == "unknown_tenant"


def format_error_reason(error: Exception) -> str:
    """Returns one line that is safe to store. It omits PostgreSQL's DETAIL, which can quote a whole row."""
    if isinstance(error, psycopg.Error) and error.diag.message_primary:
        return error.diag.message_primary
    return f"{type(error).__name__}: {error}"
