"""Pack purchases through Checkout, and payments split between credit and a card."""

import pytest

from support.faulty_stripe import parametrize_faults
from support.stack import EVERY_DAY, get_problem_code


@pytest.fixture
def scenario(create_scenario):
    return create_scenario(packs={"ten": {"price": "2000.00", "visits": 10}})


def pay_with_credit(scenario, customer):
    hold = scenario.venue.create_hold(customer["token"], customer=None)
    return hold, scenario.post(f"/holds/{hold['id']}/checkout", customer["token"], use_credit=True)


@parametrize_faults
def test_pack_payment_grants_visits_and_refund_revokes_them(scenario):
    customer = scenario.create_customer()
    checkout = scenario.open_checkout("buy_pack", customer["token"], customer["id"], "ten")
    assert scenario.get_credit(customer["id"]) == (0, 0)

    scenario.pay_checkout(checkout)
    assert pay_with_credit(scenario, customer)[1]["booking_id"]
    assert scenario.get_credit(customer["id"]) == (0, 9)
    scenario.post(f"/payments/{checkout['id']}/refunds", amount=100000)
    scenario.settle_payments()

    assert (scenario.get_credit(customer["id"]), scenario.list_refund_amounts()) == ((0, 4), [100000])


def test_pack_paid_at_desk_and_by_card_is_granted_once(scenario):
    customer = scenario.create_customer()
    path = f"/customers/{customer['id']}/packs"
    scenario.stripe.pay(scenario.post(path, pack="ten")["url"])

    scenario.post(path, pack="ten", method="cash")
    scenario.settle_payments()

    assert (scenario.get_credit(customer["id"]), scenario.list_refund_amounts()) == ((0, 10), [200000])


def test_second_pack_can_be_bought_while_first_session_is_expiring(scenario):
    customer = scenario.create_customer()
    path = f"/customers/{customer['id']}/packs"
    scenario.post(path, pack="ten")
    scenario.post(path, pack="ten", method="cash")

    scenario.pay_checkout(scenario.post(path, pack="ten"))

    assert (scenario.get_credit(customer["id"]), scenario.list_refund_amounts()) == ((0, 20), [])


def test_dispute_freezes_pack_and_dashboard_refund_revokes_visits(scenario):
    customer = scenario.create_customer()
    checkout = scenario.post(f"/customers/{customer['id']}/packs", pack="ten")
    scenario.pay_checkout(checkout)

    dispute = scenario.stripe.open_dispute(checkout["url"])
    scenario.settle_payments()
    assert scenario.get_credit(customer["id"]) == (0, 0)
    assert scenario.get("/disputes")["items"][0]["evidence"]["product_description"] == "ten"
    scenario.stripe.close_dispute(dispute["id"], "won")
    scenario.stripe.refund_in_dashboard(checkout["url"], 60000)
    scenario.settle_payments()

    assert scenario.get_credit(customer["id"]) == (0, 7)


@parametrize_faults
def test_split_payment_is_refunded_to_credit_and_card(scenario):
    customer = scenario.create_customer(credit=4000)
    hold, checkout = pay_with_credit(scenario, customer)
    scenario.pay_checkout(checkout)
    assert (checkout["amount"], scenario.get_credit(customer["id"])) == (5000, (0, 0))

    scenario.post_action(scenario.get_hold_booking(hold), "cancel", refund="all")
    scenario.settle_payments()

    assert (scenario.get_credit(customer["id"]), scenario.list_refund_amounts()) == ((4000, 0), [5000])


@pytest.mark.parametrize("is_credit_spent", [False, True])
def test_expired_hold_releases_credit_and_late_payment_spends_it_again(scenario, is_credit_spent):
    customer = scenario.create_customer(credit=4000)
    other_order = scenario.venue.create_hold(
        customer["token"], customer=None, starts_at="2027-03-05T15:00:00Z"
    )
    other_order = scenario.post(f"/holds/{other_order['id']}/confirm", payment="later")
    hold, checkout = pay_with_credit(scenario, customer)
    scenario.stripe.pay(checkout["url"])
    scenario.stripe.fail_next("GET *", "rate_limit", times=100)
    scenario.stack.clock.advance(minutes=61)
    scenario.run_jobs()
    assert scenario.get_credit(customer["id"]) == (4000, 0)
    scenario.stripe.clear_faults()
    if is_credit_spent:
        scenario.post_action(other_order, "checkout", customer["token"], use_credit=True)

    scenario.settle_payments()

    actual = scenario.venue.get_hold(hold)["status"], scenario.list_refund_amounts()
    assert actual == (("expired", [5000]) if is_credit_spent else ("booked", []))
    assert scenario.get_credit(customer["id"]) == (0, 0)


