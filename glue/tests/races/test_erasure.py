import json
from concurrent.futures import ThreadPoolExecutor

from support.processes import wait_until
from support.sessions import count_lock_waiters, lock_resources
from support.stack import AMARA, expect_json


def test_payment_during_erasure_neither_deadlocks_nor_restores_email(stack):
    venue = stack.create_venue()
    customer = expect_json(venue.post("/customers", venue.owner_key, **AMARA))
    checkout_url = venue.open_checkout(venue.create_hold())["url"]
    stack.stripe.hold_events()
    stack.stripe.pay(checkout_url)
    stack.stripe.drop_events()
    [event] = stack.stripe.events(venue.account, "checkout.session.completed")
    body = json.dumps(event)
    assert AMARA["email"] in body
    event_id = stack.query_as_server(
        "select booking_ops.receive_stripe_event(%s, 'main', %s)", venue.code, body.encode()
    )

    with ThreadPoolExecutor() as threads, lock_resources(venue):
        erasure = threads.submit(venue.post, f"/customers/{customer['id']}/erase", venue.owner_key)
        wait_until(lambda: count_lock_waiters(stack) == 1)
        outcome = threads.submit(
            stack.query_as_server, "select booking_ops.apply_stripe_event(%s, %s)", venue.code, event_id
        )
        wait_until(lambda: count_lock_waiters(stack) == 2)

    assert (expect_json(erasure.result())["holds"], outcome.result()) == (1, "refunded")
    assert AMARA["email"] not in str(venue.dump_rows())


def test_payment_during_email_change_books_for_updated_customer(stack):
    venue = stack.create_venue()
    customer = expect_json(venue.post("/customers", venue.owner_key, **AMARA))
    checkout_url = venue.open_checkout(venue.create_hold())["url"]
    stack.stripe.hold_events()
    stack.stripe.pay(checkout_url)
    stack.stripe.drop_events()
    [event] = stack.stripe.events(venue.account, "checkout.session.completed")
    event_id = stack.query_as_server(
        "select booking_ops.receive_stripe_event(%s, 'main', %s)", venue.code, json.dumps(event).encode()
    )

    with ThreadPoolExecutor() as threads, lock_resources(venue):
        change = threads.submit(
            venue.post, f"/customers/{customer['id']}", venue.owner_key, email="corrected@example.com"
        )
        wait_until(lambda: count_lock_waiters(stack) == 1)
        outcome = threads.submit(
            stack.query_as_server, "select booking_ops.apply_stripe_event(%s, %s)", venue.code, event_id
        )
        wait_until(lambda: count_lock_waiters(stack) == 2)

    assert (expect_json(change.result())["email"], outcome.result()) == ("corrected@example.com", "booked")
    assert [row["email"] for row in venue.list_rows("customers")] == ["corrected@example.com"]
