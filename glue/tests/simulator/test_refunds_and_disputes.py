from datetime import timedelta

from simulator.merchant import Merchant, WebhookReceiver, build_line_item, expect_stripe_error
from slotkeeper.simulator import Simulator


def test_partial_refunds_cannot_exceed_charge_amount(merchant: Merchant) -> None:
    intent_id = merchant.create_payment()

    assert merchant.create_refund(intent_id, amount=4000)["status"] == "succeeded"
    assert merchant.get_latest_charge(intent_id)["refunded"] is False
    with expect_stripe_error(param="amount"):
        merchant.create_refund(intent_id, amount=5001)
    assert merchant.create_refund(intent_id)["amount"] == 5000
    with expect_stripe_error(code="charge_already_refunded"):
        merchant.create_refund(intent_id, amount=1)

    assert merchant.list_event_types("*refund*") == ["refund.created", "charge.refunded"] * 2
    assert [refund["amount"] for refund in merchant.get("/v1/refunds", payment_intent=intent_id)["data"]] == [
        5000,
        4000,
    ]


def test_pending_refund_can_fail_after_succeeding(merchant: Merchant, simulator: Simulator) -> None:
    simulator.configure(merchant.account, pending_refunds=True)
    intent_id = merchant.create_payment()
    refund = merchant.create_refund(intent_id)
    assert (refund["status"], refund["pending_reason"]) == ("pending", "processing")

    assert simulator.settle_refund(refund["id"])["status"] == "succeeded"
    simulator.fail_refund(refund["id"])

    failed_refund = merchant.get(f"/v1/refunds/{refund['id']}", expand=["failure_balance_transaction"])
    assert (failed_refund["status"], failed_refund["failure_balance_transaction"]["net"]) == ("failed", 9000)
    assert merchant.list_event_types()[-1] == "refund.failed"
    assert merchant.create_refund(intent_id)["amount"] == 9000


def test_dashboard_refund_emits_events(
    merchant: Merchant, simulator: Simulator, receiver: WebhookReceiver
) -> None:
    session = simulator.pay(merchant.create_session()["id"])

    refund = simulator.refund_in_dashboard(session["id"], 1000)

    assert receiver.list_event_types()[-2:] == ["refund.created", "charge.refunded"]
    assert merchant.get(f"/v1/charges/{refund['charge']}", expand=["refunds"])["refunds"]["data"] == [refund]


def test_balance_transactions_use_exchange_rate_at_creation(merchant: Merchant, simulator: Simulator) -> None:
    simulator.configure(merchant.account, settlement_currency="jpy", exchange_rates={"usd": 150})
    intent_id = merchant.create_payment()
    simulator.configure(merchant.account, exchange_rates={"usd": 90})

    charge_transaction = merchant.get_latest_charge(intent_id)["balance_transaction"]
    refund_transaction = merchant.create_refund(intent_id, expand=["balance_transaction"])[
        "balance_transaction"
    ]

    field_names = ("currency", "amount", "fee", "net", "exchange_rate")
    assert [charge_transaction[name] for name in field_names] == ["jpy", 13_500, 486, 13_014, 1.5]
    assert [refund_transaction[name] for name in field_names] == ["jpy", -8100, 0, -8100, 0.9]
    with expect_stripe_error(code="amount_too_small"):
        merchant.create_session(line_items=[build_line_item(50)])


def test_balance_transaction_becomes_available_after_two_days(
    merchant: Merchant, simulator: Simulator
) -> None:
    intent_id = merchant.create_payment()
    assert merchant.get_latest_charge(intent_id)["balance_transaction"]["status"] == "pending"
    simulator.advance_clock(timedelta(days=2))
    assert merchant.get_latest_charge(intent_id)["balance_transaction"]["status"] == "available"