def test_matching_email_does_not_authorize_spending_or_reading_credit(scenario):
    customer, hold = scenario.create_customer(credit=4000), scenario.venue.create_hold()

    assert (
        get_problem_code(
            scenario.venue.post(f"/holds/{hold['id']}/checkout", hold["token"], use_credit=True)
        )[0]
        == 403
    )
    assert (
        get_problem_code(scenario.venue.get(f"/customers/{customer['id']}/credit", hold["token"]))[0] == 403
    )
    assert scenario.venue.open_checkout(hold)["amount"] == 9000


def test_failed_refund_after_lost_dispute_revokes_pack_share_once(scenario):
    customer = scenario.create_customer()
    checkout = scenario.post(f"/customers/{customer['id']}/packs", pack="ten")
    scenario.pay_checkout(checkout)
    scenario.post(f"/payments/{checkout['id']}/refunds", amount=60000)
    scenario.settle_payments()
    scenario.stripe.close_dispute(scenario.stripe.open_dispute(checkout["url"], amount=60000)["id"], "lost")
    scenario.settle_payments()
    assert scenario.get_credit(customer["id"]) == (0, 4)

    scenario.stripe.fail_refund(scenario.venue.list_stripe_objects("refund")[0]["id"])
    scenario.settle_payments()

    assert (
        scenario.get_credit(customer["id"]),
        scenario.list_refund_amounts(),
        scenario.venue.list_violations(),
    ) == ((0, 7), [], [])
    assert scenario.get(f"/customers/{customer['id']}/statement")["rows"][-1]["detail"] == "refund_failed"


@pytest.mark.parametrize(("percent", "refunded", "visits"), [(50, 0, 9), (100, 30000, 10)])
def test_cancellation_preview_counts_only_restored_visits(scenario, percent, refunded, visits):
    scenario.venue.apply(tenant={"cancellation": [{"notice_minutes": 0, "return_percent": percent}]})
    customer = scenario.create_customer()
    scenario.post(f"/customers/{customer['id']}/packs", pack="ten", method="cash")
    booking = {"id": pay_with_credit(scenario, customer)[1]["booking_id"]}

    previewed_refund = scenario.post_action(booking, "cancel/preview", customer["token"])["refunded"]
    scenario.post_action(booking, "cancel", customer["token"])

    assert (previewed_refund, scenario.get_credit(customer["id"])) == (refunded, (0, visits))


@pytest.mark.parametrize(("original_time", "new_time"), [("10:00", "08:00"), ("08:00", "10:00")])
def test_move_reprices_only_amount_not_covered_by_visit(scenario, original_time, new_time):
    morning_rate = {"days": EVERY_DAY, "from": "08:00", "to": "10:00", "price": "250.00"}
    scenario.venue.apply(services={"shoot": {"rates": [morning_rate]}}, add_ons={"album": {"price": "50.00"}})
    customer = scenario.create_customer()
    scenario.post(f"/customers/{customer['id']}/packs", pack="ten", method="cash")
    original_start, new_start = (f"2027-03-05T{time}:00Z" for time in (original_time, new_time))
    hold = scenario.venue.create_hold(
        customer["token"], customer=None, starts_at=original_start, add_ons=["album"]
    )
    booking = {
        "id": scenario.post(f"/holds/{hold['id']}/checkout", customer["token"], use_credit=True)["booking_id"]
    }
    scenario.pay_checkout(scenario.post_action(booking, "checkout"))

    for starts_at in (new_start, original_start, new_start):
        assert scenario.post_action(booking, "move", customer["token"], starts_at=starts_at)["due"] == 0
    scenario.settle_payments()
    assert (scenario.list_refund_amounts(), scenario.get_credit(customer["id"])) == ([], (0, 9))

    assert (
        scenario.post_action(booking, "move", minutes=120, override=True)["due"]
        == {"08:00": 25000, "10:00": 30000}[new_time]
    )
    assert scenario.post_action(booking, "move", minutes=60, override=True)["due"] == 0
