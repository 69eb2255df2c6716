import json
from datetime import timedelta

import psycopg

from slotkeeper.vault import Vault, generate_encryption_key
from support.payments import CREATE_REFUND, assert_refunded_once, create_pending_refund
from support.stack import build_venue_definition, expect_json, get_problem_code


def read_stored_secrets(stack, venue):
    return stack.vault.decrypt_secrets(
        stack.query_as_server("select booking_ops.get_stripe_secrets(%s, 'main')", venue.code)
    )


def test_keys_command_creates_lists_and_revokes_a_key(stack, slotkeeper):
    venue = stack.create_venue()

    def run_keys_command(*arguments):
        return slotkeeper(stack.settings, "keys", *arguments, "--tenant", venue.code)

    secret = run_keys_command(
        "create", "Front desk", "--role", "manager", "--location", "main"
    ).output.strip()
    expect_json(venue.get("/bookings", secret))
    listing = run_keys_command("list").output
    _, owner_row, manager_row = (line.split() for line in listing.splitlines())
    assert (manager_row[1:3], manager_row[-2:]) == (["manager", "main"], ["Front", "desk"])
    assert secret not in listing

    assert run_keys_command("revoke", manager_row[0]).error is None
    assert get_problem_code(venue.get("/bookings", secret)) == (401, "invalid_credential")
    assert "owner" in run_keys_command("revoke", owner_row[0]).error
    assert "role" in run_keys_command("create", "Cat", "--role", "mascot").error
    assert "locations" in run_keys_command("create", "Cat", "--role", "manager", "--location", "moon").error
    assert len(venue.list_rows("api_keys")) == 2


def test_revoke_tokens_keeps_api_keys_visitor_identity_and_other_tenants_tokens(stack, slotkeeper):
    venue, other_venue = stack.create_venue(), stack.create_venue()
    hold, other_hold = venue.create_hold(), other_venue.create_hold()

    assert slotkeeper(stack.settings, "keys", "revoke-tokens", "--tenant", venue.code).error is None

    assert get_problem_code(venue.get(f"/holds/{hold['id']}", hold["token"])) == (401, "invalid_credential")
    expect_json(venue.get(f"/holds/{hold['id']}", venue.owner_key))
    other_venue.get_hold(other_hold)
    venue.get_hold(venue.create_hold(starts_at="2027-03-05T12:00:00Z"))
    [visitor] = {row["visitor"] for row in venue.list_rows("holds")}
    assert visitor


def test_rotate_secret_keeps_accepting_webhook_events(stack, slotkeeper):
    venue = stack.create_venue()
    old_secret = venue.account.webhook_secret

    def run_stripe_command(action, **secrets):
        return slotkeeper(stack.settings | secrets, "stripe", action, "main", "--tenant", venue.code)

    assert "whsec_" in run_stripe_command("rotate-secret", STRIPE_WEBHOOK_SECRET="invalid").error
    assert run_stripe_command("rotate-secret", STRIPE_WEBHOOK_SECRET="whsec_unused").error is None
    assert venue.book()["status"] == "confirmed"

    new_secret = stack.stripe.rotate_webhook_secret(venue.account, overlap=timedelta(0))
    run_stripe_command("rotate-secret", STRIPE_WEBHOOK_SECRET=new_secret)
    assert read_stored_secrets(stack, venue).webhook_secrets == [new_secret, "whsec_unused", old_secret]
    run_stripe_command("drop-old-secrets")
    assert read_stored_secrets(stack, venue).webhook_secrets == [new_secret]
    assert venue.book(starts_at="2027-03-05T12:00:00Z")["status"] == "confirmed"


def test_rotate_key_replaces_the_api_key_and_rejects_a_change_of_mode(stack, slotkeeper):
    venue = stack.create_venue()
    venue.book()

    def rotate_key(key, account="main"):
        settings = stack.settings | {"STRIPE_SECRET_KEY": key}
        return slotkeeper(settings, "stripe", "rotate-key", account, "--tenant", venue.code).error

    assert "test and live" in rotate_key("sk_live_other")
    assert "no Stripe account" in rotate_key("rk_test_other", "second")
    assert rotate_key("rk_test_other") is None
    assert read_stored_secrets(stack, venue).secret_key == "rk_test_other"
    assert rotate_key(venue.account.secret_key) is None
    listing = slotkeeper(stack.settings, "stripe", "list", "--tenant", venue.code).output
    assert listing.split()[-3:] == ["test", "-", f"/v1/{venue.code}/stripe/main/webhook"]
    assert "refund.failed\n" in slotkeeper(stack.settings, "stripe", "events").output


def test_reencrypt_changes_all_secrets_or_none(tenant_settings, slotkeeper, database):
    old_key, new_key, slack_key = (
        tenant_settings["SLOTKEEPER_ENCRYPTION_KEYS"],
        generate_encryption_key(),
        generate_encryption_key(),
    )
    venue = build_venue_definition("loft", slack={"desk": {"url_env": "SLACK_URL"}})
    with psycopg.connect(database.server_url) as server:
        server.execute("select booking_ops.apply_venue(%s)", [json.dumps(venue)])
        server.execute(
            "select booking_ops.put_destination_secret('loft', 'slack', 'desk', %s, '')",
            [Vault([slack_key]).encrypt_text("the address")],
        )

    def run_reencrypt(*keys):
        return slotkeeper(tenant_settings | {"SLOTKEEPER_ENCRYPTION_KEYS": ",".join(keys)}, "reencrypt").error

    def read_encrypted_secrets():
        with psycopg.connect(database.owner_url) as owner:
            return owner.execute(
                "select a.secrets, d.secrets from booking_data.stripe_accounts a "
                "join booking_data.destinations d on d.secrets is not null"
            ).fetchone()

    original_secrets = read_encrypted_secrets()
    assert "loft: No key" in run_reencrypt(new_key, old_key)
    assert read_encrypted_secrets() == original_secrets

    assert run_reencrypt(new_key, old_key, slack_key) is None
    stripe_secrets, slack_secret = read_encrypted_secrets()
    assert Vault([new_key]).decrypt_secrets(stripe_secrets).secret_key == "sk_test_loft"
    assert Vault([new_key]).decrypt_text(slack_secret) == "the address"


def test_dead_refund_job_is_listed_and_runs_after_retry(stack, slotkeeper):
    venue = stack.create_venue()
    hold = create_pending_refund(venue)
    [job] = stack.query_as_admin(
        "update booking_data.jobs set died_at = now(), attempts = 40, last_error = 'Stripe was down' "
        "where tenant = %s and kind = 'sync_payment' returning subject_id",
        venue.code,
    )
    venue.run_jobs()
    assert venue.list_stripe_calls(CREATE_REFUND) == []

    def run_dead_letters(*arguments):
        return slotkeeper(stack.settings, "dead-letters", *arguments, "--tenant", venue.code)

    [_, line] = run_dead_letters("list").output.splitlines()
    assert line.split()[:3] == [venue.code, "sync_payment", str(job["subject_id"])]
    assert line.endswith("Stripe was down")
    assert "No dead letter" in run_dead_letters("retry", hold["id"]).error
    assert run_dead_letters("retry").output == "Jobs requeued: 1.\n"

    venue.run_jobs()
    assert_refunded_once(venue, hold)
    assert len(run_dead_letters("list").output.splitlines()) == 1
