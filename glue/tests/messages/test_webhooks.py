"""Outgoing webhooks, and the feed that they come from."""

import psycopg
import pytest

from support.mock_services import MockWebhookReceiver
from support.openapi import list_schema_errors
from support.stack import START, expect_json


def list_event_types(receiver):
    return [payload["type"] for _, payload in receiver.received]


def create_customer(connection, venue, name):
    query = "select id from booking.create_customer(%s, %s, %s, %s)"
    return str(
        connection.execute(query, [venue.code, venue.owner_key, name, f"{name}@example.com"]).fetchone()[0]
    )


@pytest.mark.parametrize("isolation", ["read committed", "repeatable read"])
def test_event_feed_does_not_skip_an_event_that_commits_late(stack, isolation):
    venue = stack.create_venue()
    with (
        psycopg.connect(stack.database.server_url) as slow_connection,
        psycopg.connect(stack.database.server_url) as fast_connection,
    ):
        slow_connection.execute(f"set transaction isolation level {isolation}")
        late_id = create_customer(slow_connection, venue, "late")
        early_id = create_customer(fast_connection, venue, "early")
        fast_connection.commit()
        first_page = expect_json(venue.get("/events", venue.owner_key))
        slow_connection.commit()

    second_page = expect_json(venue.get("/events", venue.owner_key, after=first_page["next"]))

    assert first_page["items"][-1]["subject_id"] == early_id
    assert [event["subject_id"] for event in second_page["items"]] == [late_id]
    assert (
        expect_json(venue.get("/events", venue.owner_key))["items"]
        == first_page["items"] + second_page["items"]
    )
    assert expect_json(venue.get("/events", venue.owner_key, after=second_page["next"])) == {
        "items": [],
        "next": second_page["next"],
    }


def test_deliveries_match_the_openapi_document(stack, messaging):
    document = expect_json(stack.http.get(f"{stack.url}/openapi.json"))
    schema = document["webhooks"]["event"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    venue = stack.create_venue()
    receiver = messaging.add_webhook(venue)
    booking = venue.book()
    expect_json(venue.post(f"/bookings/{booking['id']}/cancel", venue.owner_key, refund="all"))
    messaging.run_deliveries(venue)

    assert {"hold.created", "booking.cancelled", "refund.requested"} <= set(list_event_types(receiver))
    for _, payload in receiver.received:
        assert list_schema_errors(document, schema, payload) == []
        assert sorted(payload) == sorted(document["components"]["schemas"]["webhook_delivery"]["required"])


def test_webhook_receives_signed_events_of_its_types_and_again_on_replay(stack, messaging):
    venue = stack.create_venue()
    receiver = messaging.add_webhook(venue, types=["booking.*", "payment.received"])
    booking = venue.book()
    messaging.run_deliveries(venue)

    assert list_event_types(receiver) == ["payment.received", "booking.confirmed"]
    event_id, payload = receiver.received[1]
    assert (payload["data"]["subject_id"], payload["data"]["id"]) == (booking["id"], event_id)
    assert payload["data"] in expect_json(venue.get("/events", venue.owner_key))["items"]

    after = str(payload["data"]["position"] - 1)
    assert expect_json(venue.post(f"/webhooks/{receiver.id}/replay", venue.owner_key, after=after)) == {
        "queued": 1,
        "next": None,
    }
    messaging.run_deliveries(venue)
    assert receiver.received[2:] == [(event_id, payload)]


def test_old_webhook_secret_signs_for_one_day_after_rotation(stack, messaging):
    venue = stack.create_venue()
    receiver = messaging.add_webhook(venue, types=["hold.created"])
    new_secret = expect_json(venue.post(f"/webhooks/{receiver.id}/rotate", venue.owner_key))["secret"]
    venue.create_hold()
    messaging.run_deliveries(venue)
    assert len(receiver.received) == 1

    stack.clock.advance(days=1)
    venue.create_hold(starts_at=START)
    messaging.run_deliveries(venue)
    assert len(receiver.received) == 1
    receiver.secret = new_secret
    messaging.run_deliveries(venue, seconds=5)
    assert len(receiver.received) == 2


def test_redirect_is_not_followed_and_410_disables_the_webhook(stack, messaging):
    venue = stack.create_venue()
    receiver, redirect_target = (
        messaging.add_webhook(venue, types=["hold.created"]),
        messaging.mock_server.add_service(MockWebhookReceiver),
    )
    receiver.failures = [(307, "", {"location": redirect_target.url}), (410, "", {})]
    venue.create_hold()

    messaging.run_deliveries(venue)
    messaging.run_deliveries(venue, seconds=5)
    venue.create_hold(starts_at="2027-03-12T10:00:00Z")
    messaging.run_deliveries(venue)

    assert (receiver.request_count, redirect_target.request_count) == (2, 0)
    assert expect_json(venue.get("/webhooks", venue.owner_key))["items"][0]["disabled_at"]
    assert [alert["kind"] for alert in venue.list_rows("alerts")] == ["message_dead"]


def test_webhook_retry_waits_for_retry_after(stack, messaging):
    venue = stack.create_venue()
    receiver = messaging.add_webhook(venue, types=["hold.created"])
    receiver.failures = [(503, "", {"retry-after": "120"})]
    venue.create_hold()
    messaging.run_deliveries(venue)

    messaging.run_deliveries(venue, seconds=119)
    assert receiver.request_count == 1
    messaging.run_deliveries(venue, seconds=1)
    assert len(receiver.received) == 1


def test_loopback_destinations_are_blocked_unless_allowed(stack, messaging):
    venue = stack.create_venue()
    receiver, browser = (
        messaging.add_webhook(venue, types=["booking.confirmed"]),
        messaging.add_push_subscription(venue, venue.owner_key),
    )
    slack = messaging.add_slack_channel(venue, alerts=False)
    del messaging.settings["SLOTKEEPER_ALLOWED_NETWORKS"]
    venue.book()

    messaging.run_deliveries(venue)

    dead_messages = expect_json(venue.get("/messages", venue.owner_key, status="dead"))["items"]
    assert {message["channel"] for message in dead_messages if "not public" in message["last_error"]} == {
        "webhook",
        "push",
        "slack",
    }
    assert receiver.request_count == browser.request_count == slack.request_count == 0
