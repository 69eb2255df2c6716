"""Account defaults, vouchers, dispute stages and event formats that Stripe imposes."""

import tomllib
from datetime import UTC, datetime

import pytest
from packaging.requirements import Requirement

from slotkeeper.db.sources import REPOSITORY_ROOT, SQL_ROOT
from slotkeeper.simulator import RefusalError
from support.payments import CREATE_SESSION, build_signature, post_event
from support.stack import get_problem_code

VOUCHER_CURRENCIES = {"konbini": "JPY", "boleto": "BRL", "oxxo": "MXN"}


def create_voucher_venue(stack, *methods):
    venue = stack.create_venue(
        tenant={"currency": VOUCHER_CURRENCIES.get(methods[-1], "EUR"), "payment_methods": list(methods)},
        services={"shoot": {"price": "3000"}},
    )
    stack.stripe.configure(venue.account, payment_methods=list(methods))
    return venue


def test_checkout_opens_on_an_account_with_managed_payments_by_default(stack, venue):
    stack.stripe.configure(venue.account, managed_payments=True)

    assert venue.book()["status"] == "confirmed"


def test_upgrade_disables_managed_payments_only_in_requests_that_were_never_sent(stack, venue):
    def store_old_request(starts_at):
        hold = venue.create_hold(starts_at=starts_at)
        stack.query_as_server(
            "select id from booking.open_checkout(%s, %s, %s)", venue.code, hold["token"], hold["id"]
        )
        stack.query_as_admin(
            "update booking_data.payments set session_request = session_request - 'managed_payments'"
            " where tenant = %s",
            venue.code,
        )

    store_old_request("2027-03-05T10:00:00Z")
    stack.stripe.fail_next(CREATE_SESSION, "lose_answer", times=3, account=venue.account)
    venue.run_jobs()
    store_old_request("2027-03-05T12:00:00Z")
    stack.stripe.configure(venue.account, managed_payments=True)

    migration = (SQL_ROOT / "schema/migrations/V0032__outside_services.sql").read_text()
    stack.query_as_admin(migration.partition(";")[0])
    stack.clock.advance(seconds=10)
    venue.run_jobs()

    sessions = [session["id"] for session in venue.list_stripe_objects("checkout.session")]
    assert [payment["session_id"] for payment in venue.list_rows("payments")] == sessions
    assert (
        len(
            {
                (request.idempotency_key, str(request.params))
                for request in venue.list_stripe_calls(CREATE_SESSION)
            }
        )
        == 2
    )


@pytest.mark.parametrize("method", VOUCHER_CURRENCIES)
@pytest.mark.parametrize(
    ("now", "starts_at"),
    [
        ("2027-03-01T00:00:00Z", "2027-03-20T10:00:00Z"),
        ("2027-03-01T14:30:00Z", "2027-03-20T10:00:00Z"),  # Midnight in Tokyo passes during the session.
        ("2027-03-01T07:00:00Z", "2027-03-03T10:00:00Z"),
    ],
)
def test_voucher_expires_before_its_hold(stack, method, now, starts_at):
    venue = create_voucher_venue(stack, "card", method)
    stack.clock.set(now)
    hold = venue.create_hold(starts_at=starts_at)
    url = venue.open_checkout(hold)["url"]
    stack.clock.advance(minutes=54)

    action = stack.stripe.get(stack.stripe.start_delayed_payment(url)["payment_intent"])["next_action"]

    [voucher_expires_at] = action[action["type"]].values()
    hold_expires_at = datetime.fromisoformat(venue.get_hold(hold)["expires_at"])
    assert 0 < hold_expires_at.timestamp() - voucher_expires_at <= 25 * 3600
    stack.clock.set(datetime.fromtimestamp(voucher_expires_at + 2, UTC))
    assert venue.get_hold(hold)["status"] == "expired"
    with pytest.raises(RefusalError, match="not waiting"):
        stack.stripe.settle_delayed_payment(url)


@pytest.mark.parametrize(
    ("method", "starts_at"), [("konbini", "2027-03-02T10:00:00Z"), ("multibanco", "2027-03-20T10:00:00Z")]
)
def test_method_whose_shortest_voucher_outlasts_the_hold_is_not_offered(stack, method, starts_at):
    venue = create_voucher_venue(stack, "card", method)

    url = venue.open_checkout(venue.create_hold(starts_at=starts_at))["url"]

    assert stack.stripe.get(url)["payment_method_types"] == ["card"]


