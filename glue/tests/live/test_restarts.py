import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.testing.databases import Database, mark_test_database
from support.processes import start_command, start_server, wait_until
from support.sessions import count_lock_waiters, create_hold_by_sql, lock_resources
from support.stack import AMARA, NOW, START, Stack, expect_json, get_problem_code
from support.streams import TRANSPORTS, build_live_url

RECONNECT = {"type": "reconnect"}


def open_all_transports(cleanup, url, venue):
    return [cleanup.enter_context(open_stream(build_live_url(url, venue.code))) for open_stream in TRANSPORTS]


def is_accepting_connections(url):
    parts = urlsplit(url)
    with socket.socket() as client:
        return client.connect_ex((parts.hostname, parts.port)) == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_hands_over_streams_and_completes_and_notifies_pending_hold(stack, workers):
    venue = stack.create_venue()
    body = {"service": "shoot", "starts_at": START, "customer": AMARA}
    with ExitStack() as cleanup:
        server = cleanup.enter_context(start_server(stack.settings, "--workers", workers))
        closing_streams = open_all_transports(cleanup, server.url, venue)
        other_streams = open_all_transports(cleanup, stack.url, venue)
        threads = cleanup.enter_context(ThreadPoolExecutor())
        with lock_resources(venue):
            hold = threads.submit(stack.http.post, f"{server.url}/v1/{venue.code}/holds", json=body)
            wait_until(lambda: count_lock_waiters(stack))
            server.terminate()
            assert [next(stream) for stream in closing_streams] == [RECONNECT] * 2
            wait_until(lambda: not is_accepting_connections(server.url))
        assert hold.result().status_code == 201
        assert [next(stream)["change"] for stream in other_streams] == ["taken"] * 2
        for stream in closing_streams:
            remaining_messages = [(message["type"], message["change"]) for message in stream]
            assert remaining_messages == [("availability", "taken")]
        assert server.wait(10) == 0


def test_rolling_restart_loses_no_message(stack):
    venue = stack.create_venue()
    with ExitStack() as cleanup:
        old_server = cleanup.enter_context(start_server(stack.settings))
        old_streams = open_all_transports(cleanup, old_server.url, venue)
        old_server.terminate()
        assert [next(stream) for stream in old_streams] == [RECONNECT] * 2
        venue.create_hold(starts_at="2027-03-05T08:00:00Z")
        new_streams = open_all_transports(cleanup, stack.url, venue)
        venue.create_hold(starts_at="2027-03-05T09:00:00Z")
        for old_stream, new_stream in zip(old_streams, new_streams, strict=True):
            assert next(old_stream)["from"] == "2027-03-05T08:00:00+00:00"
            assert any(message["from"] == "2027-03-05T09:00:00+00:00" for message in new_stream)


def test_server_worker_and_streams_recover_from_database_restart(tmp_path):
    query = {"service": "shoot", "from": START, "to": "2027-03-05T10:01:00Z"}
    with ExitStack() as cleanup:
        cluster = cleanup.enter_context(Cluster(tmp_path, {"fsync": "off"}))
        cluster.create_database("postgres")
        urls = (cluster.get_url(role) for role in ("postgres", "slotkeeper_owner", "slotkeeper_server"))
        database = Database("postgres", *urls)
        mark_test_database(database.admin_url, database.name)
        migrate(database.owner_url)
        stack = cleanup.enter_context(Stack.start(database))
        stack.clock.set(NOW)
        worker = cleanup.enter_context(start_command(stack.settings, "worker"))
        venue = stack.create_venue()
        wait_until(lambda: not stack.query_as_admin("select booking_ops.tenants_with_work()"))
        streams = open_all_transports(cleanup, stack.url, venue)
        assert expect_json(venue.get("/availability", **query))["slots"]

        cluster.stop()
        try:
            # The streams' channel lookups must wait for the database concurrently, not one after another.
            with ThreadPoolExecutor(10) as threads:
                requests = [
                    threads.submit(stack.http.get, f"{stack.url}/healthz"),
                    threads.submit(venue.post_hold),
                    threads.submit(venue.get, "/availability", **query),
                    *(
                        threads.submit(stack.http.get, build_live_url(stack.url, venue.code, n), timeout=10)
                        for n in range(7)
                    ),
                ]
            for response in (request.result() for request in requests):
                assert (get_problem_code(response), response.headers["retry-after"]) == (
                    (503, "busy"),
                    "1",
                )
        finally:
            cluster.start()

        for stream in streams:
            assert next(message for message in stream if message["type"] != "availability") == {
                "type": "refresh"
            }
        create_hold_by_sql(venue)
        assert [next(stream)["change"] for stream in streams] == ["taken"] * 2
        assert expect_json(venue.get("/availability", **query))["slots"] == []
        stack.clock.advance(hours=1)
        for stream in streams:
            assert any(message["change"] == "freed" for message in stream)
        assert worker.poll() is None
