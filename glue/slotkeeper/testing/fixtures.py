"""The plugin's options and fixtures.

pytest imports this module in every project that has Slotkeeper installed, so each fixture imports what it
needs when it runs.
"""

# ruff: noqa: PLC0415

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from slotkeeper.db.connect import Connection
    from slotkeeper.simulator import Simulator
    from slotkeeper.testing.clock import Clock
    from slotkeeper.testing.databases import Database, PostgresServer
    from slotkeeper.testing.inbox import Inbox
    from slotkeeper.testing.stack import Stack
    from slotkeeper.testing.venue import Venue


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("slotkeeper").addoption(
        "--slotkeeper-url",
        metavar="URL",
        help="a superuser's postgresql:// URL on the server that gets the test databases "
        "(default: SLOTKEEPER_TEST_URL, or else a private cluster)",
    )
    parser.addini(
        "slotkeeper_migrations", "SQL files, or directories of them, to apply to the template", type="paths"
    )
    parser.addini("slotkeeper_venue_file", "the TOML file that defines slotkeeper_venue")
    parser.addini("slotkeeper_start_time", "the clock's time when a test starts", default="2027-03-01T09:00Z")


@pytest.fixture(scope="session")
def slotkeeper_postgres(
    pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[PostgresServer]:
    """The server at --slotkeeper-url, or a private cluster for this test process."""
    from slotkeeper.testing.databases import PostgresServer

    if url := pytestconfig.getoption("slotkeeper_url") or os.environ.get("SLOTKEEPER_TEST_URL"):
        yield PostgresServer.from_url(url)
        return
    with PostgresServer.start_cluster(tmp_path_factory.mktemp("slotkeeper")) as postgres:
        yield postgres


@pytest.fixture(scope="session")
def slotkeeper_template(
    pytestconfig: pytest.Config, slotkeeper_postgres: PostgresServer
) -> Iterator[Database]:
    """The database that each test copies. It has Slotkeeper's schema and slotkeeper_migrations."""
    with slotkeeper_postgres.create_template() as template:
        template.apply_sql_files(pytestconfig.getini("slotkeeper_migrations"))
        yield template


@pytest.fixture
def slotkeeper_database(
    slotkeeper_postgres: PostgresServer, slotkeeper_template: Database
) -> Iterator[Database]:
    """This test's copy of the template."""
    with slotkeeper_postgres.create_database(slotkeeper_template) as database:
        yield database


@pytest.fixture
def slotkeeper_connection(slotkeeper_database: Database) -> Iterator[Connection]:
    """An autocommit connection as slotkeeper_server."""
    with slotkeeper_database.connect("slotkeeper_server") as connection:
        yield connection


@pytest.fixture
def slotkeeper_owner_connection(slotkeeper_database: Database) -> Iterator[Connection]:
    """An autocommit connection as slotkeeper_owner."""
    with slotkeeper_database.connect("slotkeeper_owner") as connection:
        yield connection


@pytest.fixture
def slotkeeper_admin_connection(slotkeeper_database: Database) -> Iterator[Connection]:
    """An autocommit connection as the superuser."""
    with slotkeeper_database.connect() as connection:
        yield connection


@pytest.fixture
def slotkeeper_stack(pytestconfig: pytest.Config, slotkeeper_database: Database) -> Iterator[Stack]:
    """The test's database with a test clock, the Stripe simulator, an inbox and a job runner."""
    from slotkeeper.testing.stack import Stack

    with Stack.start(slotkeeper_database) as stack:
        stack.clock.set(pytestconfig.getini("slotkeeper_start_time"))
        yield stack


@pytest.fixture
def slotkeeper_venue_definition(pytestconfig: pytest.Config) -> dict[str, Any]:
    """The contents of slotkeeper_venue_file, or the default definition."""
    from slotkeeper.testing.venue import build_venue_definition, read_venue_definition

    if path := pytestconfig.getini("slotkeeper_venue_file"):
        directory = pytestconfig.inipath.parent if pytestconfig.inipath else pytestconfig.rootpath
        return read_venue_definition(directory / path)
    return build_venue_definition("studio")


@pytest.fixture
def slotkeeper_venue(slotkeeper_stack: Stack, slotkeeper_venue_definition: dict[str, Any]) -> Venue:
    """A tenant with an owner key and a simulated Stripe account."""
    from slotkeeper.testing.venue import Venue

    return Venue(slotkeeper_stack, slotkeeper_venue_definition)


@pytest.fixture
def slotkeeper_clock(slotkeeper_stack: Stack) -> Clock:
    """The clock of the database and of the Stripe simulator."""
    return slotkeeper_stack.clock


@pytest.fixture
def slotkeeper_inbox(slotkeeper_stack: Stack) -> Inbox:
    """The mail that `run_due_jobs` has sent."""
    return slotkeeper_stack.inbox


@pytest.fixture
def slotkeeper_server_url(slotkeeper_stack: Stack) -> str:
    """The base URL of a running `slotkeeper serve`."""
    slotkeeper_stack.start_server()
    return slotkeeper_stack.url


@pytest.fixture
def slotkeeper_stripe(slotkeeper_stack: Stack) -> Simulator:
    """The Stripe simulator. It starts the HTTP server, which receives the simulator's events."""
    slotkeeper_stack.start_server()
    return slotkeeper_stack.stripe
