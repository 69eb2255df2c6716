"""A database connection that stops responding is discarded at its deadline. A slow statement is not."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import psycopg
import pytest

from slotkeeper.db import pool
from slotkeeper.db.connect import connect
from slotkeeper.db.migrate import migrate
from slotkeeper.errors import UserError
from support.processes import COMMAND, build_environment, start_server, wait_until
from support.sessions import create_hold_by_sql
from support.stack import START, Stack, expect_json, get_problem_code
from support.streams import TRANSPORTS, build_live_url
from support.tcp_relay import TcpRelay

TIMEOUT_SECONDS = 2
SLOW_STATEMENT = f"select 1 from pg_sleep({TIMEOUT_SECONDS + 1})"


@pytest.fixture(scope="module")
def shared_stack(postgres, template):
    """A worker serves every tenant, so it must not see those of other modules."""
    with postgres.create_database(template) as database, Stack.start(database) as stack:
        yield stack


@pytest.fixture(autouse=True)
def short_timeout(monkeypatch):
    monkeypatch.setenv("SLOTKEEPER_DATABASE_TIMEOUT", str(TIMEOUT_SECONDS))


@pytest.fixture
def relay(stack):
    with TcpRelay(stack.database.server_url) as relay:
        yield relay


@pytest.fixture
def settings(stack, relay):
    return stack.settings | {
        "SLOTKEEPER_DATABASE_URL": relay.rewrite_url(stack.database.server_url),
        "SLOTKEEPER_DATABASE_TIMEOUT": str(TIMEOUT_SECONDS),
    }


def copy_venue_for_server(server, venue):
    venue = copy(venue)
    venue.url = f"{server.url}/v1/{venue.code}"
    return venue


@pytest.mark.parametrize("is_batched", [False, True])
def test_silent_connection_fails_only_the_hold_that_it_carries(is_batched, stack, relay, settings):
    venues = stack.create_venue(), stack.create_venue()
    with start_server(settings) as server, ThreadPoolExecutor() as threads:
        venue, other_venue = (copy_venue_for_server(server, original) for original in venues)
        if is_batched:
            other_venue.create_hold(starts_at="2027-03-06T10:00:00Z")
            venue.create_hold(starts_at="2027-03-06T10:00:00Z")
        relay.silence_connection_on_marker(START.encode())
        silenced_request = threads.submit(venue.post_hold, key="retried")
        assert relay.marker_seen.wait(10)

        other_venue.create_hold()
        venue.create_hold(starts_at="2027-03-05T14:00:00Z")
        assert not silenced_request.done()

        response = silenced_request.result(15)
        assert (get_problem_code(response), response.headers["retry-after"]) == ((503, "busy"), "1")
        assert venue.post_hold(key="retried").status_code == 201


def test_availability_does_not_wait_for_a_shared_fetch_on_a_silent_connection(stack, relay, settings):
    query = {"service": "shoot", "from": START, "to": "2027-03-05T10:01:00Z"}
    with start_server(settings) as server, ThreadPoolExecutor() as threads:
        venue = copy_venue_for_server(server, stack.create_venue())
        relay.silence_connection_on_marker(START.encode())
        silenced_request = threads.submit(venue.get, "/availability", **query)
        assert relay.marker_seen.wait(10)

        assert len(expect_json(venue.get("/availability", **query))["slots"]) == 1
        assert not silenced_request.done()
        assert get_problem_code(silenced_request.result(15)) == (503, "busy")


def test_listener_replaces_a_silent_connection_and_sends_refresh(stack, relay, settings):
    venue = stack.create_venue()
    with start_server(settings) as server, TRANSPORTS[0](build_live_url(server.url, venue.code)) as messages:
        relay.silence_open_connections()
        assert next(messages) == {"type": "refresh"}
        create_hold_by_sql(venue)
        assert next(messages)["change"] == "taken"


def test_worker_logs_and_reconnects_after_silence_and_exits_on_sigterm_during_it(
    stack, relay, settings, tmp_path
):
    venue = stack.create_venue()
    venue.create_hold()
    log_path = tmp_path / "worker.log"
    with (
        log_path.open("w") as log,
        subprocess.Popen([*COMMAND, "worker"], env=build_environment(settings), stderr=log) as worker,
    ):
        try:
            wait_until(lambda: venue.list_rows("feed"))
            relay.silence_open_connections()
            stack.clock.advance(hours=1)
            wait_until(lambda: venue.list_rows("holds")[0]["status"] == "expired")
            assert f"no response from the database in {TIMEOUT_SECONDS} s" in log_path.read_text()

            relay.silences_new_connections = True
            relay.silence_connection_on_marker(b"\0")
            assert relay.marker_seen.wait(10)
            relay.silence_open_connections()
            worker.terminate()
            assert worker.wait(20) == 0
        finally:
            worker.kill()


def test_command_fails_on_a_silent_connection(relay, settings, slotkeeper):
    relay.silence_connection_on_marker(b"list_tenants")
    assert "no response from the database in 2 s" in slotkeeper(settings, "check").error


def test_migrate_fails_on_a_silent_connection_and_releases_its_locks(database, relay):
    relay.silence_connection_on_marker(b"generate_wrappers();")
    with pytest.raises(UserError, match="no response from the database"):
        migrate(relay.rewrite_url(database.owner_url))

    with psycopg.connect(database.admin_url, autocommit=True) as admin:
        locks = """
            select from pg_locks l join pg_database d on d.oid = l.database
            where locktype = 'advisory' and datname = current_database()
        """
        wait_until(lambda: not admin.execute(locks).rowcount)


def test_slow_statement_of_a_command_outlasts_the_timeout(stack):
    with connect(stack.database.server_url) as connection:
        assert connection.execute(SLOW_STATEMENT).fetchall() == [(1,)]


def test_slow_statement_outlasts_the_timeout_when_the_probe_is_rejected(database, stack):
    with connect(database.server_url) as connection:
        stack.query_as_admin(f"alter database {database.name} connection limit 1")
        assert connection.execute(SLOW_STATEMENT).fetchall() == [(1,)]


def run_in_pool(url, query):
    async def run():
        async with pool.Pool(url, 1) as connections:
            return await connections.fetch_value(query)

    return asyncio.run(run())


def test_slow_statement_of_the_pool_outlasts_the_timeout(stack):
    assert run_in_pool(stack.database.server_url, SLOW_STATEMENT) == 1


def test_pool_terminates_a_statement_at_its_maximum_duration(stack, monkeypatch):
    monkeypatch.setattr(pool, "MAX_STATEMENT_SECONDS", 2.5)
    with pytest.raises(psycopg.OperationalError, match=r"ran for more than 2\.5 s"):
        run_in_pool(stack.database.server_url, "select pg_sleep(60)")
    wait_until(
        lambda: not stack.query_as_admin("select 1 from pg_stat_activity where query = 'select pg_sleep(60)'")
    )
