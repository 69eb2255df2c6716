"""Checks the simulator and Slotkeeper's requests against the installed stripe package's types."""

from datetime import timedelta

import pytest
import stripe
from stripe.params.checkout import SessionCreateParams

from simulator.merchant import SESSIONS_PATH, build_line_item, build_session_params
from simulator.stripe_types import (
    CONNECT_OBJECT_TYPES,
    OBJECT_TYPES,
    compare_check,
    compare_value,
    find_endpoint,
    get_field_type,
    get_params_type,
)
from slotkeeper.simulator.context import API_VERSION, ID_PREFIXES
from slotkeeper.simulator.endpoints import ENDPOINTS
from slotkeeper.simulator.parameters import (
    build_choice_check,
    build_integer_check,
    build_object_check,
    build_string_check,
    check_boolean,
)
from support.stack import expect_json


def test_api_version_matches_stripe_package():
    assert stripe.api_version == API_VERSION


@pytest.mark.parametrize("endpoint", ENDPOINTS, ids=lambda endpoint: f"{endpoint.method} {endpoint.path}")
def test_stripe_declares_every_parameter_that_the_simulator_accepts(endpoint):
    assert compare_check(endpoint.schema, get_params_type(endpoint)) == []


def create_objects_in_every_state(merchant, simulator):
    """Each event has a snapshot of its object, so the events cover the intermediate states."""
    simulator.decline(declined_id := merchant.create_session()["id"])
    merchant.post(f"{SESSIONS_PATH}/{declined_id}/expire")
    simulator.pay(merchant.create_session(line_items=[build_line_item(0)])["id"])

    for method, currency in (("konbini", "jpy"), ("oxxo", "mxn"), ("boleto", "brl"), ("sepa_debit", "eur")):
        simulator.configure(merchant.account, payment_methods=["card", method])
        paid_id, unpaid_id = (
            merchant.create_session(line_items=[build_line_item(currency=currency)])["id"] for _ in "12"
        )
        simulator.start_delayed_payment(unpaid_id)
        simulator.start_delayed_payment(paid_id)
        simulator.settle_delayed_payment(paid_id)
        simulator.refund_in_dashboard(paid_id)

    for settings in ({"pending_refunds": True}, {"insufficient_funds": True}):
        simulator.configure(
            merchant.account, settlement_currency="jpy", exchange_rates={"usd": 150}, **settings
        )
        refund_id = merchant.create_refund(merchant.create_payment(), reason="duplicate")["id"]
        simulator.settle_refund(refund_id)
        simulator.fail_refund(refund_id)

    dispute_id = simulator.open_dispute(merchant.create_payment(), inquiry=True)["id"]
    merchant.post(f"/v1/disputes/{dispute_id}", evidence={"customer_name": "Amara"})
    simulator.escalate_dispute(dispute_id)
    simulator.close_dispute(dispute_id, "lost")
    simulator.open_appeal(dispute_id)
    merchant.post(
        f"/v1/disputes/{dispute_id}", evidence={"appeal": {"card": {"reason_for_filing": "Attended"}}}
    )
    simulator.close_dispute(dispute_id, "won")
    for network in ("visa", "mastercard"):
        dispute_id = simulator.open_dispute(merchant.create_payment(), compliance=network)["id"]
        evidence = {"enhanced_evidence": {f"{network}_compliance": {"fee_acknowledged": True}}}
        merchant.post(f"/v1/disputes/{dispute_id}", evidence=evidence)

    simulator.configure(merchant.account, exchange_rates=dict.fromkeys(("usd", "mxn", "brl", "eur"), 10))
    simulator.advance_clock(timedelta(days=5))


def test_stripe_declares_every_field_and_value_that_the_simulator_returns(merchant, simulator):
    create_objects_in_every_state(merchant, simulator)

    objects = [
        stripe_object
        for object_type in ID_PREFIXES
        for stripe_object in simulator.objects(merchant.account, object_type)
    ]
    objects += [event["data"]["object"] for event in simulator.events(merchant.account)]
    objects += merchant.get(
        SESSIONS_PATH, expand=["data.line_items", "data.payment_intent.latest_charge.refunds"]
    )["data"]

    assert {stripe_object["object"] for stripe_object in objects} == OBJECT_TYPES.keys()
    assert {
        mismatch
        for stripe_object in objects
        for mismatch in compare_value(
            stripe_object, OBJECT_TYPES[stripe_object["object"]], stripe_object["object"]
        )
    } == set()


