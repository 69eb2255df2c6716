"""Checks a database before serving from it: the role's privileges, the schema, isolation and the clock."""

from psycopg.errors import InsufficientPrivilege

from slotkeeper.db.connect import Connection, connect
from slotkeeper.db.deadlines import has_citus
from slotkeeper.db.isolation import ISOLATION_FAULTS, NODE_ISOLATION_FAULTS
from slotkeeper.db.sources import get_packaged_version
from slotkeeper.errors import UserError

SCHEMA_VERSION = "select * from booking_ops.schema_version()"

# Covers current_user and every role that it can switch to. session_user may be a different role.
_ROLE_PRIVILEGES = """
    select current_user, bool_or(r.rolsuper or r.rolbypassrls), bool_or(exists (
      select from pg_class c
      where c.relnamespace = to_regnamespace('booking_data') and c.relkind in ('r', 'p') and (
        has_any_column_privilege(r.oid, c.oid, 'select, insert, update')
        or has_table_privilege(r.oid, c.oid, 'delete, truncate')
      )
    ))
    from pg_roles r where pg_has_role(current_user, r.oid, 'member')
"""

# Calls run on the Citus node that has their tenant's shards, under that node's owners and policies.
# An unreachable node is skipped, so that a server can start for the tenants of the other nodes.
_NODE_FAULTS = """
    select concat('On node ', n.nodename, ':', n.nodeport, ': ', r.result, ' Correct it on that node.')
    from run_command_on_all_nodes(%s) r join pg_dist_node n using (nodeid)
    where r.success and r.result <> ''
    order by n.nodeid
"""

# slotkeeper.testing sets this comment on each database that it creates. Only the database's owner can set it.
TEST_DATABASE_COMMENT = "A temporary database of slotkeeper.testing"

_REPLACED_CLOCK = r"""
    select 'booking_core.get_current_time has been replaced, so the database does not use the real time.'
    from pg_proc p join pg_namespace n on n.oid = p.pronamespace
    where n.nspname = 'booking_core' and p.proname = 'get_current_time'
      and p.prosrc !~ '^\s*select pg_catalog\.clock_timestamp\(\)\s*$'
"""


def check_database(url: str) -> None:
    with connect(url) as connection:
        check_role_privileges(connection)
        check_schema_version(connection)
        if faults := list_isolation_faults(connection):
            raise UserError("\n".join(["Tenants are not isolated.", *faults]))
        if not is_test_database(connection) and (faults := list_clock_faults(connection)):
            raise UserError("\n".join(faults))


def check_role_privileges(connection: Connection) -> None:
    [(role, bypasses_rls, can_access_tables)] = connection.execute(_ROLE_PRIVILEGES)
    if bypasses_rls or can_access_tables:
        privilege = "bypasses row-level security" if bypasses_rls else "can read or write the tables"
        remedy = (
            "Revoke that attribute, grant or membership."
            if role == "slotkeeper_server"
            else "Set SLOTKEEPER_DATABASE_URL to connect as slotkeeper_server."
        )
        raise UserError(f"The role {role} {privilege}, so tenants would not be isolated. {remedy}")


def list_isolation_faults(connection: Connection) -> list[str]:
    """Returns each fault's description, with its remedy."""
    faults = [description for description, _ in connection.execute(ISOLATION_FAULTS)]
    if faults or not has_citus(connection):
        return faults
    return [description for (description,) in connection.execute(_NODE_FAULTS, [NODE_ISOLATION_FAULTS])]


def list_clock_faults(connection: Connection) -> list[str]:
    """Returns a description, with its remedy, if the clock function differs from the packaged one."""
    faults = [f"{fault} Run `slotkeeper migrate`." for (fault,) in connection.execute(_REPLACED_CLOCK)]
    if faults or not has_citus(connection):
        return faults
    return [description for (description,) in connection.execute(_NODE_FAULTS, [_REPLACED_CLOCK])]


def is_test_database(connection: Connection) -> bool:
    query = "select shobj_description(oid, 'pg_database') from pg_database where datname = current_database()"
    return connection.execute(query).fetchone() == (TEST_DATABASE_COMMENT,)


def check_schema_version(connection: Connection) -> None:
    try:
        [(version, oldest_server)] = connection.execute(SCHEMA_VERSION)
    except InsufficientPrivilege as error:
        raise UserError(
            f"Cannot read the schema version: {error.diag.message_primary}. Connect as slotkeeper_server. "
            "If the database was restored with `pg_restore --no-acl`, run `slotkeeper migrate`."
        ) from error
    if mismatch := describe_schema_mismatch(version, oldest_server):
        raise UserError(mismatch)


def describe_schema_mismatch(version: int, oldest_server: int) -> str | None:
    """Accepts a newer schema if `oldest_server` allows it, so old servers keep running during an upgrade."""
    packaged_version = get_packaged_version()
    if version < packaged_version:
        return (
            f"The schema is at version {version}, and this package needs {packaged_version}. "
            "Run `slotkeeper migrate`."
        )
    if packaged_version < oldest_server:
        return (
            f"The schema supports servers from version {oldest_server}, not {packaged_version}. "
            "Upgrade Slotkeeper."
        )
    return None
