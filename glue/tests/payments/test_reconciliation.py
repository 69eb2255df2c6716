"""Reconciliation finds changes whose events were lost, and opens alerts for those that it cannot apply."""

from datetime import timedelta

import pytest

from support.faulty_stripe import parametrize_faults
from support.payments import CREATE_REFUND, block_booking_writes
from support.stack import expect_json

DELAYED_PAYMENT_SETTINGS = {"payment_methods": ["card", "us_bank_account"], "delayed_hold_hours": 24}


@pytest.mark.parametrize("stripe_fault", ["dropped"])
@pytest.mark.parametrize("is_resold", [False, True])
def test_payment_during_outage_is_booked_or_refunded_with_goodwill_credit(create_scenario, is_resold):
    scenario = create_scenario(tenant={"late_payment_credit": "10.00"})
    customer, hold = scenario.create_customer(), scenario.venue.create_hold()
    session = scenario.stripe.pay(scenario.venue.open_checkout(hold)["url"])
    scenario.stack.clock.advance(hours=6)
    assert [payment["session_id"] for payment in scenario.get("/payments", status="pending")["items"]] == [
        session["id"]
    ]
    if is_resold:
        scenario.post(f"/holds/{scenario.venue.create_hold()['id']}/confirm", payment="later")

    scenario.settle_payments()

    actual = (
        scenario.venue.get_hold(hold)["status"],
        scenario.list_refund_amounts(),
        scenario.get_credit(customer["id"])[0],
    )
    assert actual == (("expired", [9000], 1000) if is_resold else ("booked", [], 0))


@pytest.mark.parametrize("stripe_fault", ["dropped"])
def test_lost_event_is_found_beyond_first_page_of_event_log(scenario):
    booking = scenario.create_booking()
    scenario.settle_payments()
    scenario.stripe.refund_in_dashboard(booking["deposit_url"], 100)
    [completed_event] = scenario.stripe.events(scenario.venue.account, "checkout.session.completed")
    for _ in range(101):
        scenario.stripe.duplicate_event(completed_event["id"])

    scenario.settle_payments()

    assert scenario.get_booking_state(booking) == ("confirmed", 9000, 100, 21000)


def test_month_of_polling_stays_within_stripe_minimum_read_allocation(scenario):
    scenario.stripe.configure(scenario.venue.account, late_balance_transactions=True, pending_refunds=True)
    scenario.post_action(scenario.create_booking(), "refunds", amount=100)
    scenario.settle_payments()

    def run_job_when_due(kind):
        """Run the job at its `run_at` and return that time, or None if no such job exists."""
        query = "select run_at from booking_data.jobs where tenant = %s and kind = %s"
        for job in scenario.stack.query_as_admin(query, scenario.venue.code, kind):
            scenario.stack.clock.set(job["run_at"])
            scenario.run_jobs()
            return job["run_at"]
        return None

    def count_stripe_reads(is_event_log):
        return sum(
            (request.path == "/v1/events") == is_event_log
            for request in scenario.venue.list_stripe_calls("GET *")
        )

    # Every reconcile run makes the same requests, so one period is extrapolated to 31 days.
    first_run_at, initial_read_count = run_job_when_due("reconcile"), count_stripe_reads(is_event_log=True)
    period = run_job_when_due("reconcile") - first_run_at
    monthly_log_read_count = (count_stripe_reads(is_event_log=True) - initial_read_count) * (
        timedelta(days=31) / period
    )
    while run_at := run_job_when_due("sync_payment"):
        assert run_at - first_run_at < timedelta(days=32)

    assert 0 < monthly_log_read_count < 3000
    assert count_stripe_reads(is_event_log=False) < 500


