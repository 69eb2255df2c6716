from datetime import datetime, timedelta

import pytest

from support.payments import assert_booked_once, assert_refunded_once, cancel_hold
from support.stack import expect_json, get_problem_code


def test_checkout_extends_hold_by_an_hour_and_session_expires_five_minutes_earlier(stack, venue):
    hold = venue.create_hold()
    stack.clock.advance(minutes=7)

    requested_at = stack.clock.get_time().replace(microsecond=0)
    checkout = venue.open_checkout(hold)

    hold_expires_at = datetime.fromisoformat(venue.get_hold(hold)["expires_at"])
    session_expires_at = datetime.fromisoformat(checkout["expires_at"])
    assert requested_at <= hold_expires_at - timedelta(minutes=60) <= stack.clock.get_time()
    assert session_expires_at == hold_expires_at - timedelta(minutes=5)
    assert stack.stripe.get(checkout["url"])["expires_at"] == session_expires_at.timestamp()


def test_session_and_payment_intent_share_checkout_reference(stack, venue):
    checkout = venue.open_checkout(venue.create_hold())

    session = stack.stripe.pay(checkout["url"])

    assert session["client_reference_id"] == checkout["id"]
    assert checkout["id"] in session["metadata"].values()
    assert stack.stripe.get(session["payment_intent"])["metadata"] == session["metadata"]


def test_session_charges_deposit_by_card_only(stack, venue):
    session = stack.stripe.get(venue.open_checkout(venue.create_hold())["url"])

    assert (session["amount_total"], session["currency"]) == (9000, "usd")
    assert session["payment_method_types"] == ["card"]


def test_repeated_checkout_reuses_session_and_claim(stack, venue):
    hold = venue.create_hold(key="basket")
    first_checkout = venue.open_checkout(hold)
    expiry = venue.get_hold(hold)["expires_at"]
    stack.clock.advance(minutes=20)

    retried_hold = venue.create_hold(key="basket")

    assert (retried_hold["id"], retried_hold["status"], retried_hold["booking_id"]) == (
        hold["id"],
        "active",
        None,
    )
    assert venue.open_checkout(retried_hold) == first_checkout
    assert venue.get_hold(hold)["expires_at"] == expiry
    assert len(venue.list_rows("claims")) == len(venue.list_stripe_objects("checkout.session")) == 1


def test_success_url_does_not_confirm_hold(stack, venue):
    hold = venue.create_hold()
    session = stack.stripe.get(venue.open_checkout(hold)["url"])

    assert stack.http.get(session["success_url"], follow_redirects=True).status_code == 200

    assert venue.get_hold(hold)["status"] == "active"


@pytest.mark.parametrize(
    ("changes", "fields", "due"),
    [
        ({"services": {"shoot": {"deposit_percent": 0}}}, {}, 30000),
        ({"discount_codes": {"GIFT": {"percent_off": 100}}}, {"discount_code": "GIFT"}, 0),
    ],
)
def test_zero_deposit_makes_no_stripe_call(stack, changes, fields, due):
    venue = stack.create_venue(**changes)

    booking = venue.book(**fields)
    venue.run_jobs()

    assert (booking["status"], booking["paid"], booking["due"]) == ("confirmed", 0, due)
    assert venue.list_stripe_calls() == []


def test_cancelling_hold_expires_session(stack, venue):
    hold = venue.create_hold()
    checkout = venue.open_checkout(hold)

    cancel_hold(venue, hold)
    venue.run_jobs()

    assert stack.stripe.get(checkout["url"])["status"] == "expired"
    assert [payment["status"] for payment in venue.list_rows("payments")] == ["cancelled"]
    assert expect_json(venue.get(f"/checkouts/{checkout['id']}", hold["token"]))["url"] is None
    assert get_problem_code(venue.post(f"/holds/{hold['id']}/checkout", hold["token"])) == (
        409,
        "hold_cancelled",
    )


@pytest.mark.parametrize("event_order", ["first", "last"])
def test_payment_concurrent_with_cancellation_is_refunded_once(stack, venue, event_order):
    hold = venue.create_hold()
    stack.stripe.hold_events()
    stack.stripe.pay(venue.open_checkout(hold)["url"])
    cancel_hold(venue, hold)

    if event_order == "last":
        venue.run_jobs()
        assert_refunded_once(venue, hold)
    stack.stripe.release_events(times=2)
    venue.run_jobs()

    assert_refunded_once(venue, hold)


def test_payment_completes_on_account_that_opened_it(stack, venue):
    hold = venue.create_hold()
    url = venue.open_checkout(hold)["url"]
    next_account = venue.add_account("next", starts_at=stack.clock.get_time().isoformat())

    stack.stripe.pay(url)
    venue.open_checkout(venue.create_hold(starts_at="2027-03-05T15:00:00Z"))

    assert_booked_once(venue, hold)
    assert len(stack.stripe.objects(next_account, "checkout.session")) == 1


def test_database_stores_no_plaintext_secret(venue):
    key = expect_json(venue.post("/keys", venue.owner_key, key="once", name="Desk", role="manager"))
    booking = venue.book(key="once")
    account = venue.account

    contents = "".join(venue.dump_rows())

    assert booking["id"] in contents
    for secret in (
        account.secret_key,
        account.webhook_secret,
        venue.owner_key,
        key["secret"],
        booking["token"],
    ):
        assert secret not in contents
        assert secret.encode().hex() not in contents
