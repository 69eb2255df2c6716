"""Staging schemas, in which the packaged migrations upgrade the rows of an older archive.

Migrations name their schemas, and run here unedited. So a transaction renames the live schemas, lets the
migrations create new ones under the original names, and is always rolled back. Other sessions never see an
uncommitted rename, and renaming a schema locks none of its tables, so they are not delayed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

from slotkeeper.db.connect import Connection
from slotkeeper.db.history import CREATE_HISTORY, Migration, read_migrations
from slotkeeper.db.migrate import BEGIN_DEPLOY
from slotkeeper.db.problems import format_error_reason
from slotkeeper.errors import UserError

_LIVE_SCHEMAS_QUERY = """
    select nspname::text, 'slotkeeper_live_' || oid from pg_namespace
    where nspname ~ '^booking(_|$)'
      and nspowner::regrole::text in ('slotkeeper_owner', 'slotkeeper_definer')
    order by oid
"""


def get_schema_version(connection: Connection) -> int:
    [(version,)] = connection.execute(
        "select coalesce(max(version), 0) from booking_migrations.applied_files"
    )
    return int(version)


class StagingSchemas:
    def __init__(self, connection: Connection, scripts: dict[Migration, str]) -> None:
        self._connection = connection
        self._scripts = scripts
        self.live_version = max(migration.version for migration in scripts)

    def migrate_to(self, version: int) -> None:
        current_version = get_schema_version(self._connection)
        for migration, script in self._scripts.items():
            if current_version < migration.version <= version:
                try:
                    self._connection.execute(script.encode())
                except psycopg.Error as error:
                    raise UserError(
                        f"{migration.name} failed on the archive's rows: {format_error_reason(error)}. "
                        "Nothing was loaded."
                    ) from error
                self._connection.execute(
                    "insert into booking_migrations.applied_files values (%s, %s, %s)",
                    [migration.version, migration.name, migration.checksum],
                )


@contextmanager
def open_staging_schemas(connection: Connection, sql_root: Path) -> Iterator[StagingSchemas]:
    """Inside the block, `connection` sees no live table. Everything that it writes is rolled back."""
    with connection.transaction(force_rollback=True):
        connection.execute("set local role slotkeeper_owner")
        scripts = _read_applied_scripts(connection, sql_root / "schema" / "migrations")
        # On Citus, the staging schemas exist on the coordinator only.
        connection.execute("set local citus.enable_ddl_propagation = off")
        # A concurrent upgrade of another archive waits here until this one has rolled back.
        for name, temporary_name in connection.execute(_LIVE_SCHEMAS_QUERY).fetchall():
            rename = sql.SQL("alter schema {} rename to {}")
            connection.execute(rename.format(sql.Identifier(name), sql.Identifier(temporary_name)))
        connection.execute(BEGIN_DEPLOY + CREATE_HISTORY)
        yield StagingSchemas(connection, scripts)


def _read_applied_scripts(connection: Connection, directory: Path) -> dict[Migration, str]:
    """Returns the text of each migration that the live database has applied, in order."""
    packaged_migrations = read_migrations(directory)
    query = "select version, name, checksum from booking_migrations.applied_files order by version"
    applied_migrations = [Migration(*row) for row in connection.execute(query)]
    for migration in applied_migrations:
        if packaged_migrations.get(migration.version) != migration:
            raise UserError(
                f"The archive needs {migration.name} as this database applied it, and this package lacks it. "
                "Import with the version of Slotkeeper that migrated the database."
            )
    return {
        migration: (directory / migration.name).read_text(encoding="utf-8")
        for migration in applied_migrations
    }
