"""Stripe events that are delayed, duplicated, reordered or lost."""

import pytest

from support.payments import assert_booked_once, assert_refunded_once, block_booking_writes

SESSION_COMPLETED = "checkout.session.completed"


def pay_without_event_delivery(venue, **fields):
    hold = venue.create_hold(**fields)
    url = venue.open_checkout(hold)["url"]
    venue.stack.stripe.hold_events()
    venue.stack.stripe.pay(url)
    return hold


@pytest.mark.parametrize("reverse", [False, True])
def test_declined_then_successful_payment_books_once_in_either_event_order(stack, venue, reverse):
    hold = venue.create_hold()
    url = venue.open_checkout(hold)["url"]
    stack.stripe.hold_events()
    stack.stripe.decline(url)
    stack.stripe.pay(url)

    attempts = stack.stripe.release_events(reverse=reverse, times=2)

    assert {attempt.status for attempt in attempts} == {200}
    assert len(venue.list_rows("stripe_events")) == len(attempts) / 2
    assert_booked_once(venue, hold)


def test_declined_card_keeps_hold_and_session_open(stack, venue):
    hold = venue.create_hold()
    checkout = venue.open_checkout(hold)

    stack.stripe.decline(checkout["url"])

    assert venue.open_checkout(hold) == checkout


def test_same_payment_with_new_event_id_books_once(stack, venue):
    hold = pay_without_event_delivery(venue)
    stack.stripe.release_events()

    stack.stripe.duplicate_event(stack.stripe.events(venue.account, SESSION_COMPLETED)[0]["id"])
    venue.run_jobs()

    assert [
        row["outcome"] for row in venue.list_rows("stripe_events") if row["type"] == SESSION_COMPLETED
    ] == ["booked"] * 2
    assert_booked_once(venue, hold)


def test_payment_with_lost_events_is_booked_before_hold_expires(stack, venue):
    hold = pay_without_event_delivery(venue)
    stack.stripe.drop_events()
    stack.clock.advance(minutes=58)
    assert venue.get_hold(hold)["status"] == "active"

    venue.run_jobs()

    assert_booked_once(venue, hold)


def test_abandoned_session_releases_slot_without_an_event(stack, venue):
    hold = venue.create_hold()
    venue.open_checkout(hold)
    stack.stripe.hold_events()

    stack.clock.advance(minutes=61)
    venue.run_jobs()

    assert [payment["status"] for payment in venue.list_rows("payments")] == ["cancelled"]
    assert venue.get_hold(hold)["status"] == "expired"
    assert venue.post_hold().status_code == 201


def test_late_payment_is_booked_if_slot_is_free(stack, venue):
    hold = pay_without_event_delivery(venue)
    stack.clock.advance(minutes=66)
    assert venue.get_hold(hold)["status"] == "expired"

    stack.stripe.release_events(times=2)
    venue.run_jobs()

    assert_booked_once(venue, hold)
    assert venue.post_hold().status_code == 409


@pytest.mark.parametrize(
    "competing_fields",
    [{}, {"starts_at": "2027-03-05T15:00:00Z", "discount_code": "LAST"}],
    ids=["time", "code"],
)
def test_late_payment_is_refunded_once_if_slot_or_discount_is_unavailable(stack, competing_fields):
    venue = stack.create_venue(
        services={"shoot": {"price": "400.00"}}, discount_codes={"LAST": {"percent_off": 25, "max_uses": 1}}
    )
    hold = pay_without_event_delivery(venue, discount_code="LAST")
    stack.clock.advance(minutes=66)
    competing_hold = venue.create_hold(**competing_fields)

    stack.stripe.release_events(times=2)
    venue.run_jobs()
    stack.stripe.duplicate_event(stack.stripe.events(venue.account, SESSION_COMPLETED)[0]["id"])
    venue.run_jobs()

    assert_refunded_once(venue, hold)
    assert venue.get_hold(competing_hold)["status"] == "active"


def test_failed_event_stores_error_and_succeeds_on_redelivery(stack, venue):
    hold = pay_without_event_delivery(venue)
    stack.stripe.drop_events()
    [event] = stack.stripe.events(venue.account, SESSION_COMPLETED)

    with block_booking_writes(venue):
        assert [attempt.status for attempt in stack.stripe.deliver(event["id"])] == [500]
    [event_row] = venue.list_rows("stripe_events")
    assert "injected_failure" in event_row["last_error"]
    assert event_row["processed_at"] is None
    assert (venue.get_hold(hold)["status"], venue.get_hold(hold)["paid"]) == ("active", 0)

    assert [attempt.status for attempt in stack.stripe.deliver(event["id"])] == [200]
    assert [row["last_error"] for row in venue.list_rows("stripe_events")] == [None]
    assert_booked_once(venue, hold)


def test_worker_retries_failed_event_without_redelivery(stack, venue):
    hold = pay_without_event_delivery(venue)
    stack.stripe.drop_events()
    with block_booking_writes(venue):
        stack.stripe.deliver(stack.stripe.events(venue.account, SESSION_COMPLETED)[0]["id"])

    stack.clock.advance(minutes=1)
    venue.run_jobs()

    assert_booked_once(venue, hold)
