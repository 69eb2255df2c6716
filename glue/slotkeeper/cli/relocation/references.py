"""Protects the rows of users' tables that have a foreign key to a tenant's rows.

A move does not copy those rows, so deleting the tenant must not delete or change them. slotkeeper_owner may
have no privilege on such a table, so this module observes the deletion and does not query the table.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from slotkeeper.db.connect import Connection
from slotkeeper.errors import UserError

# Each referencing table, and how many of its rows this transaction has deleted or updated.
_CHANGED_ROWS_QUERY = """
    select distinct format('%I.%I', n.nspname, c.relname),
           pg_stat_get_xact_tuples_deleted(c.oid) + pg_stat_get_xact_tuples_updated(c.oid)
    from pg_constraint k
    join pg_class c on c.oid = k.conrelid
    join pg_namespace n on n.oid = c.relnamespace
    join pg_class referenced on referenced.oid = k.confrelid
    where referenced.relnamespace = 'booking_data'::regnamespace
      and n.nspname not in ('booking_data', 'booking_core')
    order by 1
"""


def has_referencing_tables(connection: Connection) -> bool:
    return bool(_count_changed_rows(connection))


@contextmanager
def protect_referencing_rows(connection: Connection, tenant: str) -> Iterator[None]:
    """Raises UserError if the block deletes a row that a user's table references. Requires a transaction."""
    initial_counts = _count_changed_rows(connection)
    if initial_counts and connection.execute("show track_counts").fetchone() != ("on",):
        raise UserError(
            f"Cannot check the foreign keys of {', '.join(initial_counts)}, because track_counts is off."
        )
    try:
        yield
        connection.execute("set constraints all immediate")
    except psycopg.IntegrityError as error:
        if error.diag.schema_name in (None, "booking_data"):
            raise
        raise _build_error([f"{error.diag.schema_name}.{error.diag.table_name}"], tenant) from error
    # ON DELETE CASCADE, SET NULL and SET DEFAULT raise no error.
    changed_tables = [
        table
        for table, row_count in _count_changed_rows(connection).items()
        if row_count > initial_counts.get(table, 0)
    ]
    if changed_tables:
        raise _build_error(changed_tables, tenant)


def _count_changed_rows(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(_CHANGED_ROWS_QUERY).fetchall())


def _build_error(tables: list[str], tenant: str) -> UserError:
    return UserError(
        f"Rows of {', '.join(tables)} reference the tenant {tenant} through a foreign key, and a move does "
        "not copy them. No row was deleted. Save and delete those rows, or drop the foreign key, and run the "
        "move again: see docs/guides/reporting.md."
    )
