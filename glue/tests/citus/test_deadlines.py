"""The database timeout does not expire while a Citus worker is executing the statement."""

import asyncio

import psycopg
import pytest

from slotkeeper.db import pool
from slotkeeper.db.connect import connect
from slotkeeper.db.deadlines import Connection, DatabaseTimeoutError, Session
from support.processes import wait_until
from support.tcp_relay import TcpRelay

TIMEOUT_SECONDS = 2
SLEEP_ON_WORKER = "select 1, pg_sleep(%s) from booking_data.tenants where tenant = %s"


@pytest.fixture(autouse=True)
def short_timeout(monkeypatch):
    monkeypatch.setenv("SLOTKEEPER_DATABASE_TIMEOUT", str(TIMEOUT_SECONDS))


@pytest.mark.parametrize("selection", ["*", "to_json(h) ->> 'status'"], ids=["on_worker", "on_coordinator"])
def test_call_that_waits_on_a_worker_outlasts_the_timeout(selection, stack):
    venue = stack.create_venue()
    hold = venue.create_hold()
    query = f"select {selection} from booking.cancel_hold(%s, %s, %s) h"
    with psycopg.connect(stack.database.admin_url) as blocker, connect(stack.database.server_url) as server:
        blocker.execute("select from booking_data.holds where tenant = %s for update", [venue.code])
        blocker.execute(f"set idle_in_transaction_session_timeout = '{TIMEOUT_SECONDS + 1}s'")
        assert "cancelled" in server.execute(query, [venue.code, hold["token"], hold["id"]]).fetchone()
        blocker.close()


def test_silent_connection_times_out_while_it_has_idle_connections_to_workers(stack):
    venue = stack.create_venue()
    query = "select to_json(booking.get_catalog(%s, null))"
    with TcpRelay(stack.database.server_url) as relay:
        session = Session(relay.rewrite_url(stack.database.server_url), "slotkeeper")
        with Connection.open(session) as server:
            server.execute(query, [venue.code])
            relay.silence_open_connections()
            with pytest.raises(DatabaseTimeoutError, match="no response from the database"):
                server.execute(query, [venue.code])


def test_statement_at_its_maximum_duration_ends_on_the_worker_too(stack, monkeypatch):
    venue = stack.create_venue()
    monkeypatch.setattr(pool, "MAX_STATEMENT_SECONDS", TIMEOUT_SECONDS + 1)

    async def run_statement():
        async with pool.Pool(stack.database.owner_url, 1) as connections:
            await connections.fetch_rows(SLEEP_ON_WORKER, [60, venue.code])

    with pytest.raises(psycopg.OperationalError, match="ran for more than 3 s"):
        asyncio.run(run_statement())
    wait_until(
        lambda: not stack.query_as_admin("select 1 from citus_stat_activity where wait_event = 'PgSleep'")
    )
