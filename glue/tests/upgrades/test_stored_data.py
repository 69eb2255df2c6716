"""What a release stored still works after an upgrade.

For speed the tests share one installation, and run in order: reads first, moving the clock last.
"""

import asyncio
import os
from unittest import mock

import pytest

from slotkeeper.db.pool import Pool
from slotkeeper.settings import MessageSettings
from slotkeeper.worker.calls import ExternalCallDispatcher
from slotkeeper.worker.jobs import run_next_job
from support.stack import expect_json, get_problem_code
from upgrades.club import build_contact, format_time
from upgrades.recordings import send_request


def list_differences(expected, actual, path):
    """Fields that only `actual` has are not differences."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        pairs = [(f"{path}.{key}", value, actual.get(key, "<missing>")) for key, value in expected.items()]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        pairs = [(f"{path}[{index}]", value, actual[index]) for index, value in enumerate(expected)]
    else:
        return [] if expected == actual else [f"{path}: was {expected!r}, and is {actual!r}"]
    return [
        line for name, value, actual_value in pairs for line in list_differences(value, actual_value, name)
    ]


def list_changed_responses(installation, requests):
    differences = []
    for request in requests:
        response = send_request(installation.stack, request)
        name = f"{request['method']} {request['path']} "
        if response.status_code == request["status"]:
            differences += list_differences(request["response"], response.json(), name)
        else:
            differences.append(f"{name}was {request['status']}, and is {response.text}")
    return differences


def run_due_jobs(installation):
    """Runs the club's jobs of every queue, as a worker does."""
    stack = installation.stack
    with mock.patch.dict(os.environ, stack.settings):
        settings = MessageSettings.from_environment()

    async def run_jobs():
        dispatcher = ExternalCallDispatcher(settings, stack.vault)
        query = "select lane from booking_ops.tenants_with_work() where tenant = 'club'"
        async with Pool(stack.database.server_url, 1) as pool:
            while queues := await pool.fetch_rows(query, []):
                for (queue,) in queues:
                    while await run_next_job(pool, dispatcher, "club", queue=queue):
                        pass
        await dispatcher.close()

    asyncio.run(run_jobs())
    assert [
        (job["kind"], job["last_error"]) for job in installation.club.list_rows("jobs") if job["last_error"]
    ] == []


@pytest.fixture
def club(installation):
    yield installation.club
    assert installation.club.list_violations() == []


@pytest.fixture
def records(installation):
    return installation.records


def get_booking(club, booking):
    return expect_json(club.get(f"/bookings/{booking['id']}", booking["token"]))


def test_reads_return_what_the_release_returned(installation):
    assert list_changed_responses(installation, installation.reads) == []


def test_keyed_retries_return_the_recorded_response_and_write_nothing(installation, records):
    venues = (installation.club, installation.examples)
    rows_before = [venue.dump_rows() for venue in venues]

    assert list_changed_responses(installation, installation.state["retries"]) == []
    assert installation.stack.query_as_server(records["sql_hold"]["statement"]) == records["sql_hold"]["id"]

    assert [venue.dump_rows() for venue in venues] == rows_before


def test_recorded_idempotency_key_rejects_a_different_request(installation):
    request = next(
        request for request in installation.state["retries"] if request["path"].endswith("/refunds")
    )

    response = send_request(installation.stack, request | {"body": '{"amount": 1}'})

    assert get_problem_code(response) == (422, "idempotency_key_reused")


def test_api_keys_and_tokens_authenticate_and_revoked_ones_do_not(club, records):
    credentials = [
        *records["api_keys"].items(),
        ("manager", records["staff_token"]),
        ("customer", records["credit_customer"]["token"]),
    ]
    for role, credential in credentials:
        assert expect_json(club.get("/me", credential))["role"] == role
    for booking in (
        *records["bookings"].values(),
        records["bookings"]["paid"] | {"token": records["booking_token"]},
    ):
        assert get_booking(club, booking)["id"] == booking["id"]
    assert "BEGIN:VEVENT" in club.get(f"/calendars/{records['feed_token']}.ics").text
    for credential in records["revoked_credentials"]:
        response = club.get(f"/bookings/{records['bookings']['annotated']['id']}", credential)
        assert get_problem_code(response) == (401, "invalid_credential")


