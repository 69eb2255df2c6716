"""The client-side deadline of every database call.

A connection can go silent and stay open, as in a failover behind a proxy that still acknowledges packets.
Keepalives and `statement_timeout` do not detect that, and psycopg responds to a cancelled task by waiting for
the same silent server. So a monitor thread shuts down the socket of a call that is past its deadline, which
fails the call immediately in both synchronous and asynchronous code.

A slow statement is not a silent connection. From halfway to the deadline, the monitor asks PostgreSQL on a
second connection whether the session is executing a statement, and restarts the deadline if it is.

The monitor also enforces the time limit of hooks, on a second connection, while a call is older than it.
"""

import math
import os
import secrets
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import psycopg
from psycopg.abc import RV, PQGen
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import TupleRow

from slotkeeper.db.hook_timeouts import HOOK_TIMEOUT_SECONDS, cancel_overdue_hooks
from slotkeeper.settings import get_database_timeout

_TICK_SECONDS = 0.25
_HOOK_CHECK_BACKOFF = 1.125

# The session belongs to the role that logged in. A role that the URL switches to cannot see or terminate it.
_USE_LOGIN_ROLE = "set local role none"
# `state` is null if the current role may not see the session, and 'disabled' without track_activities.
_BACKEND_IS_BUSY = """(
    state is null or state = 'disabled' or state_change > clock_timestamp() - interval '1 second'
    or state = 'active' and wait_event_type is distinct from 'Client'
)"""
_IS_EXECUTING = f"select from pg_stat_activity where strpos(application_name, %s) > 0 and {_BACKEND_IS_BUSY}"
# A Citus coordinator reports ClientRead while it waits for a worker. The worker's backend has its global_pid.
_IS_EXECUTING_ON_WORKER = f"""
    with backends as materialized (select * from citus_stat_activity)
    select from backends
    where {_BACKEND_IS_BUSY} and global_pid in (
      select global_pid from backends where strpos(application_name, %s) > 0 and state = 'active'
    )
"""
_TERMINATE = "select pg_terminate_backend(pid) from pg_stat_activity where strpos(application_name, %s) > 0"


def has_citus(connection: psycopg.Connection[TupleRow]) -> bool:
    return connection.execute("select from pg_extension where extname = 'citus'").rowcount > 0


class DatabaseTimeoutError(psycopg.OperationalError):
    """The call's connection was closed at its deadline. Its transaction may or may not have committed."""


class Session:
    """The timeouts of one connection, and the parameters to open it with.

    `timeout` limits silence, and `max_seconds` limits a call even while its statement executes. If
    `max_seconds` exceeds `timeout`, `application_name` gets a unique suffix, which identifies the session in
    pg_stat_activity behind a pooler too.
    """

    def __init__(
        self, url: str, name: str, timeout: float | None = None, max_seconds: float = math.inf
    ) -> None:
        self.url = url
        self.timeout = timeout or get_database_timeout()
        self.max_seconds = max_seconds
        self.id = secrets.token_hex(6) if max_seconds > self.timeout else None
        url_parameters = conninfo_to_dict(url)
        if self.id:
            prefix = str(url_parameters.get("application_name") or os.environ.get("PGAPPNAME") or name)
            name = f"{prefix.encode('ascii', 'replace').decode()[:40]} {self.id}"
        self.parameters: dict[str, Any] = {
            "application_name": name,
            "client_encoding": "UTF8",
            "connect_timeout": url_parameters.get("connect_timeout") or math.ceil(self.timeout / 2),
        }

    def is_executing(self) -> bool:
        """Also true if PostgreSQL is up but rejects the probe, as it does at `max_connections`."""
        try:
            probe = self._connect_probe()
        except psycopg.errors.ConnectionTimeout:
            return False
        except psycopg.Error:
            return (
                psycopg.pq.PGconn.ping(make_conninfo(self.url, connect_timeout=2).encode())
                == psycopg.pq.Ping.OK
            )
        with suppress(psycopg.Error), probe, probe.transaction():
            probe.execute(_USE_LOGIN_ROLE)
            if probe.execute(_IS_EXECUTING, [self.id]).rowcount:
                return True
            return has_citus(probe) and probe.execute(_IS_EXECUTING_ON_WORKER, [self.id]).rowcount > 0
        return False

    def terminate(self) -> None:
        """Releases the session's locks. PostgreSQL may never see the client disconnect."""
        with suppress(psycopg.Error), self._connect_probe() as probe, probe.transaction():
            probe.execute(_USE_LOGIN_ROLE)
            probe.execute(_TERMINATE, [self.id])

    def cancel_overdue_hooks(self) -> None:
        with suppress(psycopg.Error), self._connect_probe() as probe, probe.transaction():
            probe.execute(_USE_LOGIN_ROLE)
            cancel_overdue_hooks(probe)

    def _connect_probe(self) -> "Connection":
        timeout = self.timeout / 2
        return Connection.open(Session(self.url, "slotkeeper probe", timeout, max_seconds=timeout))


