"""The slow or blocked calls of one tenant do not delay another tenant."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from slotkeeper.db.limiter import ConcurrencyLimiter
from support.processes import start_command, wait_until
from support.sessions import count_lock_waiters, lock_resources
from support.stack import Stack


@pytest.fixture(scope="module")
def shared_stack(postgres, template):
    """A worker serves every tenant, so it must not see those of other modules."""
    with postgres.create_database(template) as database, Stack.start(database) as stack:
        yield stack


@contextmanager
def slow_down_writes(venue, table):
    """The venue's writes to `table` sleep, without waiting for a lock, until the block ends."""
    stack = venue.stack
    stack.query_as_admin(f"""
        create table public.is_slow as select;
        create function public.sleep_while_slow() returns trigger language plpgsql security definer as $$
        begin
          while exists (select from public.is_slow) loop
            perform pg_sleep(0.02);
          end loop;
          return new;
        end $$;
        create trigger sleep_while_slow before insert or update on booking_data.{table}
        for each row when (new.tenant = '{venue.code}') execute function public.sleep_while_slow()
    """)
    try:
        yield
    finally:
        stack.query_as_admin("delete from public.is_slow")
        stack.query_as_admin("drop function public.sleep_while_slow cascade; drop table public.is_slow")


def count_sleeping_sessions(stack):
    query = "select 1 from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'"
    return len(stack.query_as_admin(query))


def format_start(hour, day=5):
    return f"2027-03-{day:02}T{hour:02}:00:00Z"


@pytest.mark.parametrize("is_other_venue_idle", [True, False])
def test_hold_completes_while_twelve_holds_of_another_tenant_are_slow(is_other_venue_idle, stack):
    slow_venue, other_venue = stack.create_venue(), stack.create_venue()
    with ThreadPoolExecutor(16) as threads:
        with slow_down_writes(slow_venue, "holds"):
            if not is_other_venue_idle:
                other_venue.create_hold(starts_at=format_start(8, day=6))
            slow_holds = [
                threads.submit(slow_venue.post_hold, slow_venue.owner_key, starts_at=format_start(hour))
                for hour in range(8, 20)
            ]
            if is_other_venue_idle:
                wait_until(lambda: count_sleeping_sessions(stack))
            holds = [
                threads.submit(other_venue.post_hold, starts_at=format_start(hour)) for hour in (8, 9, 10)
            ]

            assert [hold.result(5).status_code for hold in holds] == [201] * 3
            assert not any(hold.done() for hold in slow_holds)
        assert [hold.result().status_code for hold in slow_holds] == [201] * 12
    assert len(slow_venue.list_rows("holds")) == 12


def test_hold_completes_while_four_other_tenants_are_blocked(stack):
    blocked_venues, other_venue = [stack.create_venue() for _ in range(4)], stack.create_venue()
    with ThreadPoolExecutor(16) as threads, ExitStack() as locks:
        for venue in blocked_venues:
            locks.enter_context(lock_resources(venue))
        blocked_holds = [threads.submit(venue.post_hold) for venue in blocked_venues for _ in range(4)]
        wait_until(lambda: count_lock_waiters(stack) >= 12)

        other_venue.create_hold()
        assert count_lock_waiters(stack) == 12
        assert not any(hold.done() for hold in blocked_holds)


def test_worker_runs_jobs_while_many_queues_of_another_tenant_are_slow(stack):
    slow_venue, other_venue = stack.create_venue(), stack.create_venue()
    stack.query_as_admin(
        "select booking_core.enqueue_job(%s, 'forget_sign_in_link', gen_random_uuid(),"
        " p_queue => 'queue' || n) from generate_series(1, 20) n",
        slow_venue.code,
    )
    other_venue.create_hold()
    with ExitStack() as cleanup, slow_down_writes(slow_venue, "jobs"):
        # The worker's poll would insert this job itself.
        stack.query_as_admin(
            "update booking_data.events set published = true where tenant = %s", slow_venue.code
        )
        cleanup.enter_context(start_command(stack.settings, "worker"))
        wait_until(lambda: count_sleeping_sessions(stack) >= 4)
        stack.clock.advance(hours=1)
        wait_until(lambda: other_venue.list_rows("holds")[0]["status"] == "expired", timeout=10)
        assert count_sleeping_sessions(stack) <= 4


def test_tenants_with_work_does_not_wait_for_one_tenants_lock(stack):
    blocked_venue, other_venue = stack.create_venue(), stack.create_venue()
    other_venue.create_hold()
    with psycopg.connect(stack.database.admin_url) as admin:
        admin.execute(
            "select booking_core.enqueue_event_publication(%s, booking_core.get_current_time())",
            [blocked_venue.code],
        )
        with psycopg.connect(stack.database.server_url) as server:
            server.execute("set statement_timeout = '5s'")
            queues = server.execute("select * from booking_ops.tenants_with_work()").fetchall()
    assert (other_venue.code, "events") in queues
    assert (blocked_venue.code, "events") not in queues


def test_limiter_keeps_no_capacity_for_calls_that_timed_out_or_were_cancelled():
    async def run():
        limiter = ConcurrencyLimiter(pool_size=4)
        await limiter.acquire("tenant", 1)
        with pytest.raises(TimeoutError):
            await limiter.acquire("tenant", 0.01)
        cancelled_task, next_task = (asyncio.create_task(limiter.acquire("tenant", 5)) for _ in range(2))
        await asyncio.sleep(0)
        limiter.release("tenant")
        cancelled_task.cancel()
        await next_task
        assert cancelled_task.cancelled()

    asyncio.run(run())