def test_released_paths_outside_the_openapi_document_respond(club):
    paths = ["/healthz", "/readyz", "/openapi.json", "/club/book", "/club/staff", "/v1/club/return"]

    responses = {path: club.stack.http.get(club.stack.url + path) for path in paths}

    assert {path: response.status_code for path, response in responses.items() if response.is_error} == {}


def test_unused_sign_in_link_works_and_a_used_one_does_not(club, records):
    for role, code in records["sign_in_codes"].items():
        token = expect_json(club.post("/sign_ins", code=code))["token"]
        assert expect_json(club.get("/me", token))["role"] == role
    assert get_problem_code(club.post("/sign_ins", code=records["used_sign_in_code"])) == (
        401,
        "invalid_sign_in",
    )


def test_importing_the_same_files_again_adds_nothing(installation, club, records, slotkeeper, tmp_path):
    tables = ("customers", "credit_entries", "bookings")
    rows_before = [club.list_rows(table) for table in tables]

    for kind, text in records["import_files"].items():
        (path := tmp_path / f"{kind}.csv").write_text(text, encoding="utf-8")
        result = slotkeeper(installation.stack.settings, "import", kind, path, "--tenant", "club")
        assert result.error is None, result.output

    assert [club.list_rows(table) for table in tables] == rows_before


def test_customers_are_found_by_search(club):
    customers = expect_json(club.get("/customers", club.owner_key, search="Álvarez"))["items"]

    assert [customer["email"] for customer in customers] == ["jose@example.com"]


def test_recorded_venue_file_applies_without_changes(club, records):
    club.definition = records["venue_file"]

    assert club.apply()["changes"] == []


def test_paying_an_open_checkout_books_its_hold(club, records):
    checkout = records["open_checkout"]

    club.stack.stripe.pay(checkout["session_id"])

    hold = club.get_hold(checkout["hold"])
    assert (hold["status"], hold["paid"]) == ("booked", 10000)


def test_pay_link_collects_the_balance(club, records):
    club.stack.stripe.pay(club.get(f"/pay/{records['pay_token']}").headers["location"])

    booking = get_booking(club, records["bookings"]["finished"])
    assert (booking["paid"], booking["due"]) == (30000, 0)


def test_pending_jobs_send_the_refund_and_the_messages(installation, club, records):
    [payment] = expect_json(
        club.get(f"/bookings/{records['bookings']['unrefunded']['id']}/payments", club.owner_key)
    )["payments"]

    def list_refunded_amounts():
        refunds = club.list_stripe_objects("refund")
        return [
            refund["amount"] for refund in refunds if refund["payment_intent"] == payment["payment_intent"]
        ]

    assert list_refunded_amounts() == []

    run_due_jobs(installation)

    assert list_refunded_amounts() == [10000]
    assert "paid@example.com" in [mail["to"] for mail in installation.inbox.pop_messages()]
    assert [channel for channel, service in installation.destinations.items() if not service.received] == []
    assert installation.http_server.google.list_active_events("club@group.calendar.example")


def test_pending_jobs_of_erasures_refunds_and_disputes_finish(installation):
    examples = installation.examples
    assert "finish_erasure" in [job["kind"] for job in examples.list_rows("jobs")]

    now = installation.stack.clock.get_time()
    examples.run_jobs()

    core_jobs = [job for job in examples.list_rows("jobs") if job["queue"] == "core"]
    assert [job for job in core_jobs if job["last_error"] or job["run_at"] < now] == []


def test_check_finds_no_violation_once_the_pending_jobs_have_run(installation, slotkeeper):
    installation.club.run_jobs()
    installation.examples.run_jobs()

    result = slotkeeper(installation.stack.settings, "check")

    assert result.error is None, result.output
    assert "Tenants checked: 2" in result.output


