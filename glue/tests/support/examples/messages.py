from support.examples import example
from support.examples.bookings import create_booking
from support.examples.people import create_customer
from support.stack import expect_json

# No worker runs with these examples, so no request is sent to this URL.
URL = "https://receiver.invalid/hook"

example("get_booking_calendar", "get_booking_ics", "list_booking_messages", "set_booking_reference")(
    create_booking
)
example("set_customer_reference")(create_customer)


@example("create_webhook")
def build_webhook_request(_):
    return {"url": URL, "types": ["closure.made"]}


@example("rotate_webhook_secret", "replay_webhook")
def create_webhook(venue):
    return {"id": expect_json(venue.post("/webhooks", venue.owner_key, **build_webhook_request(venue)))["id"]}


@example("disable_webhook")
def create_second_webhook(venue):
    return {
        "id": expect_json(
            venue.post("/webhooks", venue.owner_key, **build_webhook_request(venue) | {"url": f"{URL}/old"})
        )["id"]
    }


@example("subscribe_to_push")
def build_push_subscription(_):
    return {"endpoint": URL, "p256dh": "B" * 87, "auth": "A" * 22}


@example("set_mail_template")
def build_mail_template(_):
    return {"kind": "reminder", "language": "en", "subject": "See you soon, {{ name }}"}


@example("retry_message")
def create_message(venue):
    path = f"/bookings/{create_booking(venue)['id']}/messages"
    expect_json(venue.get("/events", venue.owner_key))
    return {"id": expect_json(venue.get(path, venue.owner_key))["items"][0]["id"]}


@example("create_calendar_feed")
def build_feed_request(_):
    return {"location": "main"}


@example("revoke_calendar_feed")
def create_feed(venue):
    return {"id": expect_json(venue.post("/calendar_feeds", venue.owner_key, location="main"))["id"]}


@example("get_feed_calendar")
def create_feed_token(venue):
    return {"token": expect_json(venue.post("/calendar_feeds", venue.owner_key, location="main"))["token"]}