def test_post_balance_transactions_creates_deferred_transactions(
    merchant: Merchant, simulator: Simulator
) -> None:
    simulator.configure(merchant.account, late_balance_transactions=True)
    intent_id = merchant.create_payment()
    assert merchant.get_latest_charge(intent_id)["balance_transaction"] is None
    assert merchant.create_refund(intent_id)["balance_transaction"] is None

    simulator.post_balance_transactions(merchant.account)

    assert merchant.list_event_types()[-2:] == ["charge.updated", "refund.updated"]
    assert [transaction["net"] for transaction in merchant.get("/v1/balance_transactions")["data"]] == [
        -9000,
        8676,
    ]


def test_chargeback_debits_balance_and_blocks_refunds(merchant: Merchant, simulator: Simulator) -> None:
    simulator.configure(merchant.account, pending_refunds=True)
    intent_id = merchant.create_payment()
    refund = merchant.create_refund(intent_id, amount=100)

    dispute = simulator.open_dispute(intent_id)

    assert [transaction["net"] for transaction in dispute["balance_transactions"]] == [-10_500]
    assert merchant.get("/v1/disputes", payment_intent=intent_id)["data"] == [dispute]
    assert simulator.get(refund["id"])["failure_reason"] == "charge_for_pending_refund_disputed"
    with expect_stripe_error(code="charge_disputed"):
        merchant.create_refund(intent_id)


def test_evidence_is_submitted_once_and_won_dispute_credits_balance(
    merchant: Merchant, simulator: Simulator
) -> None:
    dispute_id = simulator.open_dispute(merchant.create_payment())["id"]
    path = f"/v1/disputes/{dispute_id}"

    with expect_stripe_error(param="evidence[receipt]"):
        merchant.post(path, evidence={"receipt": "Paid in full"})
    assert merchant.post(path, evidence={"customer_name": "Aiko"}, submit=False)["status"] == "needs_response"
    submitted_dispute = merchant.post(path, evidence={"service_date": "1 April"})
    with expect_stripe_error():
        merchant.post(path, evidence={"service_date": "2 April"})
    won_dispute = simulator.close_dispute(dispute_id, "won")

    assert (submitted_dispute["status"], submitted_dispute["evidence"]["customer_name"]) == (
        "under_review",
        "Aiko",
    )
    assert [transaction["net"] for transaction in won_dispute["balance_transactions"]] == [-10_500, 9000]
    assert merchant.list_event_types()[-2:] == ["charge.dispute.funds_reinstated", "charge.dispute.closed"]


def test_evidence_is_rejected_if_overdue_or_no_response_is_allowed(
    merchant: Merchant, simulator: Simulator
) -> None:
    intent_id = merchant.create_payment()
    overdue_dispute, no_response_dispute = (
        simulator.open_dispute(intent_id),
        simulator.open_dispute(intent_id, respond_within=None),
    )
    simulator.advance_clock(timedelta(days=8))

    assert simulator.get(overdue_dispute["id"])["evidence_details"]["past_due"] is True
    assert no_response_dispute["evidence_details"]["due_by"] == 0
    for dispute in (overdue_dispute, no_response_dispute):
        with expect_stripe_error():
            merchant.post(f"/v1/disputes/{dispute['id']}", evidence={"customer_name": "Aiko"})


def test_inquiry_allows_refunds_and_debits_nothing_until_escalated(
    merchant: Merchant, simulator: Simulator
) -> None:
    intent_id = merchant.create_payment()
    inquiry = simulator.open_dispute(intent_id, inquiry=True)

    assert (inquiry["status"], inquiry["balance_transactions"]) == ("warning_needs_response", [])
    assert merchant.create_refund(intent_id, amount=100)["status"] == "succeeded"
    assert simulator.escalate_dispute(inquiry["id"])["is_charge_refundable"] is False
    assert merchant.post(f"/v1/disputes/{inquiry['id']}/close")["status"] == "lost"


def test_closed_inquiry_has_status_warning_closed(merchant: Merchant, simulator: Simulator) -> None:
    inquiry = simulator.open_dispute(merchant.create_payment(), inquiry=True)
    assert simulator.close_dispute(inquiry["id"], "won")["status"] == "warning_closed"
