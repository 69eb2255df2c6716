"""`slotkeeper setup` keeps stored secrets, and a secret that cannot be decrypted is reported as such."""

import json

import psycopg
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from slotkeeper.cli.venues import apply_venue, put_stripe_account
from slotkeeper.db.connect import connect
from slotkeeper.errors import UserError
from slotkeeper.vault import StripeSecrets, Vault, generate_encryption_key
from support.stack import get_problem_code

VENUE_TOML = """
tenant = { code = "loft", currency = "USD", return_url = "https://loft.example.com" }
locations.main = { time_zone = "UTC" }
resources.room = { location = "main", hours = [{ days = ["fri"], from = "09:00", to = "10:00" }] }
services.shoot = { resources = ["room"], minutes = 60, price = "PRICE" }
stripe_accounts.main = { secret_key_env = "API_KEY", webhook_secret_env = "SIGNING_SECRET" }
slack.desk = { url_env = "SLACK_URL" }
google_calendars.shared = { calendar_id = "loft@group.calendar.example", key_env = "GOOGLE_KEY" }
"""
ENTRIES = ["stripe_accounts.main", "slack.desk", "google_calendars.shared"]
ENCRYPTION_KEY = generate_encryption_key()
PRIVATE_KEY = (
    rsa.generate_private_key(65537, 2048)
    .private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    .decode()
)


def build_variables(version):
    return {
        "API_KEY": f"sk_test_{version}",
        "SIGNING_SECRET": f"whsec_{version}",
        "SLACK_URL": f"https://hooks.example.com/{version}",
        "GOOGLE_KEY": json.dumps({"client_email": f"{version}@example.com", "private_key": PRIVATE_KEY}),
    }


def read_stored_variables(database):
    """Returns the stored secrets, in the form that build_variables returns."""
    vault = Vault([ENCRYPTION_KEY])
    with psycopg.connect(database.admin_url) as admin:
        [(encrypted_secrets,)] = admin.execute("select secrets from booking_data.stripe_accounts")
        destinations = dict(
            admin.execute("select channel, secrets from booking_data.destinations").fetchall()
        )
    stripe_secrets = vault.decrypt_secrets(encrypted_secrets)
    return {
        "API_KEY": stripe_secrets.secret_key,
        "SIGNING_SECRET": ",".join(stripe_secrets.webhook_secrets),
        "SLACK_URL": vault.decrypt_text(destinations["slack"]),
        "GOOGLE_KEY": vault.decrypt_text(destinations["google_calendar"]),
    }


@pytest.fixture
def settings(database):
    return {"SLOTKEEPER_DATABASE_URL": database.server_url, "SLOTKEEPER_ENCRYPTION_KEYS": ENCRYPTION_KEY}


@pytest.fixture
def venue_path(tmp_path, slotkeeper, settings):
    """A venue file that was applied with the variables of version "first", and then had its price changed."""
    path = tmp_path / "venue.toml"
    path.write_text(VENUE_TOML.replace("PRICE", "100.00"))
    assert slotkeeper(settings | build_variables("first"), "setup", path).error is None
    path.write_text(VENUE_TOML.replace("PRICE", "120.00"))
    return path


def test_setup_with_a_stale_variable_keeps_a_rotated_signing_secret(
    venue_path, slotkeeper, settings, database
):
    account = ["main", "--tenant", "loft"]
    slotkeeper(settings | {"STRIPE_WEBHOOK_SECRET": "whsec_second"}, "stripe", "rotate-secret", *account)
    slotkeeper(settings, "stripe", "drop-old-secrets", *account)

    result = slotkeeper(settings | build_variables("first"), "setup", venue_path)

    assert read_stored_variables(database)["SIGNING_SECRET"] == "whsec_second"
    assert "loft: applied." in result.output
    assert [entry for entry in ENTRIES if entry in result.output] == ["stripe_accounts.main"]


def test_setup_keeps_and_reports_each_secret_whose_variable_differs(
    venue_path, slotkeeper, settings, database
):
    result = slotkeeper(settings | build_variables("stale"), "setup", venue_path)

    assert read_stored_variables(database) == build_variables("first")
    assert all(f"--replace-secret {entry}" in result.output for entry in ENTRIES)


def test_setup_needs_neither_variables_nor_encryption_key_for_stored_secrets(
    venue_path, slotkeeper, database
):
    result = slotkeeper({"SLOTKEEPER_DATABASE_URL": database.server_url}, "setup", venue_path)

    assert result.error is None
    assert "services.shoot.price" in result.output
    assert "kept" not in result.output
    assert read_stored_variables(database) == build_variables("first")


def test_setup_with_another_encryption_key_keeps_stored_secrets(venue_path, slotkeeper, settings, database):
    wrong_key = {"SLOTKEEPER_ENCRYPTION_KEYS": generate_encryption_key()}
    assert slotkeeper(settings | wrong_key | build_variables("first"), "setup", venue_path).error is None
    assert read_stored_variables(database) == build_variables("first")


def test_setup_stores_signing_secrets_only_if_they_include_the_newest_stored_one(
    venue_path, slotkeeper, settings, database
):
    for variable, expected in [
        ("whsec_first,whsec_second", "whsec_second,whsec_first"),
        ("whsec_first", "whsec_second,whsec_first"),
        ("whsec_second", "whsec_second"),
    ]:
        slotkeeper(settings | {"SIGNING_SECRET": variable}, "setup", venue_path)
        assert read_stored_variables(database)["SIGNING_SECRET"] == expected


def test_replace_secrets_replaces_only_the_named_entries(venue_path, database, monkeypatch):
    first_variables, second_variables = build_variables("first"), build_variables("second")
    for name, value in second_variables.items():
        monkeypatch.setenv(name, value)

    def replace_secrets(*entries):
        with connect(database.server_url) as server:
            apply_venue(server, Vault([ENCRYPTION_KEY]), venue_path, None, replace_secrets=entries)
        return read_stored_variables(database)

    with pytest.raises(UserError, match=r"slack\.typo is not an entry with a secret"):
        replace_secrets("slack.typo")
    assert replace_secrets("slack.desk") == first_variables | {"SLACK_URL": second_variables["SLACK_URL"]}
    assert replace_secrets(*ENTRIES) == second_variables


@pytest.mark.parametrize("secrets", ["sk_test_plain", '{"secret_key": "rk_live_plain"}'])
def test_put_stripe_account_rejects_plaintext_secrets(secrets, stack):
    venue = stack.create_venue()
    with pytest.raises(UserError, match="must be encrypted"), connect(stack.database.server_url) as server:
        server.execute(
            "select booking_ops.put_stripe_account(%s, 'main', %s, '', false)", [venue.code, secrets]
        )


def test_checkout_and_webhook_name_the_encryption_key_if_secrets_cannot_be_decrypted(stack):
    venue = stack.create_venue()
    secrets = StripeSecrets(venue.account.secret_key, [venue.account.webhook_secret])
    with connect(stack.database.server_url) as server:
        put_stripe_account(
            server,
            Vault([generate_encryption_key()]),
            venue.code,
            "main",
            secrets,
            {"api_base": stack.stripe.url},
        )
    hold = venue.create_hold()

    for path in [f"/holds/{hold['id']}/checkout"] * 2 + ["/stripe/main/webhook"]:
        response = venue.post(path, hold["token"])
        assert get_problem_code(response) == (500, "internal_error")
        assert "No key in SLOTKEEPER_ENCRYPTION_KEYS decrypts" in response.json()["detail"]

    venue.add_account("main")
    assert venue.open_checkout(hold)["url"]
