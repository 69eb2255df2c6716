"""Registering hooks, and keeping them through deploys, restores and archives."""

import io
import json
import subprocess
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from slotkeeper.cli.relocation.archive import read_archive, write_archive
from slotkeeper.cli.relocation.move import move_tenant
from slotkeeper.db.connect import connect
from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.postgres.programs import find_programs
from slotkeeper.errors import UserError
from support.hooks import add_hook
from support.manual import list_code_blocks
from support.processes import wait_until
from support.stack import START, build_venue_definition, expect_json, get_problem_code

REGISTER_SQL, ALLOW_SQL = list_code_blocks("guides/hooks.md", "sql")
CREATE_FUNCTIONS_SQL = REGISTER_SQL.partition("select booking_ops.set_hook")[0]
TODAY = datetime.now(UTC).date()
SATURDAY = TODAY + timedelta(days=12 - TODAY.weekday())


def execute_as_admin(database, statements):
    with psycopg.connect(database.admin_url) as admin:
        admin.execute(statements)


@pytest.fixture
def owner_key(database):
    """Creates the tenant club in `database`, with the hooks of the guide."""
    definition = build_venue_definition("club", tenant={"tiers": ["junior"]})
    with psycopg.connect(database.server_url) as server:
        [(report,)] = server.execute("select booking_ops.apply_venue(%s)", [json.dumps(definition)])
    execute_as_admin(database, REGISTER_SQL)
    return report["owner_key"]


def assert_hooks_apply(database, owner_key):
    with psycopg.connect(database.server_url) as server, server.transaction(force_rollback=True):
        [(customer_id,)] = server.execute(
            "select id from booking.create_customer('club', %s, 'Jo', 'jo@example.com')", [owner_key]
        )
        server.execute(
            "select booking.update_customer('club', %s, %s, tier => 'junior')", [owner_key, customer_id]
        )
        query = "select (price).total from booking.get_quote('club', %s, 'shoot', %s, customer_id => %s)"
        assert server.execute(query, [owner_key, f"{SATURDAY}T17:00Z", customer_id]).fetchone() == (30500,)
        with pytest.raises(psycopg.Error, match="rule_violation: Juniors cannot start after 18:00"):
            server.execute(query, [owner_key, f"{SATURDAY}T18:00Z", customer_id])


def test_set_hook_invalidates_cached_availability(stack):
    venue = stack.create_venue()

    def list_slots():
        query = {"service": "shoot", "from": START, "to": "2027-03-05T10:01:00Z"}
        return expect_json(venue.get("/availability", **query))["slots"]

    for _ in range(3):
        assert list_slots()
    add_hook(venue, "validate", "return 'Closed for filming.'")
    wait_until(lambda: not list_slots(), timeout=5)
    response = venue.post_hold()
    assert get_problem_code(response) == (409, "rule_violation")
    assert response.json()["detail"] == "Closed for filming."

    stack.query_as_admin("select booking_ops.set_hook(%s, 'validate', null)", venue.code)
    wait_until(list_slots, timeout=5)


@pytest.mark.parametrize("restore_options", [[], ["--no-owner", "--no-acl"]])
def test_hooks_survive_dump_restore_and_migrate(database, empty_database, owner_key, restore_options):
    programs = find_programs().bin
    dump = subprocess.run(
        [programs / "pg_dump", "--format=custom", database.admin_url], capture_output=True, check=True
    )
    subprocess.run(
        [programs / "pg_restore", *restore_options, "--dbname", empty_database.admin_url],
        input=dump.stdout,
        check=True,
    )
    migrate(empty_database.admin_url)
    assert_hooks_apply(empty_database, owner_key)


def test_move_is_reverted_until_the_destination_allows_both_hooks(postgres, template, database, owner_key):
    with (
        postgres.create_database(template) as destination,
        connect(database.owner_url) as source_connection,
        connect(destination.owner_url) as destination_connection,
    ):

        def move_club():
            move_tenant({"main": source_connection, "big": destination_connection}, "club", "big", print)

        with pytest.raises(UserError, match=r"allow_hook\('club', 'validate', 'public.check_junior_hours'\)"):
            move_club()
        assert_hooks_apply(database, owner_key)

        execute_as_admin(destination, CREATE_FUNCTIONS_SQL + ALLOW_SQL)
        with pytest.raises(UserError, match=r"^The price hook public\.add_weekend_surcharge of club is not"):
            move_club()

        execute_as_admin(
            destination, "select booking_ops.allow_hook('club', 'price', 'public.add_weekend_surcharge')"
        )
        move_club()
        assert_hooks_apply(destination, owner_key)


@pytest.mark.usefixtures("owner_key")
def test_archive_cannot_name_a_function_that_is_allowed_only_for_another_tenant(postgres, template, database):
    archive = io.BytesIO()
    with connect(database.owner_url) as connection:
        write_archive(connection, "club", archive)
    with postgres.create_database(template) as destination, connect(destination.owner_url) as connection:
        execute_as_admin(destination, CREATE_FUNCTIONS_SQL + ALLOW_SQL.replace("'club'", "'other'"))
        with pytest.raises(UserError, match="check_junior_hours of club is not registered"):
            read_archive(connection, archive)
        assert connection.execute("select from booking_data.tenants").rowcount == 0
