"""Balance payments. The booking costs USD 300, of which USD 90 is the deposit."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.faulty_stripe import parametrize_faults
from support.payments import CREATE_SESSION
from support.stack import get_problem_code


def open_pay_link(scenario, link):
    return scenario.stack.http.get(link, headers={"accept": "text/html"})


def test_pay_link_completes_booking_finished_by_assigned_provider(scenario):
    booking, provider = scenario.create_booking(), scenario.venue.create_api_key("provider")
    assert scenario.send_action(booking, "finish", provider["secret"]).status_code == 404
    scenario.post_action(
        booking, "assign", scenario.venue.create_api_key("manager")["secret"], provider_id=provider["id"]
    )
    assert get_problem_code(scenario.send_action(booking, "finish", booking["token"])) == (403, "forbidden")

    link = scenario.post_action(booking, "finish", provider["secret"], override=True)["pay_url"]
    first_response = open_pay_link(scenario, link)
    assert (first_response.status_code, first_response.headers["cache-control"]) == (303, "no-store")
    assert open_pay_link(scenario, link).headers["location"] == first_response.headers["location"]
    assert scenario.get_booking_state(booking) == ("confirmed", 9000, 0, 21000)

    scenario.stack.clock.advance(days=30)
    scenario.pay_checkout({"url": open_pay_link(scenario, link).headers["location"]})

    assert scenario.get_booking_state(booking) == ("completed", 30000, 0, 0)
    assert "Nothing is due" in open_pay_link(scenario, link).text


def test_pay_link_only_authorizes_payment_of_an_active_booking(scenario):
    booking = scenario.create_booking()
    link = booking["pay_url"]

    assert scenario.send_action(booking, "cancel", link.rpartition("/")[2]).status_code == 403
    assert open_pay_link(scenario, link[:-12] + "0" * 12).status_code == 401
    scenario.post_action(booking, "cancel")
    assert open_pay_link(scenario, link).status_code == 409


@parametrize_faults
def test_extras_expire_stale_session_and_prepaid_booking_completes_on_finish(scenario):
    booking = scenario.create_booking()
    stale_checkout = scenario.post_action(booking, "checkout")

    scenario.post_action(booking, "extras", add_ons=["album"])
    new_checkout = scenario.open_balance_checkout(booking)

    assert (scenario.stripe.get(stale_checkout["url"])["status"], new_checkout["amount"]) == (
        "expired",
        26000,
    )
    scenario.pay_checkout(new_checkout)
    assert scenario.get_booking_state(booking) == ("confirmed", 35000, 0, 0)
    assert scenario.post_action(booking, "finish", override=True)["status"] == "completed"


def test_paid_stale_session_reduces_next_checkout_amount(scenario):
    booking = scenario.create_booking()
    scenario.stripe.pay(scenario.post_action(booking, "checkout")["url"])
    scenario.post_action(booking, "extras", add_ons=["album"])

    assert scenario.post_action(booking, "checkout")["status"] == "closed"
    scenario.pay_checkout(scenario.post_action(booking, "checkout"))

    assert [
        session["amount_total"] for session in scenario.venue.list_stripe_objects("checkout.session")
    ] == [
        9000,
        21000,
        5000,
    ]


@pytest.mark.parametrize("after_write", [False, True])
def test_extras_added_during_session_creation_expire_the_session(scenario, after_write):
    booking = scenario.create_booking()
    stall = scenario.stripe.stall_next(CREATE_SESSION, after_write=after_write)
    with ThreadPoolExecutor() as threads, stall:
        checkout_future = threads.submit(scenario.post_action, booking, "checkout")
        stall.wait_until_reached()
        scenario.post_action(booking, "extras", add_ons=["album"])

    assert (checkout_future.result()["status"], checkout_future.result()["url"]) == ("closed", None)
    scenario.settle_payments()
    assert scenario.venue.list_stripe_objects("checkout.session")[-1]["status"] == "expired"


def test_partial_desk_payments_settle_balance_and_expire_session(scenario):
    booking = scenario.create_booking()
    checkout = scenario.post_action(booking, "checkout")
    scenario.post_action(booking, "finish", override=True)

    assert get_problem_code(scenario.send_action(booking, "payments", method="cash", amount=21001)) == (
        422,
        "invalid_field",
    )
    assert scenario.post_action(booking, "payments", method="cash", amount=1000)["due"] == 20000
    assert scenario.post_action(booking, "payments", method="terminal")["status"] == "completed"
    scenario.settle_payments()

    assert scenario.stripe.get(checkout["url"])["status"] == "expired"
    assert get_problem_code(scenario.send_action(booking, "payments", method="cash")) == (409, "nothing_due")


@parametrize_faults
def test_card_payment_concurrent_with_desk_payment_refunds_overpayment(scenario):
    booking = scenario.create_booking()
    scenario.stripe.pay(scenario.post_action(booking, "checkout")["url"])
    scenario.post_action(booking, "payments", method="cash", amount=5000)

    scenario.settle_payments()

    assert scenario.get_booking_state(booking) == ("confirmed", 35000, 5000, 0)
    assert (scenario.list_refund_amounts(), scenario.list_alert_kinds()) == ([5000], [])
