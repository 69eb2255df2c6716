from datetime import UTC, datetime

import psycopg
import pytest

from slotkeeper.cli import doctor
from slotkeeper.db.preflight import check_database
from slotkeeper.db.sources import get_packaged_version
from slotkeeper.devtools.ports import find_free_port
from slotkeeper.errors import UserError
from slotkeeper.vault import generate_encryption_key

LATEST_VERSION = get_packaged_version()


def execute_as_admin(database, statement):
    with psycopg.connect(database.admin_url) as admin:
        admin.execute(statement)


def list_faults(result):
    return [line.removeprefix("FAULT").strip() for line in result.output.splitlines() if "FAULT" in line]


def test_doctor_passes_a_valid_configuration_and_calls_stripe_only_with_the_option(
    tenant_settings, slotkeeper, database, stack
):
    stack.clock.set(datetime.now(UTC))  # This database has the real clock, so the simulator needs it too.
    account = stack.stripe.add_account(database.name)
    assert slotkeeper(tenant_settings, "doctor").error is None
    [fault] = list_faults(slotkeeper(tenant_settings, "doctor", "--stripe"))
    assert "loft/main: Stripe returned 401" in fault

    rotate_arguments = ["stripe", "rotate-key", "main", "--tenant", "loft"]
    slotkeeper(tenant_settings | {"STRIPE_SECRET_KEY": account.secret_key}, *rotate_arguments)

    assert slotkeeper(tenant_settings, "doctor", "--stripe").error is None


def test_doctor_reports_each_fault_with_its_fix(tenant_settings, slotkeeper, database, stack, monkeypatch):
    monkeypatch.setattr(doctor, "LISTEN_TIMEOUT_SECONDS", 0.3)
    execute_as_admin(
        database,
        """
        alter table booking_data.holds disable row level security;
        create policy wide on booking_data.customers using (true);
        grant execute on function booking_ops.issue_key to public;
        update booking_data.jobs set run_at = now() - interval '1 hour';
        update booking_data.jobs set died_at = now() where kind = 'reconcile';
        """,
    )
    invalid_settings = {
        "SLOTKEEPER_ENCRYPTION_KEYS": generate_encryption_key(),
        "SLOTKEEPER_LISTEN_URL": stack.database.server_url,
    }

    result = slotkeeper(tenant_settings | invalid_settings, "doctor")

    expected_fixes = [
        "on holds. Run `slotkeeper migrate`",
        "drop policy wide on booking_data.customers",
        "functions in booking_ops. Run `slotkeeper migrate`",
        "SLOTKEEPER_LISTEN_URL",
        "SLOTKEEPER_ENCRYPTION_KEYS",
        "slotkeeper worker",
        "slotkeeper dead-letters list",
    ]
    assert result.error == f"Faults found: {len(expected_fixes)}."
    assert all(
        expected_fix in fault for expected_fix, fault in zip(expected_fixes, list_faults(result), strict=True)
    )


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_startup_rejects_a_role_that_bypasses_tenant_isolation(command, stack, slotkeeper):
    arguments = [command, "--port", find_free_port()] if command == "serve" else [command]

    def get_startup_error(url):
        return slotkeeper({"SLOTKEEPER_DATABASE_URL": url}, *arguments).error

    assert "bypasses row-level security" in get_startup_error(stack.database.admin_url)
    assert "slotkeeper_owner can read or write the tables" in get_startup_error(stack.database.owner_url)


def test_check_database_checks_the_current_role_instead_of_the_login_role(stack):
    url = psycopg.conninfo.make_conninfo(stack.database.admin_url, options="-c role=slotkeeper_server")

    check_database(url)


@pytest.mark.parametrize(
    ("statement", "expected_error"),
    [
        (
            "grant select (email) on booking_data.customers to slotkeeper_server",
            "Revoke that attribute, grant",
        ),
        (
            f"delete from booking_migrations.applied_files where version = {LATEST_VERSION}",
            "slotkeeper migrate",
        ),
        (
            f"update booking_migrations.compatibility set oldest_server = {LATEST_VERSION + 1}",
            "Upgrade Slotkeeper",
        ),
    ],
    ids=["extra grant", "old schema", "incompatible newer schema"],
)
def test_check_database_rejects_extra_grants_and_incompatible_schemas(database, statement, expected_error):
    execute_as_admin(database, statement)

    with pytest.raises(UserError, match=expected_error):
        check_database(database.server_url)


def test_check_database_accepts_compatible_newer_schema(database):
    execute_as_admin(
        database, f"insert into booking_migrations.applied_files values ({LATEST_VERSION + 1}, 'next', '')"
    )
    execute_as_admin(
        database, f"update booking_migrations.compatibility set oldest_server = {LATEST_VERSION}"
    )

    check_database(database.server_url)
