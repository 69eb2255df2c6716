"""Posts random bodies with invalid signatures, and signed mutations of real events, to Stripe's webhook."""

import json
import time
from uuid import uuid4

from hypothesis import strategies as st

from fuzz.mutations import SCALARS, build_tree_strategy, mutate_bytes, mutate_tree
from fuzz.seed_data import create_seeded_venue
from support.payments import build_signature, post_event

VALUES = st.none() | SCALARS | build_tree_strategy(SCALARS)
# The Checkout Session fields that the product reads. Mutating any other rarely has an effect.
SESSION_FIELDS = [
    "id",
    "status",
    "mode",
    "livemode",
    "payment_status",
    "payment_intent",
    "amount_total",
    "currency",
]


def test_event_without_valid_signature_is_rejected(stack, fuzzer, record_outcome):
    venue = stack.create_venue()
    rows_before = venue.dump_rows()
    header_fragments = st.sampled_from(
        [b"t=", b"t=%d" % time.time(), b"v1=", b",", b"=", b"-", b"9" * 5000, b"\xe9", b"0"]
    )

    def try_input(draw):
        body, header = draw(st.binary(max_size=200)), b"".join(draw(st.lists(header_fragments, max_size=3)))
        response = post_event(venue, body, header)
        record_outcome(str(response.status_code))
        return None if response.json().get("code") == "invalid_signature" else (response.text, (body, header))

    fuzzer.run(try_input, scale=20)

    assert not fuzzer.format_failures()
    assert venue.dump_rows() == rows_before


def test_mutated_signed_event_causes_no_server_error(stack, fuzzer, record_outcome):
    venue = create_seeded_venue(stack)
    stack.stripe.hold_events()
    event_types = stack.query_as_server("select booking_ops.stripe_event_types()")

    def create_undelivered_payment_event():
        stack.stripe.pay(venue.open_checkout(venue.create_hold(venue.owner_key))["url"])
        events = stack.stripe.held_events()
        return [event for event in events if event["type"] == "checkout.session.completed"][-1]

    def try_input(draw):
        nonlocal valid_event
        event = valid_event | {
            "id": f"evt_{uuid4().hex}",
            "type": draw(st.sampled_from([valid_event["type"]] * 30 + event_types)),
        }
        mutation = draw(st.sampled_from(["session", "session", "anywhere", "bytes"]))
        if mutation == "session":
            changes = draw(st.dictionaries(st.sampled_from(SESSION_FIELDS), VALUES, min_size=1, max_size=2))
            event["data"] = {"object": valid_event["data"]["object"] | changes}
        elif mutation == "anywhere":
            event, changes = mutate_tree(draw, event, VALUES)
        body = json.dumps(event).encode()
        if mutation == "bytes":
            body = changes = mutate_bytes(draw, body)

        response = post_event(venue, body, build_signature(body, venue.account.webhook_secret))
        record_outcome(outcome := response.json().get("outcome") or response.json()["code"])
        if outcome in ("booked", "refunded", "closed", "processing"):
            valid_event = create_undelivered_payment_event()
        return None if response.status_code in (200, 400, 422) else (f"{outcome}: {changes!r:.60}", changes)

    valid_event = create_undelivered_payment_event()
    fuzzer.run(try_input, scale=20)

    assert not fuzzer.format_failures()
