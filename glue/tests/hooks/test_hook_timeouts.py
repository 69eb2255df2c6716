"""Hooks that exceed their time limit."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.hooks import add_hook
from support.processes import start_command, wait_until
from support.stack import START, Stack, expect_json, get_problem_code

HANG = "perform pg_sleep(600); return null"


@pytest.fixture(scope="module")
def shared_stack(postgres, template):
    """A worker serves every tenant, so it must not see those of other modules."""
    with postgres.create_database(template) as database, Stack.start(database) as stack:
        yield stack


def count_sleeping_sessions(stack):
    query = "select 1 from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'"
    return len(stack.query_as_admin(query))


def join_waitlist(venue, name):
    customer = {"name": name, "email": f"{name}@example.com"}
    return expect_json(venue.post("/waitlist", service="shoot", starts_at=START, customer=customer))


def test_hanging_hook_fails_its_requests_while_another_tenant_books(stack):
    slow_venue, other_venue = stack.create_venue(), stack.create_venue()
    name = add_hook(slow_venue, "validate", HANG)
    rows = slow_venue.dump_rows()
    with ThreadPoolExecutor(12) as threads:
        slow_holds = [threads.submit(slow_venue.post_hold) for _ in range(12)]
        wait_until(lambda: count_sleeping_sessions(stack))
        for hour in (10, 11, 12):
            other_venue.create_hold(starts_at=f"2027-03-05T{hour}:00:00Z")
        assert not any(hold.done() for hold in slow_holds)
        problems = [hold.result().json() for hold in slow_holds]

    # A request that waits too long for one of its tenant's connections is rejected as busy.
    assert {problem["code"] for problem in problems} - {"busy"} == {"hook_failed"}
    assert {problem["detail"] for problem in problems if problem["code"] == "hook_failed"} == {
        f"The validate hook {name} ran for more than 2 seconds."
    }
    assert slow_venue.dump_rows() == rows
    assert count_sleeping_sessions(stack) == 0


def test_hook_that_outlasts_the_batch_timeout_succeeds(stack):
    venue = stack.create_venue(resources={"room": {"capacity": 10}})
    add_hook(venue, "price", "perform pg_sleep(0.1); return 700")
    with ThreadPoolExecutor(6) as threads:
        holds = list(threads.map(lambda _: venue.create_hold(venue.owner_key), range(6)))
    assert [hold["price"]["total"] for hold in holds] == [700] * 6


def test_hook_that_waits_for_a_lock_times_out(stack):
    venue = stack.create_venue()
    add_hook(venue, "validate", "perform pg_advisory_xact_lock(42); return null")
    with psycopg.connect(stack.database.admin_url) as admin:
        admin.execute("select pg_advisory_xact_lock(42)")
        assert get_problem_code(venue.post_hold()) == (500, "hook_failed")


def test_cancellation_calls_a_hanging_hook_once_for_all_waitlist_entries(stack):
    venue = stack.create_venue(services={"shoot": {"waitlist": True}})
    hold = venue.create_hold()
    for name in ("ben", "ida", "noa"):
        join_waitlist(venue, name)
    stack.query_as_admin("create sequence public.call_count")
    add_hook(venue, "validate", f"perform nextval('public.call_count'); {HANG}")

    assert expect_json(venue.post(f"/holds/{hold['id']}/cancel", hold["token"]))["status"] == "cancelled"
    assert stack.query_as_admin("select last_value from public.call_count") == [{"last_value": 1}]


def test_worker_expires_holds_of_both_tenants_while_a_hook_hangs(stack):
    slow_venue, other_venue = stack.create_venue(services={"shoot": {"waitlist": True}}), stack.create_venue()
    slow_venue.create_hold()
    join_waitlist(slow_venue, "ben")
    add_hook(slow_venue, "validate", HANG)
    other_venue.create_hold()
    stack.clock.set("2027-03-01T01:00:00Z")

    def is_expired(venue):
        return [hold["status"] for hold in venue.list_rows("holds")] == ["expired"]

    with start_command(stack.settings, "worker"):
        wait_until(lambda: count_sleeping_sessions(stack) and is_expired(other_venue))
        wait_until(lambda: is_expired(slow_venue))


@pytest.mark.parametrize(("timeout", "sqlstate"), [("500ms", "57014"), ("2500ms", "PT500")])
def test_statement_timeout_of_a_direct_caller_names_the_hook(stack, timeout, sqlstate):
    venue = stack.create_venue()
    query = "select booking.get_quote(%s, null, 'shoot', %s)"
    with psycopg.connect(stack.database.server_url, autocommit=True) as server:
        server.execute(query, [venue.code, START])  # Compiles the functions before the timeout applies.
        name = add_hook(venue, "price", HANG)
        server.execute("select set_config('statement_timeout', %s, false)", [timeout])
        with pytest.raises(psycopg.Error, match=name) as error:
            server.execute(query, [venue.code, START])
    assert error.value.sqlstate == sqlstate
