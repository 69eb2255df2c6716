"""A tenant archive: a zip file with a COPY stream for each table, and a manifest of their fingerprints."""

import json
import tempfile
import zlib
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from slotkeeper.cli.relocation.staging import get_schema_version, open_staging_schemas
from slotkeeper.cli.relocation.tables import list_tables
from slotkeeper.db.connect import Connection
from slotkeeper.db.sources import SQL_ROOT
from slotkeeper.errors import UserError

MANIFEST_NAME = "manifest.json"
CHUNK_BYTES = 1 << 20
FIRST_RELEASED_VERSION = 29

_HOOK_FAULTS_QUERY = """
    select h.kind, h.name, fault,
           format('select booking_ops.allow_hook(%%L, %%L, %%L)', t.tenant, h.kind, h.name)
    from booking_data.tenants t,
         lateral (values ('validate', t.validate_hook), ('price', t.price_hook)) h (kind, name),
         booking_core.get_hook_fault(t.tenant, h.kind, h.name) fault
    where t.tenant = %s and h.name is not null and fault is not null
"""


class _Manifest(NamedTuple):
    tenant: str
    schema_version: int
    tables: dict[str, str]
    """The fingerprint of each table, by name."""


def write_archive(connection: Connection, tenant: str, file: IO[bytes]) -> None:
    """Writes every row of `tenant`, from one snapshot."""
    with connection.transaction():
        connection.execute("set transaction isolation level repeatable read")
        query = "select from booking_data.tenants where tenant = %s and moved_to is null"
        if not connection.execute(query, [tenant]).rowcount:
            raise UserError(f"{tenant} moved to another database during the export. Try again.")
        _write_tables(connection, tenant, file)


def read_archive(connection: Connection, file: IO[bytes], sql_root: Path = SQL_ROOT) -> str:
    """Loads the archive atomically, upgrading it if its schema is older. Returns the tenant's code."""
    try:
        with connection.transaction(), ZipFile(file) as archive:
            manifest = _read_manifest(archive)
            # Conflicts only with a deploy's lock, so no migration commits between the check and the load.
            connection.execute("lock table booking_data.tenants in access share mode")
            database_version = get_schema_version(connection)
            _check_archive_importable(connection, manifest, database_version)
            if manifest.schema_version == database_version:
                _load_tables(connection, archive)
            else:
                with tempfile.TemporaryFile() as upgraded_file:
                    _upgrade_archive(connection, archive, upgraded_file, sql_root)
                    with ZipFile(upgraded_file) as upgraded_archive:
                        _load_tables(connection, upgraded_archive)
            _check_hooks(connection, manifest.tenant)
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise UserError(f"The file is not a valid tenant archive: {error}") from error
    return manifest.tenant


def _read_manifest(archive: ZipFile) -> _Manifest:
    match json.loads(archive.read(MANIFEST_NAME)):
        case {"tenant": str(tenant), "schema_version": int(version), "tables": dict(tables)} if (
            version >= FIRST_RELEASED_VERSION
        ):
            return _Manifest(tenant, version, tables)
    raise ValueError(
        f"{MANIFEST_NAME} needs tenant, tables, and a schema_version from {FIRST_RELEASED_VERSION}."
    )


def _check_archive_importable(connection: Connection, manifest: _Manifest, database_version: int) -> None:
    if manifest.schema_version > database_version:
        raise UserError(
            f"The archive has schema version {manifest.schema_version}, which is newer than this database's "
            f"version {database_version}. Upgrade Slotkeeper, run `slotkeeper migrate`, and try again."
        )
    query = "select from booking_data.tenant_directory where tenant = %s"
    if connection.execute(query, [manifest.tenant]).rowcount:
        raise UserError(f"This database already has a tenant named {manifest.tenant}.")


def _check_hooks(connection: Connection, tenant: str) -> None:
    """An archive contains only the names of hooks. This database's administrator must have allowed each."""
    # The database's schema can be older than the package.
    [(supports_hooks,)] = connection.execute("select to_regnamespace('booking_hooks') is not null")
    if not supports_hooks:
        return
    faults = [
        f"The {kind} hook {name} of {tenant} {fault}. Create the function, and run: {statement};"
        for kind, name, fault, statement in connection.execute(_HOOK_FAULTS_QUERY, [tenant])
    ]
    if faults:
        raise UserError("\n".join([*faults, "Nothing was loaded."]))


def _upgrade_archive(
    connection: Connection, archive: ZipFile, output_file: IO[bytes], sql_root: Path
) -> None:
    """Writes to `output_file` the archive that the tenant would export after `slotkeeper migrate`."""
    manifest = _read_manifest(archive)
    with open_staging_schemas(connection, sql_root) as staging:
        staging.migrate_to(manifest.schema_version)
        _load_tables(connection, archive)
        staging.migrate_to(staging.live_version)
        _write_tables(connection, manifest.tenant, output_file)


def _write_tables(connection: Connection, tenant: str, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        fingerprints = {}
        for table in list_tables(connection):
            query = "copy (select {columns} from {table} where tenant = {tenant}) to stdout"
            with (
                archive.open(table.name, "w", force_zip64=True) as member,
                connection.cursor().copy(table.build_statement(query, tenant)) as copy_stream,
            ):
                member.writelines(copy_stream)
            fingerprints[table.name] = table.compute_fingerprint(connection, tenant)
        manifest = _Manifest(tenant, get_schema_version(connection), fingerprints)
        archive.writestr(MANIFEST_NAME, json.dumps(manifest._asdict(), indent=2))


def _load_tables(connection: Connection, archive: ZipFile) -> None:
    tenant, _, fingerprints = _read_manifest(archive)
    for table in list_tables(connection):
        query = table.build_statement("copy {table} ({columns}) from stdin where tenant = {tenant}", tenant)
        with archive.open(table.name) as member, connection.cursor().copy(query) as copy_stream:
            while chunk := member.read(CHUNK_BYTES):
                copy_stream.write(chunk)
        if table.compute_fingerprint(connection, tenant) != fingerprints[table.name]:
            raise UserError(
                f"The table {table.name} of {tenant} does not match its fingerprint. Nothing was loaded."
            )
        # Refresh the statistics, which the plans of the next table's foreign key checks use.
        connection.execute(table.build_statement("analyze (skip_locked) {table}", tenant))
