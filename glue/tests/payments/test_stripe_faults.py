"""A failed Stripe call never duplicates or loses a Checkout Session or a refund."""

import asyncio

import pytest

from slotkeeper.vault import StripeSecrets, Vault, generate_encryption_key
from slotkeeper.worker.stripe_calls import MAX_NETWORK_RETRIES, StripeCallExecutor
from support.mock_services import MockService, start_mock_http_server
from support.payments import (
    CREATE_REFUND,
    CREATE_SESSION,
    assert_booked_once,
    assert_refunded_once,
    cancel_hold,
    create_pending_refund,
)
from support.races import build_call_on_hold
from support.stack import get_problem_code

MAX_ATTEMPTS = MAX_NETWORK_RETRIES + 1


def inject_fault(venue, call, fault, times=1):
    venue.stack.stripe.fail_next(call, fault, times=times, account=venue.account)


def post_checkout(venue, hold):
    return venue.post(f"/holds/{hold['id']}/checkout", hold["token"])


def start_checkout(venue, hold):
    """Open the checkout in SQL, so that `run_jobs` makes the Stripe call."""
    query, arguments = build_call_on_hold("open_checkout", venue, hold)
    assert venue.stack.query_as_server(query, *arguments) == "opening"


def run_jobs_after(venue, **delay):
    venue.stack.clock.advance(**delay)
    venue.run_jobs()


def list_idempotency_keys(venue, call):
    return [request.idempotency_key for request in venue.list_stripe_calls(call)]


@pytest.mark.parametrize(
    ("fault", "times"),
    [("rate_limit", 1), ("lose_answer", 1), ("lose_answer", MAX_ATTEMPTS), ("error_after_write", 1)],
)
def test_indeterminate_attempt_reuses_idempotency_key_and_creates_one_session(stack, venue, fault, times):
    hold = venue.create_hold()
    inject_fault(venue, CREATE_SESSION, fault, times)

    start_checkout(venue, hold)
    venue.run_jobs()
    run_jobs_after(venue, seconds=5)

    [session] = venue.list_stripe_objects("checkout.session")
    assert venue.open_checkout(hold)["url"] == session["url"]
    assert len(set(list_idempotency_keys(venue, CREATE_SESSION))) == 1
    stack.stripe.pay(session["id"])
    assert_booked_once(venue, hold)


@pytest.mark.parametrize("fault", ["refuse", "error_before_write"])
def test_checkout_after_failed_attempt_uses_new_idempotency_key(stack, venue, fault):
    hold = venue.create_hold()
    inject_fault(venue, CREATE_SESSION, fault)
    assert get_problem_code(post_checkout(venue, hold)) == (502, "checkout_failed")

    stack.stripe.pay(venue.open_checkout(hold)["url"])

    first_key, second_key = list_idempotency_keys(venue, CREATE_SESSION)
    assert first_key != second_key
    assert_booked_once(venue, hold)


def test_rejected_checkout_does_not_extend_hold(stack, venue):
    hold = venue.create_hold()
    inject_fault(venue, CREATE_SESSION, "refuse")
    assert get_problem_code(post_checkout(venue, hold)) == (502, "checkout_failed")

    stack.clock.set(hold["expires_at"])

    assert get_problem_code(post_checkout(venue, hold)) == (409, "hold_expired")
    assert venue.post_hold().status_code == 201


def test_session_with_lost_response_is_not_recreated_after_idempotency_key_expires(venue):
    hold = venue.create_hold()
    inject_fault(venue, CREATE_SESSION, "lose_answer", MAX_ATTEMPTS)
    start_checkout(venue, hold)
    venue.run_jobs()

    run_jobs_after(venue, hours=25)

    assert [session["status"] for session in venue.list_stripe_objects("checkout.session")] == ["expired"]
    assert [payment["status"] for payment in venue.list_rows("payments")] == ["cancelled"]


