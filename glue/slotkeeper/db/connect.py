"""A single connection for a short-lived command."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg.rows import TupleRow

from slotkeeper.db import deadlines
from slotkeeper.db.problems import format_error_reason, format_problem, get_moved_database, parse_problem
from slotkeeper.errors import TenantMovedError, UserError

Connection = psycopg.Connection[TupleRow]


@contextmanager
def connect(url: str) -> Iterator[Connection]:
    """Connects in autocommit mode, safely behind a pooler. Every database error is raised as a UserError."""
    try:
        with deadlines.Connection.open(deadlines.Session(url, "slotkeeper")) as connection:
            yield connection
    except (psycopg.errors.InvalidSchemaName, psycopg.errors.UndefinedFunction) as error:
        raise UserError("The database is not up to date. Run `slotkeeper migrate`.") from error
    except deadlines.DatabaseTimeoutError as error:
        raise UserError(f"Timed out: {error}. Run the command again.") from error
    except psycopg.Error as error:
        if database := get_moved_database(error):
            raise TenantMovedError(format_error_reason(error), database) from error
        problem = parse_problem(error)
        raise UserError(format_problem(problem) if problem else f"Database error: {error}") from error
