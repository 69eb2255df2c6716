import pytest

from support.processes import run_command


def test_migrate_installs_into_an_empty_database_and_is_idempotent(slotkeeper, empty_database):
    settings = {
        "SLOTKEEPER_MIGRATE_URL": empty_database.owner_url,
        "SLOTKEEPER_DATABASE_URL": empty_database.server_url,
    }
    assert "slotkeeper migrate" in slotkeeper(settings, "check").error

    first_result, second_result = slotkeeper(settings, "migrate"), slotkeeper(settings, "migrate")

    assert (first_result.error, second_result.error) == (None, None)
    assert "applied" in first_result.output
    assert "applied" not in second_result.output
    assert slotkeeper(settings, "check") == ("Every invariant holds. Tenants checked: 0.\n", None)


def test_check_exits_1_and_names_the_violation(stack):
    venue = stack.create_venue()
    booking = venue.book()
    assert run_command(stack.settings, "check", "--tenant", venue.code).returncode == 0
    stack.venues.remove(venue)
    stack.query_as_admin("update booking_data.allocations set applied = 1 where tenant = %s", venue.code)

    result = run_command(stack.settings, "check", "--tenant", venue.code)

    assert result.returncode == 1
    assert f"{venue.code}: deposit_paid: {booking['id']}" in result.stdout


def test_check_rejects_an_unknown_tenant(stack, slotkeeper):
    assert "no such tenant" in slotkeeper(stack.settings, "check", "--tenant", "unknown").error


@pytest.mark.parametrize("command", [["migrate"], ["check"], ["serve"], ["setup", "venue.toml"]], ids=str)
def test_missing_database_url_error_names_the_variable(slotkeeper, command):
    name = "SLOTKEEPER_MIGRATE_URL" if command == ["migrate"] else "SLOTKEEPER_DATABASE_URL"

    assert name in slotkeeper({}, *command).error


def test_worker_without_settings_exits_1_with_a_one_line_error():
    result = run_command({}, "worker")

    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "SLOTKEEPER_DATABASE_URL" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SLOTKEEPER_POOL_SIZE", "0"),
        ("SLOTKEEPER_TRUSTED_PROXIES", "caddy"),
        ("SLOTKEEPER_VISITOR_RATE", "many"),
        ("SLOTKEEPER_PUBLIC_URL", "example.com"),
        ("SLOTKEEPER_ENCRYPTION_KEYS", "password"),
    ],
)
def test_invalid_setting_error_names_the_variable(stack, slotkeeper, name, value):
    assert name in slotkeeper(stack.settings | {name: value}, "setup", "venue.toml").error
