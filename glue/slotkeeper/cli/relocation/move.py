"""Moves a tenant between databases, and leaves a redirect (`moved_to`) in the source.

Each step commits separately and leaves a state that the next run detects, so running an interrupted move
again completes or reverts it. A tenant is writable in at most one database at any time.
"""

import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from typing import NamedTuple

from psycopg import OperationalError
from psycopg.conninfo import make_conninfo
from psycopg.pq import TransactionStatus

from slotkeeper.cli.relocation.archive import read_archive, write_archive
from slotkeeper.cli.relocation.references import has_referencing_tables
from slotkeeper.cli.relocation.tables import delete_tenant_rows
from slotkeeper.db.connect import Connection, connect
from slotkeeper.errors import UserError

DRAIN_TIMEOUT_SECONDS = 30
_REDIRECT_TABLES = ("tenants", "tenant_directory")

ProgressCallback = Callable[[str], None]


class _TenantState(NamedTuple):
    paused: bool
    moved_to: str | None
    token_secret: bytes


def reject_deleting_tenant(connection: Connection, tenant: str) -> None:
    # The database's schema can be older than the package, so the column is read through to_jsonb.
    query = (
        "select to_jsonb(t) ->> 'deletion_phase' is not null from booking_data.tenants t where tenant = %s"
    )
    if connection.execute(query, [tenant]).fetchone() == (True,):
        raise UserError(f"{tenant} is being deleted. Run `slotkeeper tenant delete {tenant}` to finish.")


def _fetch_tenant_state(connection: Connection, tenant: str) -> _TenantState | None:
    query = "select paused, moved_to, token_secret from booking_data.tenants where tenant = %s"
    row = connection.execute(query, [tenant]).fetchone()
    return _TenantState(*row) if row else None


def find_tenant_copies(databases: Mapping[str, Connection], tenant: str) -> dict[str, _TenantState]:
    """Returns the state of `tenant` by database name, omitting databases that have only a redirect."""
    states = {name: _fetch_tenant_state(connection, tenant) for name, connection in databases.items()}
    return {name: state for name, state in states.items() if state and not state.moved_to}


def locate_tenant(databases: Mapping[str, Connection], tenant: str) -> list[str]:
    """Returns the name of its database, or both names if a move has copied it but not yet switched."""
    copies = find_tenant_copies(databases, tenant)
    if not copies:
        raise UserError(f"There is no tenant named {tenant} in {' or '.join(databases)}.")
    if (
        len(copies) > 1
        and len({copy._replace(paused=True) for copy in copies.values()} | set(copies.values())) > 1
    ):
        raise UserError(f"There are different tenants named {tenant} in {' and '.join(copies)}.")
    return list(copies)


def move_tenant(
    databases: Mapping[str, Connection], tenant: str, target: str, report_progress: ProgressCallback
) -> None:
    for connection in databases.values():
        lock_query = "select pg_try_advisory_lock(hashtextextended('slotkeeper move ' || %s, 0))"
        if connection.execute(lock_query, [tenant]).fetchone() != (True,):
            raise UserError(f"{tenant} is already being moved, or two names refer to one database.")
        # Each step requires that the previous one, in another database, is durable.
        connection.execute(
            "select set_config('synchronous_commit', 'on', false)"
            " where current_setting('synchronous_commit') = 'off'"
        )

    locations = locate_tenant(databases, tenant)
    if target not in locations:
        if len(locations) > 1:
            raise UserError(f"A move of {tenant} was interrupted. Move it to {' or '.join(locations)} first.")
        _copy_tenant(databases[locations[0]], databases[target], tenant, report_progress)
    _switch_database(databases, tenant, target, report_progress)


def _copy_tenant(
    source: Connection, target: Connection, tenant: str, report_progress: ProgressCallback
) -> None:
    source_url = make_conninfo(source.info.dsn, password=source.info.password)
    with tempfile.TemporaryFile() as file, ExitStack() as rollback:
        rollback.callback(_resume_source, source, target, source_url, tenant, report_progress)
        set_tenant_paused(source, tenant, paused=True)
        report_progress("Writes are paused.")
        _wait_for_older_transactions(source)
        if has_referencing_tables(source):
            # A trial deletion fails while the move can still be reverted.
            with source.transaction(force_rollback=True):
                delete_tenant_rows(source, tenant, excluded_tables=_REDIRECT_TABLES)
        write_archive(source, tenant, file)
        with target.transaction():
            delete_tenant_rows(target, tenant)  # Removes the redirect of an earlier move from this database.
            read_archive(target, file)
            # A commit that raises may still have succeeded, so from here the source must stay paused.
            rollback.pop_all()
    report_progress("The rows are copied and verified.")