def test_stripe_declares_every_parameter_that_slotkeeper_sends(stack):
    venue = stack.create_venue(tenant={"payment_methods": ["card", "konbini", "boleto", "oxxo"]})
    booking = venue.book()
    stack.stripe.fail_next("POST /v1/checkout/sessions", "error_after_write", account=venue.account)
    hold = venue.create_hold(starts_at="2027-03-06T10:00:00Z")
    venue.open_checkout(hold)
    stack.stripe.fail_next("POST /v1/checkout/sessions/*/expire", "refuse", account=venue.account)
    expect_json(venue.post(f"/holds/{hold['id']}/cancel", hold["token"]))
    expect_json(venue.post(f"/bookings/{booking['id']}/refunds", venue.owner_key, amount=100))
    venue.run_jobs()
    stack.stripe.open_dispute(venue.list_stripe_objects("charge")[0]["id"])
    venue.run_jobs()
    [dispute] = expect_json(venue.get("/disputes", venue.owner_key))["items"]
    expect_json(
        venue.post(f"/disputes/{dispute['id']}/submit", venue.owner_key, statement="The customer attended.")
    )
    stack.clock.advance(minutes=16)
    venue.run_jobs()

    requests = [
        (request.params, get_params_type(find_endpoint(request))) for request in venue.list_stripe_calls()
    ]

    assert {params_type.__name__.removesuffix("Params") for _, params_type in requests} == {
        *("SessionCreate", "SessionList", "SessionExpire", "SessionRetrieve", "PaymentIntentRetrieve"),
        *("RefundCreate", "RefundList", "DisputeList", "DisputeUpdate", "EventList"),
    }
    assert [
        mismatch
        for params, params_type in requests
        for mismatch in compare_value(params, params_type, "params")
    ] == []


def test_stripe_declares_every_connect_field_and_value_that_the_simulator_returns(stack):
    venue = stack.create_venue()
    account = venue.connect_stripe()
    expect_json(venue.post(f"/bookings/{venue.book()['id']}/refunds", venue.owner_key, amount=1000))
    venue.run_jobs()
    stack.stripe.set_requirements(account, "external_account")

    types = OBJECT_TYPES | CONNECT_OBJECT_TYPES
    objects = [
        stripe_object
        for owner in (stack.platform, account)
        for object_type in types
        for stripe_object in stack.stripe.objects(owner, object_type)
    ]
    objects.append(stack.stripe.events(account, "account.updated")[-1]["data"]["object"])

    assert {stripe_object["object"] for stripe_object in objects} >= CONNECT_OBJECT_TYPES.keys()
    assert {
        mismatch
        for stripe_object in objects
        for mismatch in compare_value(stripe_object, types[stripe_object["object"]], stripe_object["object"])
    } == set()


def test_stripe_declares_every_event_type_that_slotkeeper_subscribes_to(stack):
    declared_type = get_field_type(stripe.Event, "type")

    assert (
        compare_value(
            stack.query_as_server("select booking_ops.stripe_event_types(true)"), list[declared_type], "types"
        )
        == []
    )


@pytest.mark.parametrize(
    ("check", "expected_mismatch"),
    [
        (
            build_object_check(payment_method_types=build_string_check()),
            "params.payment_method_types: unknown field",
        ),
        (
            build_object_check(managed_payments=build_object_check(active=check_boolean)),
            "params.managed_payments.active: unknown field",
        ),
        (
            build_object_check(ui_mode=build_choice_check("hosted_page hosted")),
            "params.ui_mode: unexpected value 'hosted'",
        ),
        (
            build_object_check(client_reference_id=build_integer_check()),
            "params.client_reference_id: unexpected value 1",
        ),
        (
            build_object_check(automatic_tax=build_object_check(enabled=check_boolean)),
            "params.automatic_tax.enabled: missing",
        ),
    ],
)
def test_compare_check_reports_parameter_that_stripe_does_not_accept(check, expected_mismatch):
    assert compare_check(check, SessionCreateParams) == [expected_mismatch]


def test_compare_value_reports_a_nested_request_error():
    params = build_session_params(line_items=[build_line_item(amount="9000")])

    assert compare_value(params, SessionCreateParams, "params") == [
        "params.line_items.0.price_data.unit_amount: unexpected value '9000'"
    ]


@pytest.mark.parametrize(
    ("overrides", "expected_mismatch"),
    [
        ({"livemode": False}, "refund.livemode: unknown field"),
        ({"amount": None}, "refund.amount: unexpected value None"),
        ({"pending_reason": "no_funds"}, "refund.pending_reason: unexpected value 'no_funds'"),
        ({"metadata": {"id": 1}}, "refund.metadata.id: unexpected value 1"),
        ({"balance_transaction": {"fees": 0}}, "refund.balance_transaction.fees: unknown field"),
    ],
)
def test_compare_value_reports_an_object_that_stripe_would_not_return(merchant, overrides, expected_mismatch):
    refund = merchant.create_refund(merchant.create_payment())

    assert compare_value(refund | overrides, stripe.Refund, "refund") == [expected_mismatch]
