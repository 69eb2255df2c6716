"""Cancellation refunds. The booking is four days ahead and costs USD 300, of which USD 90 is the deposit."""

import pytest

from support.faulty_stripe import parametrize_faults
from support.stack import get_problem_code

CANCELLATION_TIERS = [
    {"notice_minutes": 72 * 60, "return_percent": 100},
    {"notice_minutes": 48 * 60, "return_percent": 50, "as": "credit"},
]


def create_fully_paid_booking(scenario, **fields):
    booking = scenario.create_booking(**fields)
    scenario.pay_checkout(scenario.post_action(booking, "checkout"))
    return booking


@parametrize_faults
def test_customer_cancellation_retains_deposit_and_refunds_concurrent_balance_payment(scenario):
    booking = scenario.create_booking()
    scenario.stripe.pay(scenario.post_action(booking, "checkout")["url"])

    scenario.post_action(booking, "cancel", booking["token"])
    assert scenario.venue.post_hold().status_code == 201
    scenario.settle_payments()

    assert scenario.get_booking_state(booking) == ("cancelled", 30000, 21000, 0)
    assert scenario.list_refund_amounts() == [21000]


@pytest.mark.parametrize(
    ("role", "refund", "expected_refunds"),
    [
        ("customer", None, [21000]),
        ("manager", None, [21000]),
        ("manager", "none", []),
        ("owner", "deposit", [9000]),
        ("owner", "all", [9000, 21000]),
    ],
)
def test_repeated_cancellation_refunds_selected_amount_once(scenario, role, refund, expected_refunds):
    booking = create_fully_paid_booking(scenario)
    token = booking["token"] if role == "customer" else scenario.venue.create_api_key(role)["secret"]

    for _ in range(2):
        scenario.post_action(booking, "cancel", token, refund=refund)
        scenario.settle_payments()

    assert scenario.list_refund_amounts() == expected_refunds
    assert scenario.get_booking_state(booking) == ("cancelled", 30000, sum(expected_refunds), 0)


def test_only_owner_can_choose_refund_and_provider_cannot_cancel(scenario):
    booking, provider = scenario.create_booking(), scenario.venue.create_api_key("provider")
    scenario.post_action(booking, "assign", provider_id=provider["id"])
    other_tokens = [scenario.venue.create_api_key(role)["secret"] for role in ("manager", "backend")]

    responses = [scenario.send_action(booking, "cancel", provider["secret"])]
    for token in (booking["token"], provider["secret"], *other_tokens):
        responses += [
            scenario.send_action(booking, "cancel", token, refund=rule) for rule in ("deposit", "all")
        ]
        responses += [scenario.send_action(booking, "refunds", token, amount=100)]

    assert {get_problem_code(response) for response in responses} == {(403, "forbidden")}
    assert scenario.get_booking_state(booking) == ("confirmed", 9000, 0, 21000)


def test_cancellation_retains_a_full_price_deposit(create_scenario):
    scenario = create_scenario(services={"shoot": {"deposit_percent": 100}})
    booking = scenario.create_booking()

    scenario.post_action(booking, "cancel", booking["token"])

    assert scenario.get_booking_state(booking) == ("cancelled", 30000, 0, 0)


@pytest.mark.parametrize(("days", "expected_refunds", "credit"), [(1, [9000], 0), (2, [], 4500), (3, [], 0)])
def test_cancellation_uses_tiers_in_effect_at_purchase(create_scenario, days, expected_refunds, credit):
    scenario = create_scenario(tenant={"cancellation": CANCELLATION_TIERS})
    booking = scenario.create_booking()
    scenario.venue.apply(tenant={"cancellation": []})
    scenario.stack.clock.advance(days=days)

    scenario.post_action(booking, "cancel", booking["token"])
    scenario.settle_payments()

    assert (scenario.list_refund_amounts(), scenario.get_credit(booking["customer_id"])) == (
        expected_refunds,
        (credit, 0),
    )


def test_partial_refunds_as_money_or_credit_cannot_exceed_paid_amount(scenario):
    booking = scenario.create_booking()

    for _ in range(2):
        scenario.post_action(booking, "refunds", amount=2000, key="once")
    scenario.post_action(booking, "refunds", amount=3000, as_credit=True)
    assert get_problem_code(scenario.send_action(booking, "refunds", amount=4001)) == (422, "invalid_field")
    assert scenario.get_booking_state(booking) == ("confirmed", 9000, 5000, 21000)
    scenario.post_action(booking, "cancel", refund="all")
    scenario.settle_payments()

    assert (scenario.list_refund_amounts(), scenario.get_credit(booking["customer_id"])) == (
        [2000, 4000],
        (3000, 0),
    )


def test_cash_refund_can_be_handed_back_only_once(scenario):
    booking = scenario.create_booking()
    scenario.post_action(booking, "payments", method="cash")
    scenario.post_action(booking, "cancel", refund="all")
    scenario.settle_payments()
    [alert] = scenario.get("/alerts")["items"]
    path = f"/refunds/{alert['subject_id']}/hand_back"

    assert scenario.post(path, scenario.venue.create_api_key("manager")["secret"])["amount"] == 21000

    assert get_problem_code(scenario.venue.post(path, scenario.venue.owner_key)) == (409, "refund_not_open")
    assert (scenario.list_refund_amounts(), scenario.list_alert_kinds()) == ([9000], [])
