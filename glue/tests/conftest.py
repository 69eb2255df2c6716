"""PostgreSQL for every test.

Each test process starts a private cluster, unless SLOTKEEPER_TEST_URL is the postgresql:// URL of a
superuser on a server to use instead. There the tests create and drop databases named slotkeeper_test_*.
SLOTKEEPER_TEST_CITUS_URL does the same on a Citus cluster.
"""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import psycopg
import pytest
from psycopg import IsolationLevel

from slotkeeper.cli import main
from slotkeeper.testing.databases import Database, PostgresServer
from support.races import Caller
from support.sql_coverage import SqlCoverage
from support.stack import NOW, Stack

CLUSTER_SETTINGS = {"max_prepared_transactions": 2}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--sql-coverage",
        type=float,
        metavar="PERCENT",
        help="fail unless the pgTAP suite runs this percentage of the payment and credit statements",
    )


def pytest_configure(config: pytest.Config) -> None:
    if minimum := config.getoption("sql_coverage"):
        config.pluginmanager.register(SqlCoverage(minimum))


collect_ignore = [] if os.environ.get("SLOTKEEPER_TEST_CITUS_URL") else ["citus"]


@pytest.fixture(scope="session")
def postgres(tmp_path_factory: pytest.TempPathFactory) -> Iterator[PostgresServer]:
    if url := os.environ.get("SLOTKEEPER_TEST_CITUS_URL"):
        coordinator = PostgresServer.from_url(url)
        assert coordinator.workers, "The database at SLOTKEEPER_TEST_CITUS_URL has no Citus workers."
        yield coordinator
    elif url := os.environ.get("SLOTKEEPER_TEST_URL"):
        yield PostgresServer.from_url(url)
    else:
        with PostgresServer.start_cluster(tmp_path_factory.mktemp("cluster"), CLUSTER_SETTINGS) as postgres:
            yield postgres


@pytest.fixture(scope="session")
def template(postgres: PostgresServer) -> Iterator[Database]:
    """A database that is migrated once. `postgres.create_database(template)` copies it."""
    with postgres.create_template() as template:
        yield template


@pytest.fixture
def database(postgres: PostgresServer, template: Database) -> Iterator[Database]:
    """A migrated database that only this test uses."""
    with postgres.create_database(template) as database:
        yield database


@pytest.fixture
def empty_database(postgres: PostgresServer) -> Iterator[Database]:
    """A database with the roles and extensions, and no migrations."""
    with postgres.create_database() as database:
        yield database


@pytest.fixture(scope="session")
def shared_stack(postgres: PostgresServer, template: Database) -> Iterator[Stack]:
    with postgres.create_database(template) as database, Stack.start(database) as stack:
        yield stack


@pytest.fixture
def stack(shared_stack: Stack) -> Iterator[Stack]:
    """The shared server. Each test creates its own tenants, whose invariants are checked at teardown."""
    shared_stack.venues.clear()
    shared_stack.clock.set(NOW)
    yield shared_stack
    shared_stack.stripe.drop_events()
    violations = [violation for venue in shared_stack.venues for violation in venue.list_violations()]
    shared_stack.deactivate_venues()
    assert violations == []


ISOLATION_LEVELS = [
    IsolationLevel.READ_COMMITTED,
    IsolationLevel.REPEATABLE_READ,
    IsolationLevel.SERIALIZABLE,
]


@pytest.fixture(scope="module")
def connections(shared_stack):
    """Reused between tests, because a new connection recompiles every function."""
    with ExitStack() as cleanup:
        yield [cleanup.enter_context(psycopg.connect(shared_stack.database.server_url)) for _ in range(20)]


@pytest.fixture(params=ISOLATION_LEVELS, ids=lambda level: level.name.lower())
def callers(request, stack, connections):
    with ThreadPoolExecutor() as threads:
        for connection in connections:
            connection.isolation_level = request.param
        yield [Caller(connection, stack, threads) for connection in connections]
        for connection in connections:
            connection.rollback()


class CommandResult(NamedTuple):
    output: str
    error: str | int | None


@pytest.fixture
def slotkeeper(monkeypatch, capsys):
    """A function that runs the CLI in this process, which avoids starting an interpreter per command."""

    def run_cli(settings, *arguments):
        with monkeypatch.context() as patch:
            inherited_variables = {
                name: value for name, value in os.environ.items() if not name.startswith("SLOTKEEPER_")
            }
            patch.setattr(os, "environ", inherited_variables | settings)
            patch.setattr(sys, "argv", ["slotkeeper", *map(str, arguments)])
            try:
                main()
            except SystemExit as system_exit:
                return CommandResult(capsys.readouterr().out, system_exit.code)
        return CommandResult(capsys.readouterr().out, None)

    return run_cli
