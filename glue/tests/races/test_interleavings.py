"""Two transactions in a fixed order. Capacity is 2, so the exclusion constraint does not apply."""

import pytest

from support.races import (
    build_apply_venue_call,
    build_call_on_hold,
    build_confirmation_call,
    build_hold_call,
    count_outcomes,
)
from support.stack import EVERY_DAY, build_venue_definition, merge_patch

LATER = "2027-03-05T15:00:00Z"


@pytest.fixture
def venue(stack):
    # Advancing the clock expires the Checkout Session, and that event would be a third transaction.
    stack.stripe.hold_events("checkout.session.expired")
    room = build_venue_definition("any")["resources"]["room"] | {"capacity": 2, "horizon_days": 5}
    return stack.create_venue(
        resources={"room": room, "annex": room},
        services={"tour": {"resources": ["annex"], "minutes": 60, "price": "0"}},
        discount_codes={"LAST": {"percent_off": 10, "max_uses": 1}},
    )


@pytest.fixture(params=["capacity", "discount_code"])
def contention(request, venue):
    """Hold fields for the last capacity unit or discount use, a competitor's fields, and the error code."""
    if request.param == "capacity":
        venue.book()
        return {}, {}, "slot_full"
    return {"discount_code": "LAST"}, {"discount_code": "LAST", "service": "tour"}, "discount_used_up"


def test_confirmation_before_expiry_blocks_hold_after_expiry(stack, callers, venue, contention):
    (fields, competing_fields, error_code), (payer, competitor, *_) = contention, callers
    hold = venue.create_hold(**fields)
    confirmation_call = build_confirmation_call(venue, hold)
    expiry = venue.get_hold(hold)["expires_at"]

    assert payer.begin_call(confirmation_call) == "booked"
    stack.clock.set(expiry)
    outcome = competitor.submit_call(build_hold_call(venue, **competing_fields))
    payer.commit()

    assert outcome.result() == error_code


def test_hold_after_expiry_causes_refund_of_blocked_confirmation(stack, callers, venue, contention):
    (fields, competing_fields, _), (competitor, payer, *_) = contention, callers
    hold = venue.create_hold(**fields)
    confirmation_call = build_confirmation_call(venue, hold)

    stack.clock.set(venue.get_hold(hold)["expires_at"])
    competitor.begin_call(build_hold_call(venue, **competing_fields))
    outcome = payer.submit_call(confirmation_call)
    competitor.commit()

    assert outcome.result() == "refunded"
    assert len(venue.list_rows("refunds")) == 1


def test_blocked_confirmation_reads_clock_after_acquiring_lock(stack, callers, venue, contention):
    (fields, competing_fields, _), (competitor, payer, *_) = contention, callers
    hold = venue.create_hold(**fields)
    confirmation_call = build_confirmation_call(venue, hold)
    expiry = venue.get_hold(hold)["expires_at"]

    competitor.begin_call(build_hold_call(venue, starts_at=LATER))
    outcome = payer.submit_call(confirmation_call)
    stack.clock.set(expiry)
    competitor.begin_call(build_hold_call(venue, **competing_fields))
    competitor.commit()

    assert outcome.result() == "refunded"


def test_checkout_before_expiry_blocks_hold_after_expiry(stack, callers, venue, contention):
    (fields, competing_fields, error_code), (payer, competitor, *_) = contention, callers
    hold = venue.create_hold(**fields)

    payer.begin_call(build_call_on_hold("open_checkout", venue, hold))
    stack.clock.set(hold["expires_at"])
    outcome = competitor.submit_call(build_hold_call(venue, **competing_fields))
    payer.commit()

    assert outcome.result() == error_code


def test_blocked_hold_rechecks_availability(callers, venue, contention):
    (fields, competing_fields, error_code), (first_caller, competitor, *_) = contention, callers

    first_caller.begin_call(build_hold_call(venue, **fields))
    outcome = competitor.submit_call(build_hold_call(venue, **competing_fields))
    first_caller.commit()

    assert outcome.result() == error_code


def test_stale_snapshot_does_not_oversell(callers, venue, contention):
    (fields, competing_fields, error_code), (first_caller, competitor, *_) = contention, callers

    competitor.take_snapshot()
    outcomes = [
        first_caller.commit_call(build_hold_call(venue, **fields)),
        competitor.commit_call(build_hold_call(venue, **competing_fields)),
    ]

    assert count_outcomes(outcomes) == {"success": 1, error_code: 1}


def test_retry_before_first_commit_returns_same_hold(callers, venue):
    first_caller, retrying_caller, *_ = callers
    call = build_hold_call(venue, idempotency_key="once")
    venue.create_hold()

    hold_id = first_caller.begin_call(call)
    outcome = retrying_caller.submit_call(call)
    first_caller.commit()

    assert outcome.result() == hold_id


def test_confirmation_blocked_by_cancellation_is_refunded(callers, venue):
    customer, payer, *_ = callers
    hold = venue.create_hold()
    confirmation_call = build_confirmation_call(venue, hold)

    customer.begin_call(build_call_on_hold("cancel_hold", venue, hold))
    outcome = payer.submit_call(confirmation_call)
    customer.commit()

    assert outcome.result() == "refunded"


def test_cancellation_blocked_by_confirmation_is_rejected(callers, venue):
    payer, customer, *_ = callers
    hold = venue.create_hold()

    payer.begin_call(build_confirmation_call(venue, hold))
    outcome = customer.submit_call(build_call_on_hold("cancel_hold", venue, hold))
    payer.commit()

    assert outcome.result() == "hold_already_booked"


VENUE_CHANGES = {
    "hours": (
        {"resources": {"room": {"hours": [{"days": EVERY_DAY, "from": "14:00", "to": "20:00"}]}}},
        "not_on_sale",
    ),
    "capacity": ({"resources": {"room": {"capacity": 1}}}, "slot_full"),
    "service": ({"services": {"shoot": None}}, "invalid_field"),
}


@pytest.mark.parametrize(("change", "error_code"), VENUE_CHANGES.values(), ids=VENUE_CHANGES)
def test_hold_blocked_by_venue_change_uses_new_definition(callers, venue, change, error_code):
    owner, buyer, *_ = callers
    venue.create_hold()

    owner.begin_call(build_apply_venue_call(merge_patch(venue.definition, change)))
    outcome = buyer.submit_call(build_hold_call(venue))
    owner.commit()

    assert outcome.result() == error_code


def test_venue_change_blocked_by_hold_reports_as_conflict(callers, venue):
    buyer, owner, *_ = callers

    hold_id = buyer.begin_call(build_hold_call(venue))
    outcome = owner.submit_call(
        build_apply_venue_call(merge_patch(venue.definition, VENUE_CHANGES["hours"][0]))
    )
    buyer.commit()

    assert [conflict["id"] for conflict in outcome.result()["stranded"]] == [str(hold_id)]


def test_two_owners_cannot_revoke_each_other(callers, venue):
    first_caller, second_caller, *_ = callers
    [first_key], second_key = venue.list_rows("api_keys"), venue.create_api_key("owner")
    revoke_query = "select id from booking.revoke_key(%s, %s, %s)"

    first_caller.begin_call((revoke_query, [venue.code, venue.owner_key, second_key["id"]]))
    outcome = second_caller.submit_call((revoke_query, [venue.code, second_key["secret"], first_key["id"]]))
    first_caller.commit()

    assert outcome.result() in ("last_owner_key", "invalid_credential")
