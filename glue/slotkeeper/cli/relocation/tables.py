"""Queries on one tenant's rows in every table. They require the table owner's role."""

from dataclasses import dataclass
from graphlib import TopologicalSorter

from psycopg import sql

from slotkeeper.cli.relocation.references import protect_referencing_rows
from slotkeeper.db.connect import Connection

_TABLES_QUERY = """
    select c.relname::text,
           array(select a.attname::text from pg_attribute a
                 where a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
                 order by a.attname),
           array(select p.relname::text from pg_constraint k join pg_class p on p.oid = k.confrelid
                 where k.conrelid = c.oid and p.oid <> c.oid)
    from pg_class c
    where c.relnamespace = 'booking_data'::regnamespace and c.relkind = 'r'
    order by 1
"""

# Rows are compared as text, so both databases must use the same output formats.
_SET_OUTPUT_FORMATS = """
    select set_config('timezone', 'UTC', true), set_config('datestyle', 'ISO, YMD', true),
           set_config('intervalstyle', 'postgres', true), set_config('bytea_output', 'hex', true),
           set_config('extra_float_digits', '1', true), set_config('statement_timeout', '0', true)
"""


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]

    def build_statement(self, template: str, tenant: str) -> sql.Composed:
        return sql.SQL(template).format(
            table=sql.Identifier("booking_data", self.name),
            columns=sql.SQL(", ").join(map(sql.Identifier, self.columns)),
            tenant=tenant,
        )

    def compute_fingerprint(self, connection: Connection, tenant: str) -> str:
        """Returns the row count and the sum of the row hashes, which is independent of row order."""
        query = """
            select count(*) || ' ' || coalesce(sum(
              ('x' || encode(substr(sha256(convert_to(row({columns})::text, 'UTF8')), 1, 8), 'hex'))
                ::bit(64)::bigint
            ), 0)
            from {table} where tenant = {tenant}
        """
        return str(connection.execute(self.build_statement(query, tenant)).fetchall()[0][0])


def list_tables(connection: Connection) -> list[Table]:
    """Returns referenced tables first. Sets the output formats for the caller's transaction."""
    connection.execute(_SET_OUTPUT_FORMATS)
    rows = connection.execute(_TABLES_QUERY).fetchall()
    columns = {name: names for name, names, _ in rows}
    order = TopologicalSorter({name: parents for name, _, parents in rows}).static_order()
    return [Table(name, columns[name]) for name in order]


def delete_tenant_rows(connection: Connection, tenant: str, *, excluded_tables: tuple[str, ...] = ()) -> None:
    """Deletes nothing and raises UserError if a user's table references one of the rows."""
    with connection.transaction(), protect_referencing_rows(connection, tenant):
        for table in reversed(list_tables(connection)):
            if table.name not in excluded_tables:
                connection.execute(
                    table.build_statement("delete from {table} where tenant = {tenant}", tenant)
                )