def test_checkout_with_no_method_left_is_rejected_and_changes_nothing(stack):
    venue = create_voucher_venue(stack, "konbini")
    hold = venue.create_hold(starts_at="2027-03-02T10:00:00Z")

    response = venue.post(f"/holds/{hold['id']}/checkout", hold["token"])

    assert get_problem_code(response) == (409, "checkout_too_late")
    assert "accepts only konbini" in response.json()["detail"]
    assert (venue.get_hold(hold)["expires_at"], venue.list_rows("payments")) == (hold["expires_at"], [])


def test_balance_is_offered_vouchers_with_stripes_default_validity(stack):
    venue = create_voucher_venue(stack, "card", "konbini")
    booking = venue.book(starts_at="2027-03-02T10:00:00Z")

    stack.http.get(booking["pay_url"])

    params = venue.list_stripe_calls(CREATE_SESSION)[-1].params
    assert params["allowed_payment_method_types"] == ["card", "konbini"]
    assert "payment_method_options" not in params


def assert_sent_to_dashboard(scenario, stripe_dispute, expected_cause):
    [dispute], [alert] = scenario.get("/disputes")["items"], scenario.get("/alerts")["items"]
    response = scenario.venue.post(f"/disputes/{dispute['id']}/submit", scenario.venue.owner_key)
    assert get_problem_code(response) == (409, "dispute_closed")
    for text in (alert["detail"], dispute["dashboard_instruction"], response.json()["detail"]):
        assert expected_cause in text
        assert f"{stripe_dispute['id']} in Stripe's Dashboard" in text
    assert "Respond by 2027-03-08" in alert["detail"]
    scenario.settle_payments()
    assert scenario.venue.list_stripe_calls("POST /v1/disputes/*") == []


@pytest.mark.parametrize("network", ["visa", "mastercard"])
def test_compliance_dispute_is_sent_to_the_dashboard(scenario, network):
    stripe_dispute = scenario.stripe.open_dispute(
        scenario.create_booking()["deposit_url"], compliance=network
    )
    scenario.settle_payments()

    assert_sent_to_dashboard(scenario, stripe_dispute, "compliance case")


def test_appeal_is_sent_to_the_dashboard_and_queued_evidence_is_not_submitted(scenario):
    stripe_dispute = scenario.stripe.open_dispute(scenario.create_booking()["deposit_url"])
    scenario.settle_payments()
    scenario.post(f"/disputes/{scenario.get('/disputes')['items'][0]['id']}/submit")

    scenario.stripe.close_dispute(stripe_dispute["id"], "lost")
    scenario.stripe.open_appeal(stripe_dispute["id"])
    scenario.settle_payments()

    assert_sent_to_dashboard(scenario, stripe_dispute, "An appeal needs")
    scenario.stripe.close_dispute(stripe_dispute["id"], "won")
    scenario.settle_payments()
    assert scenario.list_alert_kinds() == []


def test_thin_event_is_rejected_with_explanation(venue):
    body = b'{"id": "evt_1", "object": "v2.core.event", "type": "v1.checkout.session.completed"}'

    response = post_event(venue, body, build_signature(body, venue.account.webhook_secret))

    assert get_problem_code(response) == (400, "malformed_request")
    assert "thin event" in response.json()["detail"]
    assert "Snapshot" in response.json()["detail"]


def test_payment_is_booked_from_the_event_log_if_the_destination_sends_thin_events(stack, venue):
    stack.stripe.configure(venue.account, event_payload="thin")
    hold = venue.create_hold()
    stack.stripe.pay(venue.open_checkout(hold)["url"])
    assert venue.get_hold(hold)["status"] == "active"

    stack.clock.advance(minutes=16)
    venue.run_jobs()

    assert venue.get_hold(hold)["status"] == "booked"


def test_stripe_requirement_excludes_versions_before_17_2():
    dependencies = tomllib.loads((REPOSITORY_ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [stripe] = [requirement for requirement in map(Requirement, dependencies) if requirement.name == "stripe"]

    assert list(stripe.specifier.filter(["17.0.0", "17.1.0", "17.2.0"])) == ["17.2.0"]
