"""Concurrent payments, refunds and credit spending at each isolation level."""

from collections import Counter

import pytest

from support.races import run_concurrently
from support.stack import build_venue_definition


def test_concurrent_credit_spending_never_overdraws(create_scenario, callers):
    # Each caller uses a different room, so only the customer lock serializes them.
    rooms = dict.fromkeys(
        ("room", "annex", "loft"), build_venue_definition("any")["resources"]["room"] | {"horizon_days": 5}
    )
    scenario = create_scenario(resources=rooms, services={"shoot": {"resources": list(rooms)}})
    customer = scenario.create_customer(credit=10000)
    holds = [scenario.venue.create_hold(customer["token"], customer=None, resource=room) for room in rooms]
    query = "select amount from booking.open_checkout(%s, %s, %s, use_credit => true)"

    card_amounts = run_concurrently(
        callers, [(query, [scenario.venue.code, customer["token"], hold["id"]]) for hold in holds]
    )

    assert (sorted(card_amounts), scenario.get_credit(customer["id"])) == ([0, 8000, 9000], (0, 0))


def test_concurrent_refunds_never_exceed_payment(scenario, callers):
    booking = scenario.create_booking()
    query = "select status from booking.refund_booking(%s, %s, %s, 4000, idempotency_key => %s)"

    outcomes = run_concurrently(
        callers,
        [(query, [scenario.venue.code, scenario.venue.owner_key, booking["id"], key]) for key in "abc"],
    )
    scenario.settle_payments()

    assert (Counter(outcomes), scenario.list_refund_amounts()) == (
        {"confirmed": 2, "invalid_field": 1},
        [4000, 4000],
    )


@pytest.mark.parametrize("first_call", ["cancel", "pay"])
def test_balance_payment_concurrent_with_cancellation_is_refunded_once(scenario, callers, first_call):
    booking = scenario.create_booking()
    session = scenario.stripe.pay(scenario.post_action(booking, "checkout")["url"])
    calls = {
        "cancel": (
            "select status from booking.cancel_booking(%s, %s, %s)",
            [scenario.venue.code, booking["token"], booking["id"]],
        ),
        "pay": (
            "select booking_ops.confirm_deposit(%s, 'main', %s, %s, 21000, 'usd')",
            [scenario.venue.code, session["id"], session["payment_intent"]],
        ),
    }

    callers[0].begin_call(calls.pop(first_call))
    second_outcome = callers[1].submit_call(*calls.values())
    callers[0].commit()

    assert second_outcome.result() == ("refunded" if first_call == "cancel" else "cancelled")
    scenario.settle_payments()
    assert (scenario.get_booking_state(booking), scenario.list_refund_amounts()) == (
        ("cancelled", 30000, 21000, 0),
        [21000],
    )


@pytest.mark.parametrize(("key", "repeat_outcome"), [("same", "confirmed"), (None, "possible_duplicate")])
def test_concurrent_identical_refunds_pay_once(scenario, callers, key, repeat_outcome):
    booking = scenario.create_booking()
    query = "select status from booking.refund_booking(%s, %s, %s, 1000, idempotency_key => %s)"

    outcomes = run_concurrently(
        callers, [(query, [scenario.venue.code, scenario.venue.owner_key, booking["id"], key])] * 3
    )
    scenario.settle_payments()

    assert Counter(outcomes) == Counter(["confirmed", repeat_outcome, repeat_outcome])
    assert scenario.list_refund_amounts() == [1000]
