import asyncio
import json
from unittest.mock import patch

import psycopg
import pytest

from slotkeeper.api import batches
from slotkeeper.api.batches import RequestBatcher
from slotkeeper.db.pool import Pool
from support.sessions import get_live_channel, lock_resources
from support.stack import AMARA, START


def build_request(venue, starts_at=START, key=None, **fields):
    body = json.dumps({"service": "shoot", "starts_at": starts_at, "customer": AMARA} | fields)
    return venue.code, venue.owner_key, None, body.encode(), key, "visitor"


def send_batch(stack, *requests, start_timeout_ms=10_000):
    """Sends `requests` as one statement. Returns each status, or None for a request that must run alone."""

    class CountingPool(Pool):
        statement_count = 0

        async def fetch_rows(self, query, arguments=(), **_options):
            self.statement_count += 1
            # A new connection can reach the real timeout as it compiles the functions.
            return await super().fetch_rows(query, arguments, statement_timeout_ms=10_000)

    async def send():
        async with CountingPool(stack.database.server_url, 2) as pool:
            with patch.object(batches, "START_TIMEOUT_MS", start_timeout_ms):
                batcher = RequestBatcher(pool, "create_hold", 16)
            for first_request in {request[0]: request for request in requests}.values():
                assert await batcher.submit_request(first_request) is None, (
                    "an idle tenant's request runs alone"
                )
            rows = await asyncio.gather(*map(batcher.submit_request, requests))
            assert pool.statement_count == 1
        return [row and row[0] for row in rows]

    return asyncio.run(send())


def test_each_batched_request_gets_own_response_in_own_tenant(stack):
    first_venue, second_venue = stack.create_venue(), stack.create_venue()
    cross_tenant_request = (second_venue.code, *build_request(first_venue)[1:])

    statuses = send_batch(
        stack,
        build_request(first_venue),
        cross_tenant_request,
        build_request(second_venue),
        build_request(first_venue),
        build_request(second_venue, guests="many"),
    )

    assert statuses == [201, 401, 201, 409, 422]
    assert (len(first_venue.list_rows("holds")), len(second_venue.list_rows("holds"))) == (1, 1)


def test_retry_in_same_batch_is_replayed(stack):
    venue = stack.create_venue()
    assert send_batch(stack, build_request(venue, key="once"), build_request(venue, key="once")) == [201, 201]
    assert len(venue.list_rows("holds")) == 1


def test_request_that_would_wait_for_lock_is_returned_to_run_alone(stack):
    locked_venue, other_venue = stack.create_venue(), stack.create_venue()
    with lock_resources(locked_venue):
        assert send_batch(stack, build_request(locked_venue), build_request(other_venue)) == [None, 201]
    assert locked_venue.list_rows("holds") == []


@pytest.fixture
def faulty_venue_factory(stack):
    """A function that creates a venue and a trigger, which runs `statement` for each hold of three guests."""

    def create_faulty_venue(statement):
        stack.query_as_admin(f"""
            create function public.inject_fault() returns trigger language plpgsql security definer
            as $$ begin {statement}; return new; end $$;
            create trigger inject_fault before insert on booking_data.holds
            for each row when (new.guests = 3) execute function public.inject_fault()
        """)
        return stack.create_venue(services={"shoot": {"max_guests": 3}})

    yield create_faulty_venue
    stack.query_as_admin("drop function public.inject_fault cascade")


def test_error_rolls_back_batch_and_returns_every_request(stack, faulty_venue_factory):
    venue = faulty_venue_factory("raise exception 'broken'")
    assert send_batch(
        stack, build_request(venue), build_request(venue, "2027-03-05T14:00:00Z", guests=3)
    ) == [None, None]
    assert venue.list_rows("holds") == []


def test_request_after_start_timeout_is_skipped_and_earlier_ones_commit(stack, faulty_venue_factory):
    venue = faulty_venue_factory("perform pg_sleep(0.6)")
    requests = [build_request(venue, guests=3), build_request(venue, "2027-03-05T14:00:00Z")]
    assert send_batch(stack, *requests, start_timeout_ms=500) == [201, None]
    assert len(venue.list_rows("holds")) == 1


def test_batch_is_not_retried_after_connection_loss(stack, faulty_venue_factory):
    venue = faulty_venue_factory("perform pg_terminate_backend(pg_backend_pid())")
    with pytest.raises(psycopg.OperationalError):
        send_batch(stack, build_request(venue), build_request(venue, "2027-03-05T14:00:00Z", guests=3))


def test_batch_notifies_at_commit_without_lock_timeout(stack):
    venue = stack.create_venue()
    with psycopg.connect(stack.database.server_url, autocommit=True) as server:
        server.execute(f'listen "{get_live_channel(venue)}"')
        with server.transaction():
            server.execute(
                "select booking_json.create_hold(%s, %s, %b, %b, %s, %s, true)", build_request(venue)
            )
            assert server.execute("show lock_timeout").fetchone() == ("0",)
        [notification] = server.notifies(timeout=5, stop_after=1)
    assert json.loads(notification.payload)["change"] == "taken"


def test_slow_batch_is_cancelled_and_its_tenant_is_excluded_from_next(stack, faulty_venue_factory):
    venue = faulty_venue_factory("perform pg_sleep(60)")

    async def send():
        async with Pool(stack.database.server_url, 1) as pool:
            batcher = RequestBatcher(pool, "create_hold", 16)
            assert await batcher.submit_request(build_request(venue)) is None, (
                "an idle tenant's request runs alone"
            )
            assert await batcher.submit_request(build_request(venue, guests=3)) is None
            assert await batcher.submit_request(build_request(venue)) is None
            assert await pool.fetch_value("show statement_timeout") == "0"

    asyncio.run(send())
    assert venue.list_rows("holds") == []