@pytest.mark.parametrize("fault", ["rate_limit", "error_before_write", "error_after_write", "lose_answer"])
def test_session_of_cancelled_hold_expires_after_retry(venue, fault):
    hold = venue.create_hold()
    venue.open_checkout(hold)
    inject_fault(venue, "POST /v1/checkout/sessions/*/expire", fault)
    cancel_hold(venue, hold)

    venue.run_jobs()
    run_jobs_after(venue, seconds=5)

    assert [session["status"] for session in venue.list_stripe_objects("checkout.session")] == ["expired"]
    assert [payment["status"] for payment in venue.list_rows("payments")] == ["cancelled"]


@pytest.mark.parametrize("hours", [1, 25], ids=["key_stored", "key_expired"])
@pytest.mark.parametrize(
    ("fault", "times"), [("rate_limit", 1), ("lose_answer", MAX_ATTEMPTS), ("error_after_write", 1)]
)
def test_indeterminate_refund_is_created_once(stack, venue, fault, times, hours):
    hold = create_pending_refund(venue)
    stack.stripe.hold_events()
    inject_fault(venue, CREATE_REFUND, fault, times)
    venue.run_jobs()
    assert [refund["status"] for refund in venue.list_rows("refunds")] == ["requested"]

    run_jobs_after(venue, hours=hours)

    assert_refunded_once(venue, hold)
    # Stripe would reject a second full refund anyway, so count the requests too.
    assert len(list_idempotency_keys(venue, CREATE_REFUND)) == times + (fault == "rate_limit")


def test_refund_job_retries_beyond_stripe_idempotency_window(stack, venue, job_runner):
    hold = create_pending_refund(venue)
    inject_fault(venue, CREATE_REFUND, "error_before_write")
    venue.run_jobs()

    while jobs := [
        job for job in venue.list_rows("jobs") if job["kind"] == "sync_payment" and job["last_error"]
    ]:
        assert jobs[0]["died_at"] is None
        stack.clock.set(jobs[0]["run_at"])
        job_runner(venue.code)

    assert_refunded_once(venue, hold)


def test_pending_refund_is_polled_until_it_settles(stack, venue):
    stack.stripe.configure(venue.account, pending_refunds=True)
    hold = create_pending_refund(venue)
    venue.run_jobs()
    assert [refund["status"] for refund in venue.list_rows("refunds")] == ["pending"]

    stack.stripe.settle_refund(venue.list_stripe_objects("refund")[0]["id"])
    venue.run_jobs()

    assert_refunded_once(venue, hold)


@pytest.mark.parametrize("failure_source", ["stripe", "bank"])
def test_failed_refund_opens_alert_and_is_not_counted_as_refunded(stack, venue, failure_source):
    hold = create_pending_refund(venue)
    if failure_source == "stripe":
        inject_fault(venue, CREATE_REFUND, "refuse")
    else:
        venue.run_jobs()
        stack.stripe.fail_refund(venue.list_stripe_objects("refund")[0]["id"])

    venue.run_jobs()

    [refund] = venue.list_rows("refunds")
    assert refund["status"] == "failed"
    assert refund["failure"]
    assert venue.get_hold(hold)["refunded"] == 0
    assert [(alert["kind"], alert["subject_id"]) for alert in venue.list_rows("alerts")] == [
        ("refund_failed", refund["id"])
    ]


def test_truncated_response_is_treated_as_no_response():
    vault = Vault([generate_encryption_key()])

    async def create_refund(http_server):
        path = http_server.add_service(MockService).url.removeprefix(http_server.url)
        http_server.services[path].failures = [(200, '{"data": [', {})]
        executor = StripeCallExecutor(vault)
        call = {"step": "refund", "method": "post", "path": path, "params": {}, "idempotency_key": None}
        secrets = vault.encrypt_secrets(StripeSecrets("sk_test_1", []))
        response = await executor.execute_call(call | {"secrets": secrets, "api_base": http_server.url})
        await executor.close()
        return response

    with start_mock_http_server() as http_server:
        response = asyncio.run(create_refund(http_server))

    assert (response["status"], response["body"]) == (None, {"error": {"message": "HTTP 200, not JSON"}})
