"""A local time that occurs twice, because daylight saving time ends."""

from datetime import datetime

from playwright.sync_api import expect

from browser.page_helpers import (
    DESKTOP_VIEWPORT,
    build_page_url,
    click_button,
    expect_heading,
    expect_text,
    open_console,
    submit_dialog,
)
from support.stack import AMARA, EVERY_DAY, expect_json

# In Sydney, the clocks go back from 03:00 to 02:00 on this date.
DATE = "2027-04-04"
REPEATED_TIME = "02:00"
FIRST_INSTANT = datetime.fromisoformat(f"{DATE}T{REPEATED_TIME}+11:00")
SECOND_INSTANT = datetime.fromisoformat(f"{DATE}T{REPEATED_TIME}+10:00")


def create_sydney_venue(stack):
    hours = [{"days": EVERY_DAY, "from": "00:00", "to": "24:00"}]
    room = {"hours": hours, "step_minutes": 60, "horizon_days": 45}
    return stack.create_venue(
        locations={"main": {"time_zone": "Australia/Sydney"}},
        resources={"room": room, "annex": room | {"location": "main"}},
        services={"shoot": {"resources": ["room", "annex"]}},
    )


def open_console_page(new_page, venue, query):
    _, page = open_console(new_page, venue, "manager", viewport=DESKTOP_VIEWPORT)
    expect_heading(page, "March 1")
    page.goto(build_page_url(venue, f"staff?{query}"))
    return page


def list_booking_starts(venue):
    bookings = expect_json(venue.get("/bookings", venue.owner_key))["items"]
    return [datetime.fromisoformat(booking["starts_at"]) for booking in bookings]


def test_console_booking_and_series_both_start_at_second_occurrence(stack, new_page):
    venue = create_sydney_venue(stack)
    recurrence = {"starts_on": DATE, "time": REPEATED_TIME, "count": 1}
    expect_json(venue.post("/series", venue.owner_key, service="shoot", customer=AMARA, **recurrence))
    page = open_console_page(new_page, venue, f"date={DATE}")

    click_button(page, "New booking")
    page.get_by_label("Time", exact=True).fill(REPEATED_TIME)
    page.get_by_label("Name").fill("Leif")
    submit_dialog(page, "Book")

    expect(page.get_by_role("link", name="Leif")).to_be_visible()
    assert list_booking_starts(venue) == [SECOND_INSTANT, SECOND_INSTANT]


def test_move_to_another_resource_keeps_start_at_first_occurrence(stack, new_page):
    venue = create_sydney_venue(stack)
    booking = venue.book(starts_at=FIRST_INSTANT.isoformat(), resource="room")
    page = open_console_page(new_page, venue, f"view=booking&id={booking['id']}")

    click_button(page, "Move")
    page.get_by_label("Resource", exact=True).select_option("annex")
    submit_dialog(page, "Move booking")

    expect_text(page, "main · annex")
    assert list_booking_starts(venue) == [FIRST_INSTANT]