@pytest.mark.parametrize("name", ["paid", "moved", "seat"])
def test_cancelling_a_booking_refunds_it_by_its_recorded_policy(club, records, name):
    booking = records["bookings"][name]

    cancelled_booking = expect_json(club.post(f"/bookings/{booking['id']}/cancel", booking["token"]))

    assert (cancelled_booking["status"], cancelled_booking["refunded"]) == ("cancelled", 10000)


@pytest.mark.parametrize(("name", "unit", "expected"), [("visit", "visits", 10), ("credit", "money", 25000)])
def test_cancelling_a_booking_paid_with_credit_returns_the_credit(club, records, name, unit, expected):
    customer = records[f"{name}_customer"]

    expect_json(club.post(f"/bookings/{records['bookings'][name]['id']}/cancel", customer["token"]))

    assert expect_json(club.get(f"/customers/{customer['id']}/credit", customer["token"]))[unit] == expected


def test_moving_a_booking_keeps_its_discount_and_add_on(club, records):
    booking = records["bookings"]["deposit"]

    moved_booking = expect_json(
        club.post(f"/bookings/{booking['id']}/move", booking["token"], starts_at=format_time(6, 9))
    )

    assert (moved_booking["price"]["total"], moved_booking["paid"]) == (28800, 8640)


def test_booking_of_a_removed_service_moves(club, records):
    booking = records["bookings"]["retired"]

    moved_booking = expect_json(
        club.post(f"/bookings/{booking['id']}/move", booking["token"], starts_at=format_time(9, 14))
    )

    assert (moved_booking["starts_at"][11:16], moved_booking["ends_at"][11:16], moved_booking["due"]) == (
        "14:00",
        "15:00",
        0,
    )


def test_prepaid_series_moves_with_its_payments(club, records):
    series = expect_json(
        club.post(f"/series/{records['prepaid_series_id']}/change", club.owner_key, time="16:00")
    )

    bookings = [
        expect_json(club.get(f"/bookings/{occurrence['booking_id']}", club.owner_key))
        for occurrence in series["occurrences"]
    ]
    assert [(booking["starts_at"][11:16], booking["paid"]) for booking in bookings] == [("16:00", 10000)] * 2


@pytest.mark.parametrize("hour", [10, 21], ids=["in_opening_hours", "scheduled_with_override"])
def test_class_sells_seats(club, hour):
    booking = club.book(service="yoga", starts_at=format_time(6, hour), customer=build_contact("Newcomer"))

    assert (booking["status"], booking["paid"]) == ("confirmed", 10000)


def test_waitlist_entry_is_offered_the_released_slot(club, records):
    booking, entry = records["bookings"]["contested"], records["waitlist_entry"]

    expect_json(club.post(f"/bookings/{booking['id']}/cancel", booking["token"]))

    assert expect_json(club.get(f"/waitlist/{entry['id']}", entry["token"]))["offer"]["status"] == "active"


def test_closure_applies_until_it_is_reopened(club, records):
    hold_fields = {"service": "tennis", "starts_at": format_time(11, 9)}
    assert get_problem_code(club.post_hold(**hold_fields)) == (409, "not_on_sale")

    expect_json(club.post(f"/closures/{records['closure_id']}/reopen", club.owner_key))

    assert club.post_hold(**hold_fields).status_code == 201


def test_scheduled_jobs_run_when_due(installation, club, records):
    def count_booked_occurrences():
        series = expect_json(club.get(f"/series/{records['rolling_series_id']}", club.owner_key))
        return sum(occurrence["booking_id"] is not None for occurrence in series["occurrences"])

    booked_count = count_booked_occurrences()

    club.stack.clock.set(format_time(3, 10))
    run_due_jobs(installation)
    assert "Recorded reminder for Reminded" in [mail["subject"] for mail in installation.inbox.pop_messages()]
    assert club.get_hold(records["abandoned_checkout"]["hold"])["status"] == "expired"

    # The first pass extends the horizon, and the series' hourly job may have run before that.
    for hour in (0, 2):
        club.stack.clock.set(format_time(10, hour))
        run_due_jobs(installation)
    assert count_booked_occurrences() == booked_count + 1
    visit_lots = expect_json(club.get(f"/customers/{records['visit_customer']['id']}/credit", club.owner_key))
    assert visit_lots["visits"] == 0
