"""Forward-only migrations: pgmigrate applies them, after checks for what it would silently ignore."""

import hashlib
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pgmigrate
from psycopg2.extensions import cursor as Cursor

from slotkeeper.errors import UserError

_FILE_NAME = re.compile(r"V(?!0000)(\d{4})__\w+\.sql", re.ASCII)

# pgmigrate's own table, beside this one, has no checksums and takes no further columns.
CREATE_HISTORY = """
create table if not exists booking_migrations.applied_files (
  version  integer primary key,
  name     text not null,
  checksum text not null
);
"""

# pgmigrate ends by committing and closing its connection. This stub keeps the transaction open.
_STUB_CONNECTION = SimpleNamespace(commit=lambda: None, close=lambda: None)

# pgmigrate logs a failing statement line by line, as bytes, which would duplicate the UserError.
logging.getLogger("pgmigrate").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Migration:
    version: int
    name: str
    checksum: str


def compute_checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def apply_migrations(cursor: Cursor, schema_directory: Path) -> list[str]:
    """Applies the pending files in `schema_directory`/migrations, and returns their names."""
    packaged = read_migrations(schema_directory / "migrations")
    pending = _list_pending_migrations(packaged, _read_history(cursor))
    if pending:
        _block_calls(cursor)
    for migration in pending:
        _apply_migration(cursor, schema_directory, migration)
    return [migration.name for migration in pending]


def read_migrations(directory: Path) -> dict[int, Migration]:
    migrations: dict[int, Migration] = {}
    for path in sorted(directory.glob("[!.]*")):
        match = _FILE_NAME.fullmatch(path.name)
        if not match:
            raise UserError(f"{path} is misnamed: a migration is called V0001__description.sql.")
        if "NONTRANSACTIONAL" in path.name:
            raise UserError(f"{path} cannot be NONTRANSACTIONAL: a deploy is one transaction.")
        version = int(match[1])
        if version in migrations:
            raise UserError(f"{path} has the same number as {migrations[version].name}.")
        migrations[version] = Migration(
            version, path.name, compute_checksum(path.read_text(encoding="utf-8"))
        )
    if not migrations:
        raise UserError(f"There are no migrations in {directory}.")
    return migrations


def _read_history(cursor: Cursor) -> dict[int, Migration]:
    cursor.execute(CREATE_HISTORY)
    cursor.execute("select version, name, checksum from booking_migrations.applied_files order by version")
    return {row[0]: Migration(*row) for row in cursor}


def _list_pending_migrations(
    packaged: dict[int, Migration], applied: dict[int, Migration]
) -> list[Migration]:
    latest_version = max(applied, default=0)
    if latest_version > max(packaged):
        raise UserError(
            f"The database is newer than this package: it has {applied[latest_version].name}. "
            "Upgrade Slotkeeper."
        )
    for version, migration in applied.items():
        if version not in packaged:
            raise UserError(f"{migration.name} was applied, but its file is missing. Restore it.")
        if packaged[version] != migration:
            raise UserError(
                f"{migration.name} was edited or renamed after it was applied. "
                "Restore it, and put the change in a new migration."
            )
    pending = [migration for version, migration in packaged.items() if version not in applied]
    if pending and pending[0].version < latest_version:
        raise UserError(
            f"{pending[0].name} is numbered before {applied[latest_version].name}, which is already applied. "
            "Give it a later number."
        )
    return pending


def _block_calls(cursor: Cursor) -> None:
    """Locks `tenants`, which every call reads first, so running calls finish and new calls wait.

    A call that ran during a migration would continue with the old row types, and fail.
    """
    cursor.execute("select to_regclass('booking_data.tenants') is not null")
    if cursor.fetchone() == (True,):
        cursor.execute("lock table booking_data.tenants")


def _apply_migration(cursor: Cursor, schema_directory: Path, migration: Migration) -> None:
    config = pgmigrate.CONFIG_DEFAULTS._replace(
        base_dir=str(schema_directory),
        baseline=migration.version - 1,  # pgmigrate's table lacks what the install script applied.
        target=migration.version,
        schema="booking_migrations",
        disable_schema_check=True,
        user="slotkeeper_owner",
        callbacks=pgmigrate.Callbacks([], [], [], []),
        cursor=cursor,
        conn_instance=_STUB_CONNECTION,
    )
    try:
        pgmigrate.migrate(config)
    except pgmigrate.MigrateError as error:
        # pgmigrate's message is "Unable to apply statement". PostgreSQL's error is its __context__.
        raise UserError(f"{migration.name}: {str(error.__context__ or error).strip()}") from error
    cursor.execute(
        "insert into booking_migrations.applied_files values (%s, %s, %s)",
        [migration.version, migration.name, migration.checksum],
    )
