"""iCalendar, and Google Calendar."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
import vobject

from slotkeeper.worker.messages.ics import Invitation, serialize_calendar
from support.mock_services import build_google_error
from support.processes import wait_until
from support.stack import AMARA, EVERY_DAY, START, expect_json, get_problem_code

LATER_START = "2027-03-12T10:00:00Z"


def list_start_times(events):
    return [datetime.fromisoformat(event["start"]["dateTime"]) for event in events]


def list_summaries(response):
    return [event.summary.value for event in vobject.readOne(response.text).contents.get("vevent", [])]


def test_booking_ics_file_uses_utc_and_folds_long_japanese_text_intact(stack):
    title, name = "七五三, 家族写真; " + "撮影プラン" * 12, "佐藤\nEND:VEVENT"
    venue = stack.create_venue(
        locations={"main": {"time_zone": "Asia/Tokyo"}}, services={"shoot": {"name": title}}
    )
    booking = venue.book(starts_at="2027-03-20T10:00:00+09:00", customer=AMARA | {"name": name})

    response = venue.get(f"/bookings/{booking['id']}/calendar.ics", booking["token"])

    lines = response.content.split(b"\r\n")
    assert response.headers["content-type"] == "text/calendar; charset=utf-8"
    assert all(len(line) <= 75 and "\n" not in line.decode() for line in lines)
    assert {b"DTSTART:20270320T010000Z", b"DTEND:20270320T020000Z"} <= set(lines)
    event = vobject.readOne(response.text).vevent
    assert (event.summary.value, event.description.value) == (title, f"room\n{name}")
    assert get_problem_code(venue.get(f"/bookings/{booking['id']}/calendar.ics")) == (
        401,
        "credential_required",
    )


def test_feed_lists_its_active_bookings_until_the_feed_or_its_api_key_is_revoked(stack):
    venue = stack.create_venue()
    manager = venue.create_api_key("manager")
    amara_booking = venue.book()
    venue.book(starts_at=LATER_START, customer={"name": "Ivo", "email": "ivo@example.com"})
    cancelled_booking = venue.book(starts_at="2027-03-13T10:00:00Z")
    expect_json(venue.post(f"/bookings/{cancelled_booking['id']}/cancel", venue.owner_key, refund="none"))
    customer_id = expect_json(venue.get(f"/bookings/{amara_booking['id']}", venue.owner_key))["customer_id"]
    customer_token = expect_json(venue.post(f"/customers/{customer_id}/token", venue.owner_key))["token"]

    room_feed = expect_json(venue.post("/calendar_feeds", manager["secret"], resource="room"))
    location_feed = expect_json(venue.post("/calendar_feeds", venue.owner_key, location="main"))
    customer_feed = expect_json(venue.post("/calendar_feeds", customer_token))
    provider_feed = expect_json(
        venue.post("/calendar_feeds", venue.create_api_key("provider")["secret"], location="main")
    )

    all_summaries = ["shoot: Amara", "shoot: Ivo"]
    feeds = (room_feed, location_feed, customer_feed, provider_feed)
    assert [list_summaries(stack.http.get(feed["url"])) for feed in feeds] == [
        all_summaries,
        all_summaries,
        ["shoot"],
        [],
    ]
    assert list(vobject.readOne(stack.http.get(provider_feed["url"]).text).components())
    assert get_problem_code(venue.post("/calendar_feeds", customer_token, location="main")) == (
        403,
        "forbidden",
    )
    assert get_problem_code(venue.post(f"/calendar_feeds/{location_feed['id']}/revoke", customer_token)) == (
        404,
        "not_found",
    )
    assert get_problem_code(venue.get("/bookings", location_feed["token"])) == (403, "forbidden")
    expect_json(venue.post(f"/calendar_feeds/{customer_feed['id']}/revoke", customer_token))
    expect_json(venue.post(f"/keys/{manager['id']}/revoke", venue.owner_key))
    assert [stack.http.get(feed["url"]).status_code for feed in feeds] == [401, 200, 401, 200]


def test_google_event_is_created_moved_and_deleted_despite_transient_errors(stack, messaging):
    venue, google = stack.create_venue(), messaging.mock_server.google
    booking = venue.book()
    messaging.run_deliveries(venue)
    calendar_id = messaging.add_google_calendar(venue)
    google.failures = [
        build_google_error(403, "rateLimitExceeded"),
        build_google_error(500, "backendError"),
        build_google_error(401, "authError"),
    ]

    for _ in range(4):
        messaging.run_deliveries(venue, minutes=1)
    assert [event["summary"] for event in google.list_active_events(calendar_id)] == ["shoot: Amara"]

    expect_json(venue.post(f"/bookings/{booking['id']}/move", venue.owner_key, starts_at=LATER_START))
    messaging.run_deliveries(venue)
    assert list_start_times(google.list_active_events(calendar_id)) == [datetime.fromisoformat(LATER_START)]

    expect_json(venue.post(f"/bookings/{booking['id']}/move", venue.owner_key, starts_at=START))
    expect_json(venue.post(f"/bookings/{booking['id']}/cancel", venue.owner_key, refund="none"))
    messaging.run_deliveries(venue)
    assert (google.list_active_events(calendar_id), venue.list_rows("alerts")) == ([], [])


def test_google_event_is_created_after_a_404_and_omits_an_erased_name(stack, messaging):
    venue, google = stack.create_venue(), messaging.mock_server.google
    calendar_id = messaging.add_google_calendar(venue)
    google.failures = [build_google_error(404, "notFound")]
    booking = venue.book()
    messaging.run_deliveries(venue)

    messaging.run_deliveries(venue, seconds=5)
    assert [event["summary"] for event in google.list_active_events(calendar_id)] == ["shoot: Amara"]

    customer_id = expect_json(venue.get(f"/bookings/{booking['id']}", venue.owner_key))["customer_id"]
    expect_json(venue.post(f"/customers/{customer_id}/erase", venue.owner_key))
    messaging.run_deliveries(venue)
    [event] = google.list_active_events(calendar_id)
    assert "Amara" not in str(event)


def test_read_only_calendar_produces_a_dead_letter_without_retries(stack, messaging):
    venue = stack.create_venue()
    messaging.add_google_calendar(venue)
    messaging.mock_server.google.failures = [build_google_error(403, "requiredAccessLevel")]
    venue.book()

    messaging.run_deliveries(venue)

    [dead_message] = expect_json(venue.get("/messages", venue.owner_key, status="dead"))["items"]
    assert (dead_message["channel"], dead_message["last_error"]) == (
        "google_calendar",
        "403 requiredAccessLevel",
    )


def test_attendee_address_is_a_valid_uri():
    entry = {"uid": "1", "sequence": 0, "cancelled": False, "starts_at": START, "ends_at": LATER_START}
    entry |= dict.fromkeys(("title", "location", "description"), "shoot")
    invitation = Invitation("REQUEST", "venue@example.com", "a+b?c%d@example.com")

    event = vobject.readOne(serialize_calendar("Venue", START, [entry], invitation).decode()).vevent

    assert event.attendee.value == "mailto:a+b%3Fc%25d@example.com"


def test_stale_write_that_overwrites_a_newer_google_event_is_corrected(stack, messaging):
    venue, google = stack.create_venue(tenant={"send_mail": False}), messaging.mock_server.google
    calendar_id = messaging.add_google_calendar(venue)
    booking = venue.book()
    response_gate = google.response_gate = threading.Event()

    with ThreadPoolExecutor() as executor:
        slow_delivery = executor.submit(messaging.run_deliveries, venue)
        [stale_event] = wait_until(lambda: google.list_active_events(calendar_id))
        google.response_gate = None
        expect_json(venue.post(f"/bookings/{booking['id']}/move", venue.owner_key, starts_at=LATER_START))
        messaging.run_deliveries(venue)
        google.calendars[calendar_id][stale_event["id"]] = stale_event
        response_gate.set()
        slow_delivery.result()

    assert list_start_times(google.list_active_events(calendar_id)) == [datetime.fromisoformat(LATER_START)]


def test_google_event_omits_a_redacted_attendee(stack, messaging):
    venue, google = stack.create_venue(services={"shoot": {"max_guests": 2}}), messaging.mock_server.google
    calendar_id = messaging.add_google_calendar(venue)
    ivo = expect_json(venue.post("/customers", venue.owner_key, name="Ivo Lind", email="ivo@example.com"))
    venue.book(guests=2, attendees=["Amara", "Ivo Lind"])
    messaging.run_deliveries(venue)

    [mention] = expect_json(venue.post(f"/customers/{ivo['id']}/erase", venue.owner_key))["mentions"]
    del mention["value"]
    expect_json(venue.post("/redactions", venue.owner_key, **mention))
    messaging.run_deliveries(venue)

    assert [event["description"] for event in google.list_active_events(calendar_id)] == [
        "room\nAmara\nErased"
    ]


def test_google_write_in_flight_during_an_erasure_is_corrected(stack, messaging):
    venue, google = stack.create_venue(tenant={"send_mail": False}), messaging.mock_server.google
    calendar_id = messaging.add_google_calendar(venue)
    booking = venue.book()
    customer_id = expect_json(venue.get(f"/bookings/{booking['id']}", venue.owner_key))["customer_id"]
    response_gate = google.response_gate = threading.Event()

    with ThreadPoolExecutor() as executor:
        slow_delivery = executor.submit(messaging.run_deliveries, venue)
        wait_until(lambda: google.list_active_events(calendar_id))
        google.response_gate = None
        expect_json(venue.post(f"/customers/{customer_id}/erase", venue.owner_key))
        response_gate.set()
        slow_delivery.result()
    messaging.run_deliveries(venue)

    assert [event["summary"] for event in google.list_active_events(calendar_id)] == ["shoot: Erased"]


def test_resource_feed_lists_the_seats_of_classes_that_use_the_resource(stack):
    hours = [{"days": EVERY_DAY, "from": "08:00", "to": "20:00"}]
    venue = stack.create_venue(
        resources={"terrace": {"location": "main", "hours": hours}},
        services={"shoot": {"seats": 6, "resources": ["room", "terrace"]}},
    )
    expect_json(venue.post("/classes", venue.owner_key, service="shoot", starts_at=START, resource="terrace"))
    venue.book()

    feeds = [
        expect_json(venue.post("/calendar_feeds", venue.owner_key, resource=code))
        for code in ("room", "terrace")
    ]

    assert [list_summaries(stack.http.get(feed["url"])) for feed in feeds] == [[], ["shoot: Amara"]]


@pytest.mark.parametrize("access_role", [None, "freeBusyReader"])
def test_delete_is_retried_until_the_calendar_is_shared_again(stack, messaging, access_role):
    venue, google = stack.create_venue(), messaging.mock_server.google
    calendar_id = messaging.add_google_calendar(venue)
    booking = venue.book()
    messaging.run_deliveries(venue)
    google.access_roles[calendar_id] = access_role
    expect_json(venue.post(f"/bookings/{booking['id']}/cancel", venue.owner_key, refund="none"))
    messaging.run_deliveries(venue)
    assert len(google.list_active_events(calendar_id)) == 1

    del google.access_roles[calendar_id]
    messaging.run_deliveries(venue, seconds=5)

    assert google.list_active_events(calendar_id) == []


def test_deleting_an_event_that_was_never_written_succeeds(stack, messaging):
    venue = stack.create_venue()
    messaging.add_google_calendar(venue)
    booking = venue.book()
    expect_json(venue.post(f"/bookings/{booking['id']}/cancel", venue.owner_key, refund="none"))

    messaging.run_deliveries(venue)

    assert {
        message["status"] for message in venue.list_rows("messages") if message["kind"] == "calendar"
    } == {"sent"}
