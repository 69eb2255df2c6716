"""`serve` and `worker` reject a database in which row-level security does not apply to the functions."""

import subprocess

import psycopg
import pytest

from slotkeeper.db.migrate import migrate
from slotkeeper.db.preflight import check_database
from slotkeeper.devtools.ports import find_free_port
from slotkeeper.devtools.postgres.programs import find_programs
from slotkeeper.errors import UserError
from support.dumps import dump_schema


def copy_database(source, target_url, dump_path, options):
    programs = find_programs().bin
    dump_command = [programs / "pg_dump", "--format=custom", "--schema=booking*", f"--file={dump_path}"]
    subprocess.run([*dump_command, source.owner_url], check=True)
    restore_command = [programs / "pg_restore", "--single-transaction", f"--dbname={target_url}", *options]
    subprocess.run([*restore_command, dump_path], check=True)


def execute_as_admin(database, statement):
    with psycopg.connect(database.admin_url) as admin:
        admin.execute(statement)


@pytest.mark.parametrize(
    ("role_url", "options", "cause"),
    [
        ("owner_url", ["--no-owner"], "owned by slotkeeper_owner, not slotkeeper_definer"),
        ("owner_url", ["--no-owner", "--no-acl"], "--no-acl"),
        ("admin_url", ["--no-owner"], "not slotkeeper_definer"),
        ("admin_url", ["--no-acl"], "--no-acl"),
    ],
)
def test_restore_without_owners_or_privileges_is_rejected_until_migrate_repairs_it(
    role_url, options, cause, database, empty_database, slotkeeper, tmp_path
):
    restore_url = getattr(empty_database, role_url)
    copy_database(database, restore_url, tmp_path / "dump", options)
    settings = {"SLOTKEEPER_DATABASE_URL": empty_database.server_url}

    doctor_result = slotkeeper(settings, "doctor")
    assert doctor_result.error
    serve_result = slotkeeper(settings, "serve", "--port", find_free_port())
    worker_result = slotkeeper(settings, "worker")
    for message in (
        doctor_result.output + doctor_result.error,
        serve_result.error,
        worker_result.error,
    ):
        assert cause in message
        assert "`slotkeeper migrate`" in message

    assert migrate(restore_url) == []

    assert dump_schema(empty_database) == dump_schema(database)
    assert slotkeeper(settings, "doctor").error is None


def test_migrate_names_the_role_that_can_repair_a_restore_by_another_role(database, empty_database, tmp_path):
    copy_database(database, empty_database.admin_url, tmp_path / "dump", ["--no-owner"])

    with pytest.raises(UserError, match="SLOTKEEPER_MIGRATE_URL connecting as a superuser"):
        migrate(empty_database.owner_url)


@pytest.mark.parametrize(
    "statement",
    [
        "alter table booking_data.holds disable row level security",
        "alter policy all_within_tenant on booking_data.holds using (true)",
        "alter table booking_data.holds owner to slotkeeper_definer",
        "alter function booking.get_hold owner to slotkeeper_owner",
        "grant execute on function booking_ops.issue_key to public",
    ],
)
def test_isolation_fault_is_rejected_until_migrate_repairs_it(statement, database):
    expected_schema = dump_schema(database)
    execute_as_admin(database, statement)
    with pytest.raises(UserError, match=r"(?s)not isolated.*`slotkeeper migrate`"):
        check_database(database.server_url)

    migrate(database.owner_url)

    assert dump_schema(database) == expected_schema


def test_extra_policy_is_rejected_only_if_it_applies_to_the_functions(database):
    execute_as_admin(database, "create policy extra on booking_data.holds to pg_monitor using (true)")
    check_database(database.server_url)

    execute_as_admin(database, "alter policy extra on booking_data.holds to public")
    with pytest.raises(UserError, match=r"drop policy extra on booking_data\.holds"):
        check_database(database.server_url)
