"""Signature verification and payload validation in the Stripe webhook."""

import json
import time

import pytest

from support.payments import build_signature, post_event
from support.stack import expect_json, get_problem_code, merge_patch


@pytest.fixture
def hold(venue):
    return venue.create_hold()


@pytest.fixture
def event(stack, venue, hold):
    """The event of the hold's payment, which has not been delivered."""
    stack.stripe.hold_events()
    stack.stripe.pay(venue.open_checkout(hold)["url"])
    return stack.stripe.events(venue.account, "checkout.session.completed")[0]


def post_signed_event(venue, event, **session):
    body = json.dumps(merge_patch(event, {"data": {"object": session}})).encode()
    return post_event(venue, body, build_signature(body, venue.account.webhook_secret))


def test_only_recent_signature_of_receiving_account_is_accepted(stack, venue, event):
    body, secret = json.dumps(event).encode(), venue.account.webhook_secret
    headers = {
        "missing": None,
        "garbled": "t=,v1",
        "not ASCII": f"t={int(time.time())},v1=é".encode(),
        "wrong secret": build_signature(body, "whsec_wrong"),
        "another body": build_signature(body + b" ", secret),
        "stale": build_signature(body, secret, age=301),
        "another account": build_signature(
            body, venue.add_account("old", "2020-01-01T00:00:00Z").webhook_secret
        ),
        "another tenant": build_signature(body, stack.create_venue().account.webhook_secret),
    }
    rows_before = venue.dump_rows()

    responses = {name: get_problem_code(post_event(venue, body, header)) for name, header in headers.items()}

    assert responses == dict.fromkeys(headers, (400, "invalid_signature"))
    assert venue.dump_rows() == rows_before
    assert expect_json(post_event(venue, body, build_signature(body, secret))) == {"outcome": "booked"}


def test_session_event_from_another_account_or_tenant_is_ignored(stack, venue, hold, event):
    body = json.dumps(event).encode()
    secret = venue.add_account("old", "2020-01-01T00:00:00Z").webhook_secret

    assert expect_json(post_event(venue, body, build_signature(body, secret), "old")) == {
        "outcome": "ignored"
    }
    assert expect_json(post_signed_event(stack.create_venue(), event)) == {"outcome": "ignored"}

    assert venue.get_hold(hold)["paid"] == 0


def test_matching_metadata_on_unknown_session_is_ignored(venue, hold, event):
    assert expect_json(post_signed_event(venue, event, id="cs_test_other")) == {"outcome": "ignored"}

    assert venue.get_hold(hold)["paid"] == 0


@pytest.mark.parametrize(
    ("envelope", "session"),
    [
        ({"livemode": True}, {"livemode": True}),
        ({}, {"livemode": True}),
        ({}, {"mode": "subscription"}),
        ({}, {"payment_status": "unpaid"}),
    ],
)
def test_unpaid_or_wrong_mode_session_creates_no_booking(venue, hold, event, envelope, session):
    post_signed_event(venue, event | envelope, **session)

    [event_row] = venue.list_rows("stripe_events")
    assert event_row["outcome"] in ("ignored", "processing") or "mode" in event_row["last_error"]
    assert (venue.get_hold(hold)["status"], venue.get_hold(hold)["paid"]) == ("active", 0)


@pytest.mark.parametrize(("amount", "currency"), [(8999, "USD"), (9001, "USD"), (9000, "EUR")])
def test_wrong_amount_or_currency_is_refunded_without_booking(venue, event, amount, currency):
    assert expect_json(post_signed_event(venue, event, amount_total=amount, currency=currency.lower())) == {
        "outcome": "refunded"
    }

    assert venue.list_rows("bookings") == []
    assert [(refund["amount"], refund["currency"]) for refund in venue.list_rows("refunds")] == [
        (amount, currency)
    ]


def test_signed_body_that_is_not_an_event_is_rejected(venue):
    rows_before = venue.dump_rows()

    for body in (b"", b"{", b"[]", b"1", b'{"id": "evt_1"}', b'{"id": "\\u0000"}', b"\xff", b"[" * 100_000):
        assert (
            get_problem_code(post_event(venue, body, build_signature(body, venue.account.webhook_secret)))[0]
            == 400
        ), body[:20]

    assert get_problem_code(post_event(venue, b" " * 600_000, "t=1")) == (413, "body_too_large")
    assert get_problem_code(post_event(venue, b"{}", "t=1", account="unknown")) == (404, "not_found")
    assert venue.dump_rows() == rows_before


def test_session_with_invalid_payment_field_is_rejected_and_stored(venue, hold, event):
    invalid_fields = [
        *(("amount_total", value) for value in (None, "9000", 8999.5, 0, -9000, 10**30)),
        *(("currency", value) for value in (None, "", "dollars")),
        *(("payment_intent", value) for value in (None, {}, "", "pi_" + "x" * 5000)),
        ("mode", "setup"),
    ]

    for index, (field, value) in enumerate(invalid_fields):
        response = post_signed_event(venue, event | {"id": f"evt_{index}"}, **{field: value})
        assert (response.status_code, response.json().get("field")) == (422, field), value

    assert [bool(row["last_error"]) for row in venue.list_rows("stripe_events")] == [True] * len(
        invalid_fields
    )
    assert venue.get_hold(hold)["paid"] == 0
    assert expect_json(post_signed_event(venue, event)) == {"outcome": "booked"}
