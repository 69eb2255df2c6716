"""The venue's logo, colour and address in mail and calendar entries."""

import pytest
import vobject

from support.images import upload_logo
from support.stack import expect_json

LOCATIONS = {"main": {"name": "Studio", "address": "1 <b>Main</b> Street,\nLisbon; PT"}}
ADDRESS = "1 <b>Main</b> Street, Lisbon; PT"
ESCAPED_ADDRESS = "1 &lt;b&gt;Main&lt;/b&gt; Street, Lisbon; PT"


@pytest.mark.parametrize(
    ("language", "label", "color", "text_color"),
    [("en", "Address", "#ffe600", "#000000"), ("ja", "住所", "#1d4f91", "#ffffff")],
)
def test_confirmation_has_logo_color_and_address(stack, messaging, language, label, color, text_color):
    venue = stack.create_venue(tenant={"name": "Hikari", "color": color}, locations=LOCATIONS)
    logo_url = upload_logo(venue)
    venue.book(language=language)

    [mail] = messaging.run_deliveries(venue)

    html = mail.get_body(["html"]).get_content()
    assert f'<img src="{logo_url}"' in html
    assert f"background: {color}; color: {text_color}" in html
    assert ESCAPED_ADDRESS in html
    assert f"{label}: {ADDRESS}" in mail.get_body(["plain"]).get_content()
    [invitation] = mail.iter_attachments()
    assert vobject.readOne(invitation.get_content()).vevent.location.value == f"Hikari, Studio, {ADDRESS}"


def test_custom_template_keeps_location_as_a_name_and_can_use_branding(stack, messaging):
    venue = stack.create_venue(tenant={"color": "#1d4f91"}, locations=LOCATIONS)
    logo_url = upload_logo(venue)
    html = "{{ location }}|{{ address }}|{{ color }}|{{ logo_url }}"
    expect_json(venue.post("/mail_templates", venue.owner_key, kind="confirmation", language="en", html=html))
    venue.book()

    [mail] = messaging.run_deliveries(venue)

    assert mail.get_body(["html"]).get_content().strip() == f"Studio|{ESCAPED_ADDRESS}|#1d4f91|{logo_url}"


def test_calendar_entries_follow_a_changed_address(stack, messaging):
    venue, google = (
        stack.create_venue(tenant={"name": "Hikari"}, locations=LOCATIONS),
        messaging.mock_server.google,
    )
    calendar_id = messaging.add_google_calendar(venue)
    booking = venue.book()
    messaging.run_deliveries(venue)
    assert [event["location"] for event in google.list_active_events(calendar_id)] == [f"Studio, {ADDRESS}"]

    venue.apply(locations={"main": {"address": "2 New Road"}})

    assert messaging.run_deliveries(venue) == []
    assert [event["location"] for event in google.list_active_events(calendar_id)] == ["Studio, 2 New Road"]
    response = venue.get(f"/bookings/{booking['id']}/calendar.ics", booking["token"])
    assert vobject.readOne(response.text).vevent.location.value == "Hikari, Studio, 2 New Road"


def test_changed_description_queues_no_calendar_write(stack, messaging):
    venue = stack.create_venue(locations=LOCATIONS)
    messaging.add_google_calendar(venue)
    venue.book()
    messaging.run_deliveries(venue)
    expected_messages = venue.list_rows("messages")

    venue.apply(locations={"main": {"description": "Second floor"}})
    messaging.run_deliveries(venue, minutes=1)

    assert venue.list_rows("messages") == expected_messages
