"""A deploy: migrations, then functions, then policies and views, all in one transaction.

This uses psycopg2, unlike the rest of the glue, because it shares its transaction with pgmigrate.
"""

from contextlib import closing
from pathlib import Path
from time import sleep

import psycopg2
from psycopg2.errors import DeadlockDetected, LockNotAvailable
from psycopg2.extensions import cursor as Cursor

from slotkeeper.db.citus import distribute, prepare_if_citus
from slotkeeper.db.deadlines import Deadline, Session
from slotkeeper.db.deploy_errors import wrap_database_errors
from slotkeeper.db.functions import deploy_functions
from slotkeeper.db.history import apply_migrations, compute_checksum
from slotkeeper.db.isolation import ISOLATION_FAULTS
from slotkeeper.db.sources import SQL_ROOT
from slotkeeper.errors import UserError

_DEPLOY_LOCK = int.from_bytes(b"slotkeep")

# Requests queue behind a deploy that waits for a table lock. The value is below PostgreSQL's deadlock_timeout
# of 1 s, so if a deploy and a request deadlock, the deploy aborts.
LOCK_TIMEOUT = "200ms"
RETRY_DELAY_SECONDS = 0.5
MAX_ATTEMPTS = 60

BEGIN_DEPLOY = """
-- SQL-standard function bodies bind to pgcrypto as they are created, wherever it is installed.
select set_config('search_path', format('pg_catalog, %s, pg_temp', extnamespace::regnamespace), true)
from pg_extension
where extname = 'pgcrypto';
create schema if not exists booking_migrations;
"""


def migrate(url: str, sql_root: Path = SQL_ROOT) -> list[str]:
    """Updates the database atomically, and returns the file names of the migrations that it applied."""
    for _ in range(MAX_ATTEMPTS):
        try:
            return _run_deploy(url, sql_root)
        except UserError as error:
            if not _is_lock_conflict(error):
                raise
        sleep(RETRY_DELAY_SECONDS)
    raise UserError(
        "The deploy could not lock the tables that it alters, and changed nothing. "
        "Look in pg_stat_activity for a long transaction or a backup, and run it again once that has ended."
    )


def _is_lock_conflict(error: BaseException | None) -> bool:
    while error and not isinstance(error, LockNotAvailable | DeadlockDetected):
        error = error.__context__
    return error is not None


def _run_deploy(url: str, sql_root: Path) -> list[str]:
    with wrap_database_errors("Cannot connect to the database"):
        session = Session(url, "slotkeeper migrate")
        connection = psycopg2.connect(url, **session.parameters)
    # One deadline covers the whole deploy, because its statements follow each other without a pause.
    with (
        wrap_database_errors("The deploy failed"),
        closing(connection),
        Deadline(session, connection.fileno),
        connection,
        connection.cursor() as cursor,
    ):
        _begin_deploy(cursor)
        is_citus = prepare_if_citus(cursor)
        is_repaired = _repair_isolation(cursor, sql_root / "schema" / "repair.sql")
        if is_citus:
            return _deploy_to_citus(cursor, sql_root, is_repaired=is_repaired)
        applied_names = apply_migrations(cursor, sql_root / "schema")
        cursor.execute("set local role slotkeeper_definer")
        deploy_functions(cursor, sql_root / "functions")
        cursor.execute("set local role slotkeeper_owner")
        _deploy_scripts(
            cursor, list_owner_scripts(sql_root), tables_changed=is_repaired or bool(applied_names)
        )
    return applied_names


def _repair_isolation(cursor: Cursor, script: Path) -> bool:
    """Runs `script` if owners, privileges or policies are damaged, and returns whether they were."""
    cursor.execute(ISOLATION_FAULTS)
    if not any(is_repairable for _, is_repairable in cursor.fetchall()):
        return False
    with wrap_database_errors("Cannot restore owners and privileges"):
        cursor.execute(script.read_text(encoding="utf-8"))
    return True


def _deploy_to_citus(cursor: Cursor, sql_root: Path, *, is_repaired: bool) -> list[str]:
    """Uses two transactions: each role has its own worker connections, with no shared uncommitted state."""
    applied_names = apply_migrations(cursor, sql_root / "schema")
    distribute(cursor, sql_root / "citus" / "tables.sql")
    _deploy_scripts(
        cursor, list_owner_scripts(sql_root, is_citus=True), tables_changed=is_repaired or bool(applied_names)
    )
    cursor.connection.commit()

    _begin_deploy(cursor)
    cursor.execute("set local role slotkeeper_definer")
    deploy_functions(cursor, sql_root / "functions")
    distribute(cursor, sql_root / "citus" / "functions.sql")
    return applied_names


def _begin_deploy(cursor: Cursor) -> None:
    # A deploy that waited for the advisory lock must see the previous deploy's changes.
    cursor.execute("set transaction isolation level read committed")
    _check_bootstrap(cursor)
    with wrap_database_errors("Migrations must connect as slotkeeper_owner"):
        cursor.execute("set local role slotkeeper_owner")
    cursor.execute("select pg_advisory_xact_lock(%s)", [_DEPLOY_LOCK])
    cursor.execute("select set_config('lock_timeout', %s, true)", [LOCK_TIMEOUT])
    cursor.execute(BEGIN_DEPLOY)


def _check_bootstrap(cursor: Cursor) -> None:
    cursor.execute("""
        select 'the role ' || name
        from unnest(array['slotkeeper_owner', 'slotkeeper_definer', 'slotkeeper_server']) name
        where to_regrole(name) is null
        union all
        select 'the extension ' || name
        from unnest(array['btree_gist', 'pgcrypto']) name
        where name not in (select extname from pg_extension)
        union all
        select 'CREATE for slotkeeper_owner'
        where not has_database_privilege(to_regrole('slotkeeper_owner'), current_database(), 'create')
        union all
        select 'the grant of slotkeeper_definer to slotkeeper_owner'
        where not pg_has_role(to_regrole('slotkeeper_owner'), to_regrole('slotkeeper_definer'), 'member')
    """)
    if missing_items := [row[0] for row in cursor]:
        raise UserError(
            f"The database lacks {', '.join(missing_items)}. "
            "Have an administrator run bootstrap.sql in it; `slotkeeper bootstrap` prints that script."
        )


def list_owner_scripts(sql_root: Path, *, is_citus: bool = False) -> list[Path]:
    """Returns the policy and view files in the order in which slotkeeper_owner runs them."""
    # Citus reads shards with the privileges of a view's reader, not its owner, so it gets no views.
    directories = ["policies"] if is_citus else ["policies", "policies/views"]
    return [path for directory in directories for path in sorted((sql_root / directory).glob("*.sql"))]


def _deploy_scripts(cursor: Cursor, paths: list[Path], *, tables_changed: bool) -> None:
    """Runs the files if their checksum differs from the stored one, or if `tables_changed`.

    Otherwise it skips them, because replacing a view waits for every report that is reading it.
    """
    scripts = {path: path.read_text(encoding="utf-8") for path in paths}
    current_checksum = compute_checksum("\0".join(scripts.values()))
    cursor.execute("""
        create table if not exists booking_migrations.applied_policies (checksum text primary key);
        select checksum from booking_migrations.applied_policies
    """)
    if cursor.fetchone() == (current_checksum,) and not tables_changed:
        return
    for path, script in scripts.items():
        with wrap_database_errors(path):
            cursor.execute(script)
    cursor.execute("delete from booking_migrations.applied_policies")
    cursor.execute("insert into booking_migrations.applied_policies values (%s)", [current_checksum])
