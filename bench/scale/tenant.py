"""A tenant with many locations in its own database, with a server and the Stripe simulator."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import psycopg

from bench.databases import Database
from slotkeeper.db.catalogue import Function, read_catalogue
from slotkeeper.testing import databases
from slotkeeper.vault import generate_encryption_key
from support import chain
from support.faulty_stripe import start_job_runner
from support.openapi import VENUE
from support.stack import NOW, Stack, Venue, merge_patch

LOCATION_COUNT = 30
MAIN_COURTS = 20
BOOKINGS_PER_CUSTOMER = 10


class Tenant:
    def __init__(self, database: Database, venue: Any, server: psycopg.Connection[Any]) -> None:
        self.database = database
        self.venue = venue
        self.server = server

    def list_functions(self) -> list[Function]:
        return read_catalogue(self.database.get_url("slotkeeper_server"))["functions"]

    def fetch_column(self, query: str) -> list[Any]:
        return [next(iter(row.values())) for row in self.venue.stack.query_as_admin(query)]

    def reset_example_state(self) -> None:
        """Publishes pending events, and limits venue.list_rows to rows created from this point on."""
        self.venue.get("/events", self.venue.owner_key, limit=1)
        query = "select * from booking_data.{} where tenant = %s and id > %s order by id"
        min_id = self.database.fetch_value("select booking_core.generate_id()")
        self.venue.list_rows = lambda table: self.venue.stack.query_as_admin(
            query.format(table), self.venue.code, min_id
        )

    @contextmanager
    def prepare_rolled_back_call(
        self, query: str, values: Any, setup_query: str | None = None
    ) -> Iterator[Callable[[], object]]:
        """Yields a call as the server's role, in a transaction that is rolled back."""
        with self.server.transaction(force_rollback=True):
            if setup_query:
                self.server.execute(setup_query.encode(), values)
            yield partial(self.server.execute, query.encode(), values)


@contextmanager
def start_tenant(database: Database) -> Iterator[Tenant]:
    """The venue also includes everything that the example calls require."""
    admin_url, owner_url, server_url = map(
        database.get_url, ("postgres", "slotkeeper_owner", "slotkeeper_server")
    )
    databases.mark_test_database(admin_url, database.name)
    settings = {
        "SLOTKEEPER_POOL_SIZE": "1",  # Every sample reuses one session's cached plans.
        "SLOTKEEPER_METRICS_TOKEN": "bench",
        "SLOTKEEPER_PUSH_KEY": generate_encryption_key(),
        "SLOTKEEPER_MAIL_FROM": "bookings@example.com",
    }
    with (
        Stack.start(databases.Database(database.name, admin_url, owner_url, server_url), settings) as stack,
        start_job_runner(stack) as run_jobs,
        # A statement with bound values is not counted until its transaction commits.
        psycopg.connect(
            stack.database.server_url, autocommit=True, cursor_factory=psycopg.ClientCursor
        ) as server,
    ):
        stack.clock.set(NOW)
        definition = merge_patch(VENUE, chain.build_venue_definition(LOCATION_COUNT, MAIN_COURTS))
        # The channel has no URL, and its location has no bookings, so nothing is sent to it.
        definition["slack"] = {"desk": {"url_env": "DESK_SLACK_URL", "locations": ["annex"]}}
        venue = Venue(stack, chain.TENANT, definition)
        venue.owner_key = stack.query_as_server(
            "select secret from booking_ops.issue_key(%s, 'Bench', 'owner')", chain.TENANT
        )
        venue.run_jobs = partial(run_jobs, chain.TENANT)
        venue.run_jobs()
        yield Tenant(database, venue, server)


def insert_history(database: Database, booking_count: int) -> None:
    chain.insert_history(database.get_url(), booking_count, booking_count // BOOKINGS_PER_CUSTOMER)
    tables = database.fetch_value("""
        select array_agg(oid::regclass::text order by pg_total_relation_size(oid) desc)
        from pg_class where relnamespace = 'booking_data'::regnamespace and relkind = 'r'
    """)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(database.execute, (f"vacuum analyze {table}".encode() for table in tables)))
    database.execute("checkpoint")
