"""The owner's alerts and the customer's mail at each stage of a Stripe refund."""

import pytest

from support.stack import expect_json

KONBINI_VENUE = {
    "tenant": {"currency": "JPY", "payment_methods": ["card", "konbini"]},
    "services": {"shoot": {"price": "30000"}},
}
PHRASES = {
    "en": {
        "pending": "has not been sent yet",
        "action": "needs your bank details",
        "succeeded": "We have refunded",
        "failed": "did not go through",
    },
    "ja": {
        "pending": "まだ完了しておりません",
        "action": "銀行口座のご登録が必要",
        "succeeded": "返金しました",
        "failed": "完了できませんでした",
    },
}


def deliver_refund_mail(messaging, venue, language="en", **elapsed):
    """Runs the due jobs, and returns the refund stages that the sent mail reports."""
    bodies = [mail.get_body(["plain"]).get_content() for mail in messaging.run_deliveries(venue, **elapsed)]
    return [stage for body in bodies for stage, phrase in PHRASES[language].items() if phrase in body]


def list_alerts(venue):
    return [
        (alert["kind"], alert["detail"])
        for alert in expect_json(venue.get("/alerts", venue.owner_key))["items"]
    ]


def request_refund(venue, booking_id):
    expect_json(venue.post(f"/bookings/{booking_id}/refunds", venue.owner_key, amount=1000))
    venue.run_jobs()
    return venue.list_stripe_objects("refund")[0]["id"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_insufficient_funds_opens_an_alert_until_the_refund_succeeds(stack, messaging, language):
    venue = stack.create_venue(tenant={"language": language})
    stack.stripe.configure(venue.account, insufficient_funds=True)
    refund_id = request_refund(venue, venue.book()["id"])

    assert deliver_refund_mail(messaging, venue, language) == ["pending"]
    [(kind, detail)] = list_alerts(venue)
    assert (kind, "balance is too low" in detail) == ("refund_stuck", True)
    assert deliver_refund_mail(messaging, venue, language, hours=2) == []
    assert [event["type"] for event in venue.list_rows("events")].count("alert.opened") == 1

    stack.stripe.settle_refund(refund_id)
    assert deliver_refund_mail(messaging, venue, language) == ["succeeded"]
    assert list_alerts(venue) == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_konbini_refund_opens_an_alert_whenever_stripe_waits_for_bank_details(stack, messaging, language):
    venue = stack.create_venue(**KONBINI_VENUE)
    hold = venue.create_hold(language=language)
    url = venue.open_checkout(hold)["url"]
    stack.stripe.start_delayed_payment(url)
    stack.stripe.settle_delayed_payment(url)
    refund_id = request_refund(venue, venue.get_hold(hold)["booking_id"])

    def get_state():
        return deliver_refund_mail(messaging, venue, language), [kind for kind, _ in list_alerts(venue)]

    for _ in range(2):
        assert get_state() == (["action"], ["refund_stuck"])
        stack.stripe.submit_bank_details(refund_id)
        assert get_state() == ([], [])
        stack.stripe.settle_refund(refund_id)
        assert get_state() == (["succeeded"], [])
        stack.stripe.reject_bank_details(refund_id)


def test_refund_that_stripe_is_processing_opens_no_alert(stack, messaging):
    venue = stack.create_venue()
    stack.stripe.configure(venue.account, pending_refunds=True)
    request_refund(venue, venue.book()["id"])

    assert (deliver_refund_mail(messaging, venue), list_alerts(venue)) == (["pending"], [])


def test_refund_alert_clears_after_a_month_even_if_no_event_arrives(stack, messaging):
    venue = stack.create_venue()
    stack.stripe.configure(venue.account, insufficient_funds=True)
    refund_id = request_refund(venue, venue.book()["id"])
    messaging.run_deliveries(venue, days=31)
    assert len(list_alerts(venue)) == 1

    stack.stripe.hold_events()
    stack.stripe.settle_refund(refund_id)
    stack.clock.advance(days=31)  # The event has left Stripe's event log.

    assert (deliver_refund_mail(messaging, venue), list_alerts(venue)) == (["succeeded"], [])


@pytest.mark.parametrize("language", ["en", "ja"])
def test_refund_that_fails_after_its_mail_sends_a_failure_mail(stack, messaging, language):
    venue = stack.create_venue(tenant={"language": language})
    refund_id = request_refund(venue, venue.book()["id"])
    assert deliver_refund_mail(messaging, venue, language) == ["succeeded"]

    stack.stripe.fail_refund(refund_id)

    assert deliver_refund_mail(messaging, venue, language) == ["failed"]


def test_refund_that_fails_before_any_mail_sends_no_mail(stack, messaging):
    venue = stack.create_venue()
    stack.stripe.configure(venue.account, insufficient_funds=True)
    stack.stripe.fail_refund(request_refund(venue, venue.book()["id"]))
    venue.run_jobs()

    assert deliver_refund_mail(messaging, venue) == []
    assert [kind for kind, _ in list_alerts(venue)] == ["refund_failed"]


def test_custom_refund_template_is_used_only_after_the_refund_succeeds(stack, messaging):
    venue = stack.create_venue()
    expect_json(
        venue.post("/mail_templates", venue.owner_key, kind="refund", language="en", subject="Money returned")
    )
    stack.stripe.configure(venue.account, pending_refunds=True)
    refund_id = request_refund(venue, venue.book()["id"])

    assert "Money returned" not in [mail["subject"] for mail in messaging.run_deliveries(venue)]
    stack.stripe.settle_refund(refund_id)
    assert [mail["subject"] for mail in messaging.run_deliveries(venue)] == ["Money returned"]
