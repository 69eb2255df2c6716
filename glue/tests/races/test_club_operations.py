"""Concurrent seat, series, move and closure calls at each isolation level. A deadlock fails the test."""

from uuid import UUID

import pytest

from support.races import build_hold_call, count_outcomes, run_concurrently
from support.stack import AMARA, EVERY_DAY, START, expect_json

LATER = "2027-03-05T12:00:00Z"
COURTS = ["court1", "court2", "court3"]
COACHES = ["anouk", "zoe"]  # In lock order, one sorts before the courts and one after.


def create_club(stack, **changes):
    hours = [{"days": EVERY_DAY, "from": "10:00", "to": "14:00"}]
    resource = {"location": "main", "hours": hours, "step_minutes": 60, "horizon_days": 12}
    service_defaults = {"minutes": 60, "price": "40.00"}
    return stack.create_venue(
        resources={"room": None} | dict.fromkeys(COURTS + COACHES, resource),
        services={
            "shoot": {"resources": COURTS},
            "lesson": service_defaults | {"resources": COURTS, "also": [{"resources": COACHES}]},
            "coaching": service_defaults | {"resources": COACHES, "also": [{"resources": COURTS}]},
            "clinic": service_defaults | {"resources": COURTS, "seats": 2, "waitlist": True},
        },
        **changes,
    )


def build_owner_call(venue, function, column="id", **fields):
    named_arguments = ", ".join(f'"{name}" => %s' for name in fields)
    query = f"select {column} from booking.{function}(%s, %s, {named_arguments})"
    return query, [venue.code, venue.owner_key, *fields.values()]


def create_booking(venue, payment="later", **fields):
    hold = venue.create_hold(venue.owner_key, **fields)
    return expect_json(venue.post(f"/holds/{hold['id']}/confirm", venue.owner_key, payment=payment))["id"]


def schedule_class(venue):
    return expect_json(venue.post("/classes", venue.owner_key, service="clinic", starts_at=START))["classes"][
        0
    ]["id"]


def build_closure_call(venue, action):
    period = {"from": START, "to": LATER}
    return build_owner_call(
        venue, "close_resources", "to_json(effects)", location="main", action=action, **period
    )


def test_quota_is_enforced_across_courts(stack, callers):
    venue = create_club(stack, quotas={"weekly": {"per_week": 2}})

    calls = [
        build_hold_call(venue, resource=court, starts_at=starts_at)
        for court in COURTS
        for starts_at in (START, LATER)
    ]

    assert count_outcomes(run_concurrently(callers, calls)) == {"success": 2, "quota_reached": 4}


def test_last_seat_is_sold_once(stack, callers):
    venue = create_club(stack)
    schedule_class(venue)
    create_booking(venue, service="clinic")

    outcomes = run_concurrently(callers, [build_hold_call(venue, service="clinic") for _ in range(6)])

    assert count_outcomes(outcomes) == {"success": 1, "slot_full": 5}


def test_requests_with_opposite_resource_order_fill_every_coach(stack, callers):
    venue = create_club(stack)

    outcomes = run_concurrently(
        callers, [build_hold_call(venue, service=service) for service in ["lesson", "coaching"] * 3]
    )

    assert count_outcomes(outcomes) == {"success": 2, "slot_full": 4}
    assert len(venue.list_rows("claims")) == 4


@pytest.mark.parametrize(
    ("targets", "expected"), [((START, START), {"slot_full": 2}), ((LATER, LATER), {"success": 2})]
)
def test_two_bookings_swap_courts_without_deadlock(stack, callers, targets, expected):
    venue = create_club(stack)
    booking_ids = [create_booking(venue, resource=court) for court in COURTS[:2]]

    calls = [
        build_owner_call(venue, "move_booking", id=booking, resource=court, starts_at=starts_at)
        for booking, court, starts_at in zip(booking_ids, ["court2", "court1"], targets, strict=True)
    ]

    assert count_outcomes(run_concurrently(callers, calls)) == expected


