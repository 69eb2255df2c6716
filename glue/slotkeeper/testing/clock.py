"""A database clock that tests can set. It keeps running from the time that was set."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from typing import LiteralString

import psycopg

from slotkeeper.db.connect import Connection
from slotkeeper.db.preflight import is_test_database
from slotkeeper.errors import UserError
from slotkeeper.simulator import Simulator

# The offset is a sequence, because a sequence ignores snapshots: a transaction that is already open sees the
# clock move. Other roles can read it, and only the superuser can set it.
_INSTALL_SQL = """
    set local citus.enable_ddl_propagation = off;
    create schema if not exists slotkeeper_test;
    create sequence if not exists slotkeeper_test.clock_offset minvalue -9223372036854775808;
    select setval('slotkeeper_test.clock_offset', 0);
    grant usage on schema slotkeeper_test to public;
    grant select on slotkeeper_test.clock_offset to public;
    create or replace function booking_core.get_current_time() returns timestamptz language sql volatile as $$
      select clock_timestamp()
        + pg_sequence_last_value('slotkeeper_test.clock_offset') * interval '1 microsecond'
    $$
"""


def parse_instant(instant: datetime | str) -> datetime:
    """`instant` is an aware datetime, or an ISO 8601 string with an offset."""
    result = datetime.fromisoformat(str(instant))
    if result.utcoffset() is None:
        raise ValueError(f"The time {instant} must have a UTC offset, as in 2027-03-01T09:00Z.")
    return result


class Clock:
    """Replaces the clock of the database at `admin_urls`, which has one URL for each Citus node."""

    def __init__(
        self,
        admin_urls: Sequence[str],
        simulator: Simulator | None = None,
        connect: Callable[[str], AbstractContextManager[Connection]] = psycopg.connect,
    ) -> None:
        self._connect = connect
        self._urls = admin_urls
        self._simulator = simulator
        self._offset = timedelta(0)
        self.install()

    def install(self) -> None:
        """Replaces the clock function. Call it again after `migrate`, which restores the real one."""
        for url in self._urls:
            with self._connect(url) as admin:
                if not is_test_database(admin):
                    raise UserError(
                        f"Cannot install the test clock in the database {admin.info.dbname}, "
                        "because slotkeeper.testing did not create it."
                    )
        self._execute_on_every_node(_INSTALL_SQL)
        self.advance()

    def get_time(self) -> datetime:
        return datetime.now(UTC) + self._offset

    def set(self, instant: datetime | str) -> None:
        self.advance(parse_instant(instant) - self.get_time())

    def advance(self, duration: timedelta = timedelta(0), /, **units: float) -> None:
        """Moves the clock by `duration`, or by timedelta's keyword arguments. It runs no jobs."""
        duration += timedelta(**units)
        self._offset += duration
        self._execute_on_every_node(
            "select setval('slotkeeper_test.clock_offset', %s)", [self._offset // timedelta(microseconds=1)]
        )
        if self._simulator:
            self._simulator.advance_clock(duration)

    def _execute_on_every_node(self, query: LiteralString, arguments: Sequence[int] | None = None) -> None:
        for url in self._urls:
            with self._connect(url) as admin:
                admin.execute(query, arguments)
