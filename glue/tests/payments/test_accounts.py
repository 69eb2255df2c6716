"""Switching a tenant from one Stripe account to another."""

import json
from datetime import timedelta

import psycopg
import pytest
from stripe import WebhookSignature

from slotkeeper.cli.venues import put_stripe_account
from slotkeeper.vault import StripeSecrets
from support.faulty_stripe import parametrize_faults


def list_session_statuses(scenario, account):
    return [
        session["status"]
        for session in scenario.stripe.objects(scenario.accounts[account], "checkout.session")
    ]


@parametrize_faults
def test_unpaid_session_moves_to_new_account_and_refunds_use_original_accounts(scenario):
    booking = scenario.create_booking()
    scenario.add_next_account(minutes=1)
    scenario.post_action(booking, "checkout")
    scenario.stack.clock.advance(minutes=1)

    scenario.pay_checkout(scenario.open_balance_checkout(booking))
    scenario.post_action(booking, "cancel", refund="all")
    scenario.settle_payments()

    assert (list_session_statuses(scenario, "main"), list_session_statuses(scenario, "next")) == (
        ["complete", "expired"],
        ["complete"],
    )
    assert (scenario.list_refund_amounts("main"), scenario.list_refund_amounts("next")) == ([9000], [21000])


@parametrize_faults
def test_paid_session_on_old_account_is_not_replaced(scenario):
    hold = scenario.venue.create_hold()
    scenario.stripe.pay(scenario.venue.open_checkout(hold)["url"])
    scenario.add_next_account()

    assert scenario.open_checkout("open_checkout", hold["token"], hold["id"])["url"] is None
    scenario.settle_payments()

    assert (
        scenario.get_booking_state(scenario.get_hold_booking(hold)),
        list_session_statuses(scenario, "next"),
    ) == (
        ("confirmed", 9000, 0, 21000),
        [],
    )


@pytest.mark.parametrize(
    ("minutes", "old_statuses", "new_statuses"), [(5, ["expired"], ["open"]), (30, ["open"], [])]
)
def test_deposit_session_moves_only_if_hold_has_enough_time_left(
    scenario, minutes, old_statuses, new_statuses
):
    hold = scenario.venue.create_hold()
    scenario.venue.open_checkout(hold)
    scenario.add_next_account()
    scenario.stack.clock.advance(minutes=minutes)

    assert scenario.venue.open_checkout(hold)["status"] == "open"

    assert (list_session_statuses(scenario, "main"), list_session_statuses(scenario, "next")) == (
        old_statuses,
        new_statuses,
    )


def test_no_session_opens_on_new_account_until_old_session_expires(scenario):
    booking = scenario.create_booking()
    scenario.post_action(booking, "checkout")
    scenario.add_next_account()
    scenario.stripe.fail_next("POST */expire", "rate_limit", times=100)

    query = "select status from booking.open_balance_checkout(%s, %s, %s)"
    assert (
        scenario.stack.query_as_server(query, scenario.venue.code, booking["token"], booking["id"])
        == "opening"
    )
    scenario.run_jobs()

    assert (list_session_statuses(scenario, "main"), list_session_statuses(scenario, "next")) == (
        ["complete", "open"],
        [],
    )


def test_refund_event_signed_for_another_account_or_tenant_is_ignored(create_scenario):
    scenario, other_scenario = create_scenario(), create_scenario()
    booking = scenario.create_booking()
    scenario.add_next_account(days=1)
    scenario.settle_payments()
    scenario.stripe.refund_in_dashboard(booking["deposit_url"])
    body = json.dumps(scenario.stripe.events(scenario.venue.account, "refund.created")[0])

    for receiver, code in ((scenario, "next"), (other_scenario, "main")):
        signature = WebhookSignature.generate_signature_header(body, receiver.accounts[code].webhook_secret)
        response = scenario.stack.http.post(
            f"{receiver.venue.url}/stripe/{code}/webhook",
            content=body,
            headers={"stripe-signature": signature},
        )
        receiver.run_jobs()
        assert response.json() == {"outcome": "ignored"}

    assert scenario.get_booking_state(booking) == ("confirmed", 9000, 0, 21000)


def test_both_signing_secrets_verify_until_rotation_overlap_ends(scenario):
    account, stack = scenario.venue.account, scenario.stack
    old_secret = account.webhook_secret

    def deliver_with_secrets(*secrets):
        with psycopg.connect(stack.database.server_url) as server:
            stripe_secrets, options = (
                StripeSecrets(account.secret_key, list(secrets)),
                {"api_base": scenario.stripe.url},
            )
            put_stripe_account(server, stack.vault, scenario.venue.code, "main", stripe_secrets, options)
        return scenario.stripe.deliver(event["id"])[0].status

    scenario.create_booking()
    event = scenario.stripe.events(account, "checkout.session.completed")[0]
    new_secret = scenario.stripe.rotate_webhook_secret(account, overlap=timedelta(hours=1))

    assert (deliver_with_secrets(old_secret), deliver_with_secrets(new_secret)) == (200, 200)
    stack.clock.advance(hours=2)
    assert (
        deliver_with_secrets(old_secret),
        deliver_with_secrets(old_secret, new_secret),
        deliver_with_secrets(new_secret),
    ) == (400, 200, 200)