def test_move_blocked_by_cancellation_is_rejected(stack, callers):
    venue = create_club(stack)
    booking = create_booking(venue)
    callers[0].begin_call(build_owner_call(venue, "cancel_booking", id=booking))

    move = callers[1].submit_call(build_owner_call(venue, "move_booking", id=booking, starts_at=LATER))
    callers[0].commit()

    assert move.result() == "booking_cancelled"
    assert venue.list_rows("claims") == []


def test_series_concurrent_with_holds_reserves_all_dates_or_none(stack, callers):
    venue = create_club(stack)
    customer = expect_json(venue.post("/customers", venue.owner_key, **AMARA))["id"]
    rule = {"service": "shoot", "resource": "court1", "time": "10:00", "starts_on": START[:10], "count": 3}
    anonymous_calls = [
        build_hold_call(venue, resource="court1", starts_at=starts_at)
        for starts_at in (START, "2027-03-12T10:00:00Z")
    ]

    series, *holds = run_concurrently(
        callers, [build_owner_call(venue, "create_series", customer_id=customer, **rule), *anonymous_calls]
    )

    claims = stack.query_as_admin("select owner_id from booking_data.claims where tenant = %s", venue.code)
    assert (count_outcomes([series]), count_outcomes(holds), len(claims)) in [
        ({"success": 1}, {"slot_full": 2}, 3),
        ({"series_conflict": 1}, {"success": 2}, 2),
    ]


def test_released_seat_is_offered_to_waitlist_before_new_holds(stack, callers):
    venue = create_club(stack)
    schedule_class(venue)
    seat = create_booking(venue, service="clinic")
    create_booking(venue, service="clinic")
    entry = expect_json(venue.post("/waitlist", service="clinic", starts_at=START, customer=AMARA))

    anonymous_calls = [build_hold_call(venue, service="clinic") for _ in range(5)]
    _, *outcomes = run_concurrently(
        callers, [build_owner_call(venue, "cancel_booking", id=seat), *anonymous_calls]
    )

    assert count_outcomes(outcomes) == {"slot_full": 5}
    assert expect_json(venue.get(f"/waitlist/{entry['id']}", entry["token"]))["offer"]["status"] == "active"


def test_concurrent_cash_confirmations_record_one_payment(stack, callers):
    venue = create_club(stack)
    confirmation_call = build_owner_call(venue, "confirm_hold", id=venue.create_hold()["id"], payment="cash")

    assert count_outcomes(run_concurrently(callers, [confirmation_call] * 2)) == {
        "success": 1,
        "hold_already_booked": 1,
    }

    assert (len(venue.list_rows("bookings")), len(venue.list_rows("payments"))) == (1, 1)
    events = count_outcomes(event["type"] for event in venue.list_rows("events"))
    assert (events["booking.confirmed"], events["payment.received"]) == (1, 1)


def test_one_of_concurrent_updates_with_same_version_succeeds(stack, callers):
    venue = create_club(stack)
    booking = create_booking(venue)

    calls = [
        build_owner_call(venue, "move_booking", id=booking, resource=court, starts_at=LATER, version=1)
        for court in COURTS
    ]

    assert count_outcomes(run_concurrently(callers, calls)) == {"success": 1, "version_conflict": 2}


def test_hold_concurrent_with_closure_is_rejected_or_cancelled(stack, callers):
    venue = create_club(stack)

    effects, *outcomes = run_concurrently(
        callers, [build_closure_call(venue, "credit"), *(build_hold_call(venue) for _ in COURTS)]
    )

    hold_ids = {outcome for outcome in outcomes if outcome != "not_on_sale"}
    assert {UUID(effect["id"]) for effect in effects} == hold_ids
    assert venue.list_rows("claims") == []


def test_concurrent_closure_and_class_cancellation_refund_seat_once(stack, callers):
    venue = create_club(stack)
    class_id = schedule_class(venue)
    create_booking(venue, "cash", service="clinic")

    run_concurrently(
        callers,
        [
            build_closure_call(venue, "credit"),
            build_owner_call(venue, "cancel_class", id=class_id, as_credit=True),
        ],
    )

    assert [refund["amount"] for refund in venue.list_rows("refunds")] == [4000]
