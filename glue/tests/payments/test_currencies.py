import pytest

from support.stack import START


@pytest.mark.parametrize(
    ("currency", "price", "tax", "deposit", "balance", "half_deposit"),
    [
        ("JPY", "9999", 10, 3299, 7700, 1649),
        ("KWD", "33.330", 5, 10500, 24500, 5250),
        ("KWD", "10.110", 0, 3030, 7080, 1510),
        ("IDR", "5000000", 0, 150_000_000, 350_000_000, 75_000_000),
        ("ISK", "1001", 0, 30000, 70100, 15000),
    ],
)
def test_deposit_balance_and_refund_are_valid_stripe_amounts(
    create_scenario, currency, price, tax, deposit, balance, half_deposit
):
    tax_settings = {"tax_percent": tax, "tax_included": False}
    tiers = [{"notice_minutes": 0, "return_percent": 50}]
    scenario = create_scenario(
        tenant={"currency": currency, "cancellation": tiers, **tax_settings},
        services={"shoot": {"price": price}},
    )
    booking = scenario.create_booking()
    scenario.pay_checkout(scenario.post_action(booking, "checkout"))

    scenario.post_action(booking, "cancel", booking["token"])
    scenario.settle_payments()

    assert [charge["amount"] for charge in scenario.venue.list_stripe_objects("charge")] == [deposit, balance]
    assert scenario.list_refund_amounts() == [half_deposit, balance]


@pytest.mark.parametrize(("percent", "deposit"), [(4, 0), (96, 1000)])
def test_amount_below_stripe_minimum_is_merged_into_other_payment(create_scenario, percent, deposit):
    scenario = create_scenario(services={"shoot": {"price": "10.00", "deposit_percent": percent}})

    assert scenario.venue.open_checkout(scenario.venue.create_hold())["amount"] == deposit


def test_included_tax_on_three_seats_is_rounded_once(create_scenario):
    scenario = create_scenario(
        tenant={"currency": "EUR", "tax_percent": 21},
        services={"shoot": {"price": "18.00", "seats": 8, "deposit_percent": 100}},
    )
    scenario.post("/classes", service="shoot", starts_at=START)

    price = scenario.create_booking(guests=3)["price"]

    assert (price["total"], price["tax"]) == (5400, 937)
    assert [charge["amount"] for charge in scenario.venue.list_stripe_objects("charge")] == [5400]


def test_partially_refunded_pack_leaves_valid_stripe_amount_due(create_scenario):
    scenario = create_scenario(
        tenant={"currency": "KWD"},
        services={"shoot": {"deposit_percent": 100}},
        packs={"card": {"price": "90.000", "value": "100.000"}},
    )
    customer = scenario.create_customer()
    pack = scenario.post(f"/customers/{customer['id']}/packs", pack="card", method="cash")
    scenario.post(f"/payments/{pack['id']}/refunds", amount=30000)
    hold = scenario.venue.create_hold(customer["token"], customer=None)

    checkout = scenario.post(f"/holds/{hold['id']}/checkout", customer["token"], use_credit=True)

    assert checkout["amount"] == 300_000 - 66_660
