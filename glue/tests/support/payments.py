"""Actions and assertions that the payment tests share."""

import hmac
import time
from contextlib import contextmanager

from support.stack import expect_json

CREATE_SESSION = "POST /v1/checkout/sessions"
CREATE_REFUND = "POST /v1/refunds"


def build_signature(body, secret, age=0):
    timestamp = int(time.time()) - age
    digest = hmac.new(secret.encode(), b"%d.%s" % (timestamp, body), "sha256").hexdigest()
    return f"t={timestamp},v1={digest}"


def post_event(venue, body, header, account="main"):
    headers = {} if header is None else {"stripe-signature": header}
    return venue.stack.http.post(f"{venue.url}/stripe/{account}/webhook", content=body, headers=headers)


def cancel_hold(venue, hold):
    return expect_json(venue.post(f"/holds/{hold['id']}/cancel", hold["token"]))


def create_pending_refund(venue):
    """Return a hold that was paid after its cancellation. Its refund is not yet sent to Stripe."""
    hold = venue.create_hold()
    url = venue.open_checkout(hold)["url"]
    cancel_hold(venue, hold)
    venue.stack.stripe.pay(url)
    return hold


@contextmanager
def block_booking_writes(venue):
    """Make every write to this tenant's bookings fail inside the `with` block."""
    alter_table = "alter table booking_data.bookings"
    venue.stack.query_as_admin(
        f"{alter_table} add constraint injected_failure check (tenant <> '{venue.code}')"
    )
    try:
        yield
    finally:
        venue.stack.query_as_admin(f"{alter_table} drop constraint injected_failure")


def assert_booked_once(venue, hold):
    current_hold = venue.get_hold(hold)
    assert (current_hold["status"], current_hold["paid"], current_hold["refunded"]) == ("booked", 9000, 0)
    assert [str(booking["id"]) for booking in venue.list_rows("bookings")] == [current_hold["booking_id"]]
    assert [event["type"] for event in venue.list_rows("events")].count("booking.confirmed") == 1
    assert venue.list_stripe_objects("refund") == []


def assert_refunded_once(venue, hold):
    current_hold = venue.get_hold(hold)
    assert (current_hold["booking_id"], current_hold["paid"], current_hold["refunded"]) == (None, 9000, 9000)
    [stripe_refund] = venue.list_stripe_objects("refund")
    assert (stripe_refund["amount"], stripe_refund["status"]) == (9000, "succeeded")
    assert [(row["stripe_id"], row["status"]) for row in venue.list_rows("refunds")] == [
        (stripe_refund["id"], "succeeded")
    ]
