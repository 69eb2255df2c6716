"""Only a test database can have a test clock, and only its superuser can move that clock."""

import re
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from psycopg.types.json import Jsonb

from slotkeeper.db.migrate import migrate
from slotkeeper.db.preflight import check_database
from slotkeeper.devtools.ports import find_free_port
from slotkeeper.errors import UserError
from slotkeeper.testing.clock import Clock
from slotkeeper.testing.venue import build_venue_definition
from slotkeeper.vault import generate_encryption_key

REPLACE_CLOCK = """
    create or replace function booking_core.get_current_time() returns timestamptz language sql
    return timestamptz '2040-01-01Z'
"""


def execute_on_node(url, statement):
    with psycopg.connect(url) as admin:
        admin.execute("set local citus.enable_ddl_propagation = off")
        admin.execute(statement)


def remove_test_comment(database):
    for url in database.node_urls:
        execute_on_node(url, f"comment on database {database.name} is null")


def test_clock_refuses_a_database_that_the_plugin_did_not_create(database):
    remove_test_comment(database)

    with pytest.raises(UserError, match=f"{database.name}, because slotkeeper.testing did not create it"):
        Clock(database.node_urls)

    check_database(database.server_url)


def test_clock_rejects_a_time_without_an_offset(database):
    with pytest.raises(ValueError, match="must have a UTC offset"):
        Clock(database.node_urls).set("2027-03-01 09:00")


def test_serve_worker_and_doctor_reject_a_replaced_clock_until_migrate(database, slotkeeper):
    settings = {
        "SLOTKEEPER_DATABASE_URL": database.server_url,
        "SLOTKEEPER_ENCRYPTION_KEYS": generate_encryption_key(),
    }
    Clock(database.node_urls)
    assert "warning  clock: booking_core.get_current_time" in slotkeeper(settings, "doctor").output

    remove_test_comment(database)

    assert "FAULT    clock: booking_core.get_current_time" in slotkeeper(settings, "doctor").output
    for command in (["serve", "--port", find_free_port()], ["worker"]):
        assert "get_current_time has been replaced" in slotkeeper(settings, *command).error
    migrate(database.owner_url)
    check_database(database.server_url)


def test_check_database_finds_a_clock_that_is_replaced_on_one_node(database):
    remove_test_comment(database)
    execute_on_node(database.node_urls[-1], REPLACE_CLOCK)

    with pytest.raises(UserError, match="get_current_time has been replaced"):
        check_database(database.server_url)


def test_server_role_cannot_replace_the_clock_mark_the_database_or_move_a_test_clock(database):
    Clock(database.node_urls)
    with database.connect("slotkeeper_server") as server:
        for statement in (
            REPLACE_CLOCK,
            f"comment on database {database.name} is 'test'",
            "select setval('slotkeeper_test.clock_offset', 1)",
            "select nextval('slotkeeper_test.clock_offset')",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                server.execute(statement)


def test_no_session_setting_changes_the_time_of_a_hold(database):
    with database.connect() as admin:
        [(sources,)] = admin.execute(
            "select string_agg(prosrc, ' ') from pg_proc where pronamespace::regnamespace::text ~ '^booking'"
        )
    setting_names = set(re.findall(r"current_setting\('(\w+\.\w+)'", sources))
    assert setting_names
    start_date = datetime.now(UTC).date() + timedelta(days=3)

    with database.connect("slotkeeper_server") as server:
        server.execute("select booking_ops.apply_venue(%s)", [Jsonb(build_venue_definition("studio"))])
        for name in {*setting_names, "test.now", "example.now", "slotkeeper.now"}:
            server.execute("select set_config(%s, '2040-01-01Z', false)", [name])
        [(expires_at,)] = server.execute(
            "select expires_at from booking.create_hold('studio', null, 'shoot', %s, ('Bo', %s, null))",
            [f"{start_date}T10:00Z", "bo@example.com"],
        )

    assert timedelta(0) < expires_at - datetime.now(UTC) < timedelta(hours=1)
