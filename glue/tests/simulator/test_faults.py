import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

import pytest
import stripe

from simulator.merchant import (
    SESSIONS_PATH,
    Merchant,
    WebhookReceiver,
    build_session_params,
    expect_stripe_error,
)
from slotkeeper.simulator import Simulator

REFUND_CALL = "POST /v1/refunds"


def count_refunds(merchant: Merchant) -> int:
    return len(merchant.get("/v1/refunds")["data"])


def test_idempotency_key_replays_stored_response_for_24_hours(
    merchant: Merchant, simulator: Simulator
) -> None:
    original_session = merchant.create_session(idempotency_key="k")
    simulator.pay(original_session["id"])

    replay = merchant.client.raw_request("post", SESSIONS_PATH, idempotency_key="k", **build_session_params())
    assert (json.loads(replay.body), replay.headers["Idempotent-Replayed"]) == (original_session, "true")
    with expect_stripe_error(type="idempotency_error"):
        merchant.create_session(idempotency_key="k", locale="ja")

    simulator.advance_clock(timedelta(hours=24))
    assert merchant.create_session(idempotency_key="k")["id"] != original_session["id"]


def test_validation_error_and_rate_limit_do_not_consume_idempotency_key(
    merchant: Merchant, simulator: Simulator
) -> None:
    with expect_stripe_error(code="parameter_unknown"):
        merchant.create_session(idempotency_key="k", colour="red")
    simulator.fail_next(f"POST {SESSIONS_PATH}", "rate_limit", times=2)
    for _ in range(2):
        with expect_stripe_error(429, code="rate_limit"):
            merchant.create_session(idempotency_key="k")

    assert merchant.create_session(idempotency_key="k")["status"] == "open"


@pytest.mark.parametrize(
    ("fault", "status", "expected_refund_count"),
    [("refuse", 400, 0), ("error_before_write", 500, 0), ("error_after_write", 500, 1)],
)
def test_injected_error_is_replayed_for_same_idempotency_key(
    merchant: Merchant, simulator: Simulator, fault: Any, status: int, expected_refund_count: int
) -> None:
    intent_id = merchant.create_payment()
    simulator.fail_next(REFUND_CALL, fault)

    for _ in range(2):
        with expect_stripe_error(status):
            merchant.create_refund(intent_id, amount=100, idempotency_key="k")

    assert (
        count_refunds(merchant) == len(merchant.list_event_types("refund.created")) == expected_refund_count
    )
    assert merchant.create_refund(intent_id, amount=100, idempotency_key="new")["status"] == "succeeded"


def test_retry_with_same_idempotency_key_returns_lost_response(
    merchant: Merchant, simulator: Simulator
) -> None:
    intent_id = merchant.create_payment()
    simulator.fail_next(REFUND_CALL, "lose_answer")

    with pytest.raises(stripe.APIConnectionError):
        merchant.create_refund(intent_id, amount=100, idempotency_key="k")
    assert count_refunds(merchant) == 1

    assert merchant.create_refund(intent_id, amount=100, idempotency_key="k")["amount"] == 100
    assert count_refunds(merchant) == 1


def test_idempotency_key_of_stalled_request_returns_409(merchant: Merchant, simulator: Simulator) -> None:
    intent_id = merchant.create_payment()

    with ThreadPoolExecutor() as pool, simulator.stall_next(REFUND_CALL) as stall:
        refund_future = pool.submit(merchant.create_refund, intent_id, idempotency_key="k")
        stall.wait_until_reached()
        with expect_stripe_error(409, code="idempotency_key_in_use"):
            merchant.create_refund(intent_id, idempotency_key="k")
        assert count_refunds(merchant) == 0

    assert merchant.create_refund(intent_id, idempotency_key="k") == refund_future.result()


def test_stall_after_write_delivers_event_before_response(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    intent_id = merchant.create_payment()

    with ThreadPoolExecutor() as pool, simulator.stall_next(REFUND_CALL, after_write=True) as stall:
        refund_future = pool.submit(merchant.create_refund, intent_id)
        stall.wait_until_reached()
        simulator.wait_for_deliveries()
        assert "refund.created" in receiver.list_event_types()
        assert not refund_future.done()

    assert refund_future.result()["status"] == "succeeded"


def test_fault_applies_only_to_matching_call_and_account(merchant: Merchant, simulator: Simulator) -> None:
    other_merchant = Merchant(simulator, simulator.add_account("unaffected"))
    simulator.fail_next(
        f"POST {SESSIONS_PATH}/*/expire", "refuse", account=merchant.account, code="lock_timeout"
    )

    assert (
        other_merchant.post(f"{SESSIONS_PATH}/{other_merchant.create_session()['id']}/expire")["status"]
        == "expired"
    )
    session = merchant.create_session()
    with expect_stripe_error(code="lock_timeout"):
        merchant.post(f"{SESSIONS_PATH}/{session['id']}/expire")


def test_request_log_contains_decoded_params(merchant: Merchant, simulator: Simulator) -> None:
    params = build_session_params(adaptive_pricing={"enabled": False})
    merchant.post(SESSIONS_PATH, idempotency_key="k", **params)
    merchant.get(SESSIONS_PATH)

    logged_request = simulator.requests("POST *")[-1]

    assert (logged_request.path, logged_request.params, logged_request.idempotency_key) == (
        SESSIONS_PATH,
        params,
        "k",
    )
    assert logged_request.account_name == merchant.account.name