def _resume_source(
    source: Connection, target: Connection, source_url: str, tenant: str, report_progress: ProgressCallback
) -> None:
    # If both locks are lost, another move may have started, and its pause must not be ended.
    if not (_has_move_lock(source) or _has_move_lock(target)):
        return
    # A signal can interrupt a statement while the connection holds a lock on the tenant's row.
    if source.info.transaction_status != TransactionStatus.IDLE:
        source.close()
    with connect(source_url) as connection:
        set_tenant_paused(connection, tenant, paused=False)
    report_progress("The move is reverted, and writes are resumed.")


def _has_move_lock(connection: Connection) -> bool:
    """The move's advisory lock is held as long as the session is alive."""
    with suppress(OperationalError):
        if connection.info.transaction_status == TransactionStatus.IDLE:
            connection.execute("select")
            return True
    return False


def set_tenant_paused(connection: Connection, tenant: str, *, paused: bool) -> None:
    with connection.transaction():
        connection.execute("update booking_data.tenants set paused = %s where tenant = %s", [paused, tenant])
        reject_deleting_tenant(connection, tenant)  # After the update, whose row lock excludes a deletion.
        connection.execute(
            "update booking_data.tenant_directory set resident = %s where tenant = %s", [not paused, tenant]
        )


def _wait_for_older_transactions(connection: Connection) -> None:
    """Waits for snapshots older than the pause, which can still write, and then for their writes to end."""
    deadline = time.monotonic() + DRAIN_TIMEOUT_SECONDS
    for column in ("backend_xmin", "backend_xid"):
        [(cutoff_xid,)] = connection.execute("select pg_current_xact_id()::xid::text")
        query = f"""
            select 'process ' || pid from pg_stat_activity
            where datname = current_database() and pid <> pg_backend_pid() and usesysid is not null
              and age({column}) > age(%(cutoff_xid)s::xid)
            union all
            select 'the prepared id ' || gid from pg_prepared_xacts
            where database = current_database() and age(transaction) > age(%(cutoff_xid)s::xid)
        """.encode()
        while blocking_transaction := connection.execute(query, {"cutoff_xid": cutoff_xid}).fetchone():
            if time.monotonic() > deadline:
                raise UserError(
                    f"The transaction of {blocking_transaction[0]} is older than the move and has not ended."
                )
            time.sleep(0.02)


def _switch_database(
    databases: Mapping[str, Connection], tenant: str, target: str, report_progress: ProgressCallback
) -> None:
    """Redirects the other databases to `target`, resumes writes there, and then deletes the old rows."""
    other_databases = {
        name: connection
        for name, connection in databases.items()
        if name != target and _fetch_tenant_state(connection, tenant)
    }
    for connection in other_databases.values():
        connection.execute(
            "update booking_data.tenants set moved_to = %s, token_secret = '' where tenant = %s",
            [target, tenant],
        )
    set_tenant_paused(databases[target], tenant, paused=False)
    report_progress(f"{tenant} is in the database {target}, and writes are resumed.")
    for name, connection in other_databases.items():
        if role_names := _delete_report_grants(connection, tenant):
            report_progress(
                f"The report access of {', '.join(role_names)} has ended in {name}. "
                f"Call booking_ops.grant_report_access in {target} to restore it."
            )
        delete_tenant_rows(connection, tenant, excluded_tables=_REDIRECT_TABLES)
        report_progress(f"The old rows are deleted from {name}.")


def _delete_report_grants(connection: Connection, tenant: str) -> list[str]:
    """Returns the names of the roles that had access. They keep SELECT, so their next query explains why."""
    # The database's schema can be older than the package.
    if connection.execute("select to_regclass('booking_core.report_grants')").fetchone() == (None,):
        return []
    query = "delete from booking_core.report_grants where tenant = %s returning role_name::text"
    return sorted(role_name for (role_name,) in connection.execute(query, [tenant]))
