"""Reports a deploy's database errors by the file or step that caused them."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import psycopg2

from slotkeeper.errors import UserError


@contextmanager
def wrap_database_errors(context: object) -> Iterator[None]:
    """Converts a database error to a UserError whose message starts with `context`."""
    try:
        yield
    except (psycopg2.Error, psycopg.Error) as error:
        raise UserError(f"{context}: {str(error).strip()}") from error
