"""Database roles for tests. A role belongs to the whole server, so each has a unique name."""

import secrets
from contextlib import contextmanager

import psycopg


@contextmanager
def create_role(*databases):
    """Yields the name of a new role. Afterwards, drops it and what it owns in `databases`."""
    role_name = f"slotkeeper_test_{secrets.token_hex(6)}"
    execute_sql(databases[0].admin_url, f"create role {role_name}")
    try:
        yield role_name
    finally:
        for database in databases:
            execute_sql(database.admin_url, f"drop owned by {role_name} cascade")
        execute_sql(databases[0].admin_url, f"drop role {role_name}")


def execute_sql(url, statement, arguments=None, *, role_name=None):
    """Commits `statement`, and returns its rows if it has any."""
    with psycopg.connect(url) as connection:
        if role_name:
            connection.execute("select set_config('role', %s, false)", [role_name])
        cursor = connection.execute(statement, arguments)
        return cursor.fetchall() if cursor.description else None
