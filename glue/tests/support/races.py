"""Runs calls concurrently on separate connections. A call is a query and its arguments."""

import json
import secrets
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import psycopg

from slotkeeper.db.problems import parse_problem
from support.processes import wait_until
from support.stack import START


def build_hold_call(venue, token=None, **fields):
    """The call returns the hold's id. Each call has a distinct `visitor` unless one is given."""
    fields = {"service": "shoot", "starts_at": START, "visitor": secrets.token_hex(8)} | fields
    named_arguments = ", ".join(f"{name} => %s" for name in fields)
    customer = "('Ivo', 'ivo@example.com', null)"
    query = f"select id from booking.create_hold(%s, %s, customer => {customer}, {named_arguments})"
    return query, [venue.code, token, *fields.values()]


def build_call_on_hold(function, venue, hold, column="status"):
    return f"select {column} from booking.{function}(%s, %s, %s)", [venue.code, hold["token"], hold["id"]]


def build_confirmation_call(venue, hold):
    """Open the hold's checkout, and return a call that confirms its payment."""
    checkout = venue.open_checkout(hold)
    session = venue.stack.stripe.get(checkout["url"])["id"]
    query = "select booking_ops.confirm_deposit(%s, 'main', %s, %s, %s, 'usd')"
    return query, [venue.code, session, f"pi_{session}", checkout["amount"]]


def build_apply_venue_call(definition):
    return "select booking_ops.apply_venue(%s)", [json.dumps(definition)]


def count_outcomes(outcomes):
    """Count equal outcomes. Every returned id counts as "success"."""
    return Counter("success" if isinstance(outcome, UUID) else outcome for outcome in outcomes)


class Caller:
    def __init__(self, connection, stack, threads):
        self.connection = connection
        self._stack = stack
        self._threads = threads

    def take_snapshot(self):
        self.connection.execute("select")

    def begin_call(self, call):
        """Execute the call and leave its transaction open."""
        return self.connection.execute(*call).fetchone()[0]

    def commit(self):
        self.connection.commit()

    def commit_call(self, call):
        """Commit and return the result or error code. Retry serialization failures, but not deadlocks."""
        for _ in range(200):
            try:
                result = self.begin_call(call)
                self.commit()
            except psycopg.errors.SerializationFailure:
                self.connection.rollback()
            except psycopg.Error as error:
                self.connection.rollback()
                if problem := parse_problem(error):
                    return problem["code"]
                raise
            else:
                return result
        raise AssertionError("the call had 200 consecutive serialization failures")

    def submit_call(self, call):
        """Run `commit_call` in a thread. Return its future once it waits for a lock or has finished."""
        pid = self.connection.info.backend_pid
        outcome = self._threads.submit(self.commit_call, call)
        wait_until(lambda: outcome.done() or pid in self._stack.database.list_lock_waiters())
        return outcome


def run_concurrently(callers, calls):
    """Run one call per caller. Every snapshot is taken before any commit, which maximizes conflicts."""
    barrier = threading.Barrier(len(calls))

    def run_call(caller, call):
        caller.take_snapshot()
        barrier.wait(20)
        return caller.commit_call(call)

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run_call, callers[: len(calls)], calls))