@parametrize_faults
def test_delayed_payment_keeps_slot_until_it_settles(create_scenario):
    scenario = create_scenario(tenant=DELAYED_PAYMENT_SETTINGS)
    hold = scenario.venue.create_hold()
    url = scenario.venue.open_checkout(hold)["url"]
    scenario.stripe.start_delayed_payment(url)
    scenario.settle_payments()
    scenario.stack.clock.advance(hours=20)
    assert (scenario.venue.open_checkout(hold)["status"], scenario.venue.post_hold().status_code) == (
        "processing",
        409,
    )

    scenario.stripe.settle_delayed_payment(url)
    scenario.settle_payments()

    assert scenario.get_booking_state(scenario.get_hold_booking(hold)) == ("confirmed", 9000, 0, 21000)


@pytest.mark.parametrize("stripe_fault", ["reversed_twice", "dropped"])
def test_failed_delayed_payment_releases_slot(create_scenario):
    scenario = create_scenario(tenant=DELAYED_PAYMENT_SETTINGS)
    url = scenario.venue.open_checkout(scenario.venue.create_hold())["url"]

    scenario.stripe.start_delayed_payment(url)
    scenario.stripe.fail_delayed_payment(url)
    scenario.settle_payments()

    assert scenario.venue.post_hold().status_code == 201


def test_delayed_payment_is_refunded_if_hold_expired_and_slot_was_resold(create_scenario):
    scenario = create_scenario(tenant=DELAYED_PAYMENT_SETTINGS)
    url = scenario.venue.open_checkout(scenario.venue.create_hold())["url"]
    scenario.stripe.start_delayed_payment(url)
    scenario.settle_payments()

    scenario.stack.clock.advance(hours=24)
    scenario.venue.create_hold()
    scenario.stripe.settle_delayed_payment(url)
    scenario.settle_payments()

    assert scenario.list_refund_amounts() == [9000]


@parametrize_faults
def test_late_settlement_in_another_currency_is_stored_as_reported(scenario):
    account = scenario.venue.account
    scenario.stripe.configure(
        account, settlement_currency="jpy", exchange_rates={"usd": 150}, late_balance_transactions=True
    )
    scenario.post_action(scenario.create_booking(), "refunds", amount=1000)
    scenario.settle_payments()
    assert scenario.get("/payments")["items"][0]["settled_amount"] is None

    scenario.stripe.post_balance_transactions(account)
    scenario.settle_payments()

    [payment] = scenario.get("/payments")["items"]
    assert [payment[f"settled_{field}"] for field in ("amount", "fee", "currency")] == [13500, 486, "JPY"]


def test_event_unprocessed_for_five_minutes_alerts_until_applied(stack, scenario):
    scenario.stripe.pay(scenario.venue.open_checkout(scenario.venue.create_hold())["url"])
    [event] = scenario.stripe.events(scenario.venue.account, "checkout.session.completed")
    scenario.stripe.drop_events()
    with block_booking_writes(scenario.venue):
        scenario.stripe.deliver(event["id"])
        for minutes, alerts in ((4, []), (2, ["event_unprocessed"])):
            stack.clock.advance(minutes=minutes)
            scenario.run_jobs()
            assert scenario.list_alert_kinds() == alerts

    scenario.settle_payments()

    assert (scenario.list_alert_kinds(), len(scenario.venue.list_rows("bookings"))) == ([], 1)


def test_refund_job_dies_after_max_attempts_and_staff_can_retry_it(stack, scenario):
    scenario.post_action(scenario.create_booking(), "refunds", amount=100)
    scenario.stripe.fail_next(CREATE_REFUND, "rate_limit", times=100)
    scenario.run_jobs()
    stack.query_as_admin(
        "update booking_data.jobs set attempts = 39 where tenant = %s and attempts > 0", scenario.venue.code
    )
    stack.clock.advance(hours=1)
    scenario.run_jobs()
    alerts = {alert["kind"]: alert["id"] for alert in scenario.get("/alerts")["items"]}
    assert alerts.keys() == {"refund_stuck", "job_dead"}

    scenario.stripe.clear_faults()
    expect_json(
        scenario.venue.post(
            f"/alerts/{alerts['job_dead']}/resolve",
            scenario.venue.create_api_key("manager")["secret"],
            retry=True,
        )
    )
    scenario.settle_payments()

    assert (scenario.list_refund_amounts(), scenario.list_alert_kinds()) == ([100], [])
