import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from typing import Any

import pytest

from simulator.merchant import Merchant, WebhookReceiver
from slotkeeper.simulator import Simulator

COMPLETED_EVENT = "checkout.session.completed"


def test_events_are_signed_with_real_time(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    simulator.set_clock(datetime(2020, 1, 1, tzinfo=UTC))
    merchant.create_payment(metadata={"name": "光"})

    assert receiver.webhooks[-1].is_signed_with(merchant.account.webhook_secret)
    assert not receiver.webhooks[-1].is_signed_with("whsec_other")


def test_rotated_secret_signs_events_until_overlap_ends(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    secrets = [merchant.account.webhook_secret, simulator.rotate_webhook_secret(merchant.account)]
    merchant.create_payment()
    overlap_webhook = receiver.webhooks[-1]

    simulator.advance_clock(timedelta(hours=24))
    simulator.deliver(overlap_webhook.event["id"])

    assert [overlap_webhook.is_signed_with(secret) for secret in secrets] == [True, True]
    assert [receiver.webhooks[-1].is_signed_with(secret) for secret in secrets] == [False, True]


def test_event_is_retried_until_2xx_response(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    simulator.configure(merchant.account, webhook_events=["checkout.*"])
    response_statuses = [500, 302, 204]
    receiver.get_response_status = lambda _event: response_statuses.pop(0)

    merchant.create_payment()
    simulator.wait_for_deliveries()

    assert receiver.list_event_types() == [COMPLETED_EVENT] * 3
    assert [attempt.status for attempt in simulator.deliveries()[-3:]] == [500, 302, 204]


def test_retries_end_after_three_days(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    receiver.get_response_status = lambda _event: 500
    merchant.create_payment()
    with pytest.raises(TimeoutError):
        simulator.wait_for_deliveries(timeout=0)

    simulator.advance_clock(timedelta(days=4))
    simulator.wait_for_deliveries()

    assert len(merchant.get("/v1/events", delivery_success=False)["data"]) == 3


def test_release_events_reverses_and_repeats_held_events(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    simulator.hold_events()
    merchant.create_refund(merchant.create_payment())
    held_types = [event["type"] for event in simulator.held_events()]
    assert (len(held_types), receiver.webhooks) == (5, [])

    attempts = simulator.release_events(reverse=True, times=2)

    assert receiver.list_event_types() == [attempt.event_type for attempt in attempts] == held_types[::-1] * 2
    # The payload is a snapshot of the charge from before the refund.
    assert receiver.webhooks[-1].event["data"]["object"]["amount_refunded"] == 0


def test_dropped_event_is_listed_but_not_delivered(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    simulator.hold_events("checkout.*")
    merchant.create_payment()
    simulator.drop_events()
    simulator.wait_for_deliveries()

    assert receiver.list_event_types() == ["charge.succeeded", "payment_intent.succeeded"]
    assert [event["type"] for event in merchant.get("/v1/events", delivery_success=False)["data"]] == [
        COMPLETED_EVENT
    ]


def test_duplicate_event_sends_same_payload_with_new_id(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    merchant.create_payment()
    simulator.duplicate_event(receiver.webhooks[-1].event["id"])

    original, duplicate = (webhook.event for webhook in receiver.webhooks[-2:])
    assert original["id"] != duplicate["id"]
    assert (original["type"], original["data"]) == (duplicate["type"], duplicate["data"])


def test_events_of_separate_payments_are_delivered_concurrently(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    simulator.configure(merchant.account, webhook_events=[COMPLETED_EVENT])
    barrier = threading.Barrier(2, timeout=5)
    receiver.get_response_status = lambda _event: 200 + barrier.wait()

    with ThreadPoolExecutor() as pool:
        list(pool.map(simulator.pay, [merchant.create_session()["id"] for _ in range(2)]))

    assert {attempt.status for attempt in simulator.deliveries()[-2:]} == {200, 201}


def test_event_list_applies_filters_and_30_day_retention(merchant: Merchant, simulator: Simulator) -> None:
    merchant.create_payment()
    simulator.advance_clock(timedelta(days=1))
    merchant.create_refund(merchant.create_payment())

    def list_event_types(**filters: Any) -> list[str]:
        page = merchant.client.v1.events.list({"limit": 2, **filters})  # type: ignore[arg-type]
        return [event.type for event in page.auto_paging_iter()]

    event_types = [COMPLETED_EVENT, "refund.created"]
    assert list_event_types(types=event_types) == ["refund.created", COMPLETED_EVENT, COMPLETED_EVENT]
    assert list_event_types(types=event_types, created={"lt": int(simulator.now().timestamp())}) == [
        COMPLETED_EVENT
    ]
    simulator.advance_clock(timedelta(days=30))
    assert list_event_types(type="checkout.*") == [COMPLETED_EVENT]