class Deadline:
    """A context manager around one call. `get_fileno` returns the socket of the session's connection."""

    __slots__ = (
        "_elapsed_seconds",
        "_failure_message",
        "_get_fileno",
        "_next_hook_check_seconds",
        "_probe",
        "_session",
        "_silent_seconds",
    )

    def __init__(self, session: Session, get_fileno: Callable[[], int]) -> None:
        self._session = session
        self._get_fileno = get_fileno
        self._elapsed_seconds = self._silent_seconds = 0.0
        self._next_hook_check_seconds: float = HOOK_TIMEOUT_SECONDS
        self._probe: threading.Thread | None = None
        self._failure_message: str | None = None

    def __enter__(self) -> None:
        _monitor.add(self)

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        _monitor.remove(self)
        if self._failure_message and isinstance(error, Exception):
            raise DatabaseTimeoutError(self._failure_message) from error

    def advance(self, seconds: float) -> None:
        """Counts monitor ticks, not clock time, so a process that was suspended does not time out."""
        session = self._session
        self._elapsed_seconds += seconds
        self._silent_seconds += seconds
        if self._failure_message:
            return
        if self._silent_seconds > session.timeout:
            self._abort(f"no response from the database in {session.timeout:g} s")
        elif self._elapsed_seconds > session.max_seconds:
            self._abort(f"the statement ran for more than {session.max_seconds:g} s")
        elif session.id and self._silent_seconds >= session.timeout / 2 and not self._probe:
            self._probe = threading.Thread(target=self._restart_if_executing, daemon=True)
            self._probe.start()
        if (
            session.id
            and self._elapsed_seconds >= self._next_hook_check_seconds
            and _monitor.start_hook_check(session)
        ):
            # The interval grows, so that a long statement without a hook causes few connections.
            self._next_hook_check_seconds = self._elapsed_seconds * _HOOK_CHECK_BACKOFF

    def _restart_if_executing(self) -> None:
        if self._session.is_executing():
            self._silent_seconds = 0
        else:
            time.sleep(self._session.timeout / 5)
        self._probe = None

    def _abort(self, reason: str) -> None:
        self._failure_message = f"{reason}, so the connection was closed"
        # get_fileno raises its driver's error if the connection has just been lost.
        with suppress(Exception), socket.socket(fileno=os.dup(self._get_fileno())) as duplicate:
            duplicate.shutdown(socket.SHUT_RDWR)
        if self._session.id:
            threading.Thread(target=self._session.terminate, daemon=False).start()


class _Monitor:
    """The one thread that advances the deadlines of the process's pending calls."""

    def __init__(self) -> None:
        self._deadlines: set[Deadline] = set()
        self._hook_checks: dict[str, threading.Thread] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, deadline: Deadline) -> None:
        with self._lock:
            self._deadlines.add(deadline)
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="database deadlines", daemon=True)
                self._thread.start()

    def remove(self, deadline: Deadline) -> None:
        with self._lock:
            self._deadlines.discard(deadline)

    def start_hook_check(self, session: Session) -> bool:
        """Returns False if a check of the same database is still running."""
        if (check := self._hook_checks.get(session.url)) and check.is_alive():
            return False
        check = threading.Thread(target=session.cancel_overdue_hooks, daemon=True)
        self._hook_checks[session.url] = check
        check.start()
        return True

    def _run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                for deadline in self._deadlines:
                    deadline.advance(_TICK_SECONDS)


_monitor = _Monitor()


class Connection(psycopg.Connection[TupleRow]):
    """An autocommit connection that is safe behind a pooler. psycopg does all of its I/O in `wait`."""

    _session: Session

    @classmethod
    def open(cls, session: Session) -> Self:
        connection = cls.connect(session.url, autocommit=True, prepare_threshold=None, **session.parameters)
        connection._session = session
        return connection

    def wait(self, gen: PQGen[RV], *arguments: Any, **options: Any) -> RV:
        with Deadline(self._session, self.fileno):
            return super().wait(gen, *arguments, **options)


class AsyncConnection(psycopg.AsyncConnection[TupleRow]):
    """An autocommit connection. `connect` takes the arguments of Session, so that a pool can pass them."""

    _session: Session

    @classmethod
    async def connect(  # type: ignore[override]
        cls, url: str, *, name: str, max_seconds: float, timeout_seconds: float | None = None, **options: Any
    ) -> Self:
        session = Session(url, name, timeout_seconds, max_seconds)
        connection = await super().connect(url, autocommit=True, **session.parameters, **options)
        connection._session = session
        return connection

    async def wait(self, gen: PQGen[RV], *arguments: Any, **options: Any) -> RV:
        with Deadline(self._session, self.fileno):
            return await super().wait(gen, *arguments, **options)
