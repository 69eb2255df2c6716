"""Prepared statements directly on libpq.

A psycopg cursor would add 10% to a run's time, and has no callback while a statement waits.
"""

import json
from select import select

import psycopg
from psycopg.pq import ExecStatus


class Session:
    def __init__(self, connection):
        # If psycopg prepared statements itself, it would deallocate this class's too on a rollback.
        connection.prepare_threshold = None
        self._pgconn = connection.pgconn
        self._pgconn.nonblocking = 0
        self._statement_names = {}
        self.pid = self._pgconn.backend_pid

    def fetch_rows(self, query, *arguments, on_wait=None):
        """Returns rows of text. Arguments are text or bytes. `on_wait` is polled until the result arrives."""
        if query not in self._statement_names:
            self._statement_names[query] = f"statement_{len(self._statement_names)}".encode()
            _raise_on_error(self._pgconn.prepare(self._statement_names[query], query.encode()))
        values = [argument.encode() if isinstance(argument, str) else argument for argument in arguments]
        self._pgconn.send_query_prepared(
            self._statement_names[query], values, [isinstance(argument, bytes) for argument in arguments]
        )
        while on_wait and not select([self._pgconn.socket], [], [], 0.003)[0]:
            on_wait()
        result = self._pgconn.get_result()
        self._pgconn.get_result()
        _raise_on_error(result)
        return [
            [_decode_value(result.get_value(row, column)) for column in range(result.nfields)]
            for row in range(result.ntuples)
        ]


def call_operation(fetch_rows, name, arguments, *, is_post, tenant, token, idempotency_key, visitor):
    """Calls a JSON wrapper as the server does. Returns the HTTP status and the response's text."""
    path_field = "code" if name in ("add_external_calendar", "edit_resource_schedule") else "id"
    parameters = {
        field: str(value) for field, value in arguments.items() if field == path_field or not is_post
    }
    body = {field: value for field, value in arguments.items() if field not in parameters}
    encoded_arguments = [json.dumps(parameters).encode(), json.dumps(body).encode() if is_post else None]
    query = f"select * from booking_json.{name}($1, $2, $3, $4, $5, $6)"
    [(status, text, *_)] = fetch_rows(query, tenant, token, *encoded_arguments, idempotency_key, visitor)
    return int(status), text


def _decode_value(value):
    return None if value is None else value.decode()


def _raise_on_error(result):
    if result.status == ExecStatus.FATAL_ERROR:
        raise psycopg.errors.error_from_result(result)
