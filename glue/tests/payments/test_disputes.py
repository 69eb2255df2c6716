from datetime import datetime

import pytest

from slotkeeper.simulator.errors import RefusalError
from support.faulty_stripe import parametrize_faults
from support.payments import CREATE_REFUND
from support.stack import AMARA, get_problem_code

PAYMENT_DISPUTED_ERROR = (409, "payment_disputed")


def open_dispute(scenario, booking, **options):
    """Return Stripe's dispute object and the API's dispute."""
    stripe_dispute = scenario.stripe.open_dispute(booking["deposit_url"], **options)
    scenario.settle_payments()
    [dispute] = scenario.get("/disputes")["items"]
    return stripe_dispute, dispute


@parametrize_faults
def test_evidence_is_submitted_once_and_won_dispute_allows_refunds(scenario):
    booking = scenario.create_booking()
    stripe_dispute, dispute = open_dispute(scenario, booking)
    assert (
        datetime.fromisoformat(dispute["due_by"]).timestamp() == stripe_dispute["evidence_details"]["due_by"]
    )
    assert scenario.list_alert_kinds() == ["dispute"]

    for _ in range(2):
        scenario.post(f"/disputes/{dispute['id']}/submit", statement="She came.")
    scenario.settle_payments()

    submitted_dispute, current_dispute = (
        scenario.stripe.get(stripe_dispute["id"]),
        scenario.get(f"/disputes/{dispute['id']}"),
    )
    assert submitted_dispute["evidence_details"]["submission_count"] == 1
    assert current_dispute["evidence"].items() <= submitted_dispute["evidence"].items()
    assert (current_dispute["submitting"], current_dispute["failure"], scenario.list_alert_kinds()) == (
        False,
        None,
        [],
    )
    assert current_dispute["submitted_at"].startswith("2027-03-01")

    scenario.stripe.close_dispute(stripe_dispute["id"], "won")
    scenario.post_action(booking, "finish", override=True)
    scenario.settle_payments()
    assert scenario.post_action(booking, "refunds", amount=100)["refunded"] == 100


def test_draft_evidence_has_customer_accepted_policy_and_attendance(create_scenario):
    scenario = create_scenario(tenant={"cancellation": [{"notice_minutes": 2880, "return_percent": 50}]})
    booking = scenario.create_booking()
    scenario.venue.apply(tenant={"cancellation": []})
    scenario.stack.clock.set(booking["starts_at"])
    scenario.post_action(booking, "check_in")

    evidence = open_dispute(scenario, booking)[1]["evidence"]

    assert (evidence["customer_email_address"], evidence["service_date"]) == (AMARA["email"], "2027-03-05")
    assert "48 hours ahead returns 50%" in evidence["cancellation_policy_disclosure"]
    assert "checked in at 10:00" in evidence["uncategorized_text"]
    assert "booking.confirmed" in evidence["access_activity_log"]


def test_open_or_lost_dispute_blocks_refunds_and_credit(scenario):
    booking = scenario.create_booking()
    stripe_dispute, dispute = open_dispute(scenario, booking)

    assert get_problem_code(scenario.send_action(booking, "refunds", amount=9000)) == PAYMENT_DISPUTED_ERROR
    assert (
        get_problem_code(scenario.send_action(booking, "refunds", amount=9000, as_credit=True))
        == PAYMENT_DISPUTED_ERROR
    )
    scenario.stripe.close_dispute(stripe_dispute["id"], "lost")
    scenario.settle_payments()
    assert get_problem_code(scenario.send_action(booking, "cancel", refund="all")) == PAYMENT_DISPUTED_ERROR

    assert (
        get_problem_code(scenario.venue.post(f"/disputes/{dispute['id']}/submit", scenario.venue.owner_key))[
            1
        ]
        == "dispute_closed"
    )
    assert scenario.post_action(booking, "cancel", refund="none")["status"] == "cancelled"
    assert scenario.venue.list_rows("refunds") == scenario.venue.list_stripe_calls(CREATE_REFUND) == []


def test_refund_concurrent_with_dispute_fails_and_can_be_retried_after_win(scenario):
    booking = scenario.create_booking()
    scenario.post_action(booking, "cancel", refund="all")
    stripe_dispute, _ = open_dispute(scenario, booking)
    [refund] = scenario.venue.list_rows("refunds")
    retry_path = f"/refunds/{refund['id']}/retry"

    assert (refund["status"], sorted(scenario.list_alert_kinds())) == ("failed", ["dispute", "refund_failed"])
    assert (
        get_problem_code(scenario.venue.post(retry_path, scenario.venue.owner_key)) == PAYMENT_DISPUTED_ERROR
    )
    scenario.stripe.close_dispute(stripe_dispute["id"], "won")
    scenario.settle_payments()
    scenario.post(retry_path)
    scenario.settle_payments()

    assert (scenario.list_refund_amounts(), scenario.list_alert_kinds()) == ([9000], [])


def test_inquiry_with_evidence_alerts_again_on_escalation(scenario):
    stripe_dispute, dispute = open_dispute(scenario, scenario.create_booking(), inquiry=True)
    submit_path = f"/disputes/{dispute['id']}/submit"
    assert get_problem_code(
        scenario.venue.post(submit_path, scenario.venue.create_api_key("manager")["secret"])
    ) == (
        403,
        "forbidden",
    )
    scenario.post(submit_path)
    scenario.settle_payments()

    scenario.stripe.escalate_dispute(stripe_dispute["id"])
    scenario.settle_payments()
    assert scenario.list_alert_kinds() == ["dispute"]
    scenario.post(submit_path)
    scenario.settle_payments()

    assert scenario.stripe.get(stripe_dispute["id"])["evidence_details"]["submission_count"] == 2


def test_full_refund_prevents_inquiry_escalation(scenario):
    booking = scenario.create_booking()
    stripe_dispute, _ = open_dispute(scenario, booking, inquiry=True)

    scenario.post_action(booking, "cancel", refund="all")
    scenario.settle_payments()

    assert scenario.list_refund_amounts() == [9000]
    with pytest.raises(RefusalError, match="fully refunded"):
        scenario.stripe.escalate_dispute(stripe_dispute["id"])
