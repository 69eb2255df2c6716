"""Helpers for the platform API."""

from support.stack import build_auth_headers

PLATFORM_KEY = "platform_" + "0" * 48


def post_platform(stack, path, key=PLATFORM_KEY, **body):
    return stack.http.post(f"{stack.url}/platform/v1{path}", json=body, headers=build_auth_headers(key))


def list_tables_with_rows(admin, tenant):
    """Returns every Slotkeeper table that has a row of `tenant`. `admin` is a superuser's connection."""
    tables = admin.execute("""
        select attrelid::regclass::text from pg_attribute join pg_class c on c.oid = attrelid
        where attname = 'tenant' and relkind = 'r' and relnamespace::regnamespace::text like 'booking%'
    """).fetchall()
    return [
        table
        for (table,) in tables
        if admin.execute(f"select 1 from {table} where tenant = %s", [tenant]).fetchone()
    ]
