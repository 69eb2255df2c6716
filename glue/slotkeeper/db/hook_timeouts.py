"""Cancels the statements in which a tenant's hook has exceeded its time limit.

While a hook runs, booking_core.call_hook holds a shared advisory lock. Its key is _LOCK_PREFIX plus the
deadline in milliseconds since the epoch. call_hook converts the cancellation to the error `hook_failed`.
"""

import psycopg
from psycopg.rows import TupleRow

# The time limit in call_hook. No hook can be overdue in a call that is younger than this.
HOOK_TIMEOUT_SECONDS = 2

_LOCK_PREFIX = 0x534B << 48
# The lower bound excludes an application's own advisory locks, whose keys can have any value.
_CANCEL_OVERDUE_HOOKS = """
    select pg_cancel_backend(a.pid)
    from pg_stat_activity a
    where a.datname = current_database() and a.usename = session_user and exists (
      select from pg_locks l
      where l.pid = a.pid and l.locktype = 'advisory' and l.mode = 'ShareLock' and l.objsubid = 1
        and ((l.classid::bigint << 32) | l.objid::bigint)
          between %(prefix)s + extract(epoch from clock_timestamp() - interval '1 day') * 1000
          and %(prefix)s + extract(epoch from clock_timestamp()) * 1000
    )
"""


def cancel_overdue_hooks(connection: psycopg.Connection[TupleRow]) -> None:
    """Affects only the sessions that logged in as the same role as `connection`."""
    connection.execute(_CANCEL_OVERDUE_HOOKS, {"prefix": _LOCK_PREFIX})
