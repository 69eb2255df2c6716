"""The messages of a stream. To show that none was sent, a test expects a later change as the next message."""

from contextlib import ExitStack
from datetime import datetime

import psycopg
import pytest

from slotkeeper.db.nodes import list_worker_urls
from support.processes import wait_until
from support.sessions import create_hold_by_sql, create_hold_in_session, get_live_channel
from support.stack import EVERY_DAY, START, expect_json, get_problem_code
from support.streams import StreamRejectedError, build_live_url

LATER_START = "2027-03-05T15:00:00Z"


def get_change_and_start(message):
    return message["change"], datetime.fromisoformat(message["from"]).strftime("%Y-%m-%dT%H:%M:%SZ")


@pytest.fixture
def venue(stack):
    return stack.create_venue()


@pytest.fixture
def messages(venue, open_stream, other_server):
    """A stream from a different process than the one that handles the venue's requests."""
    with open_stream(build_live_url(other_server.url, venue.code)) as stream:
        yield stream


def test_hold_is_notified_on_both_processes_without_personal_data(stack, venue, open_stream, messages):
    with open_stream(build_live_url(stack.url, venue.code)) as local_messages:
        venue.create_hold()
        expected = {
            "type": "availability",
            "change": "taken",
            "location": "main",
            "resource": "room",
            "from": "2027-03-05T10:00:00+00:00",
            "to": "2027-03-05T11:00:00+00:00",
        }
        assert next(messages) == next(local_messages) == expected


def test_hold_from_sql_session_is_notified(venue, messages):
    create_hold_by_sql(venue)
    assert get_change_and_start(next(messages)) == ("taken", START)


def test_payment_is_not_notified(venue, messages):
    assert venue.book()["status"] == "confirmed"
    venue.create_hold(starts_at=LATER_START)
    assert [get_change_and_start(next(messages)), get_change_and_start(next(messages))] == [
        ("taken", START),
        ("taken", LATER_START),
    ]


def test_hold_expiry_is_notified_by_its_job(stack, venue, messages):
    hold = venue.create_hold()
    next(messages)
    stack.clock.set(hold["expires_at"])
    stack.clock.advance(minutes=1)
    venue.run_jobs()
    assert get_change_and_start(next(message for message in messages if message["change"] != "changed")) == (
        "freed",
        START,
    )


def test_hold_cancellation_is_notified(venue, messages):
    hold = venue.create_hold()
    expect_json(venue.post(f"/holds/{hold['id']}/cancel", hold["token"]))
    assert [get_change_and_start(next(messages)), get_change_and_start(next(messages))] == [
        ("taken", START),
        ("freed", START),
    ]


def test_change_of_hours_is_notified(venue, messages):
    venue.apply(resources={"room": {"hours": [{"days": EVERY_DAY, "from": "09:00", "to": "12:00"}]}})
    message = next(messages)
    assert (message["change"], message["location"], message["from"]) == ("changed", "main", None)


def test_rolled_back_and_rejected_holds_are_not_notified(stack, venue, messages):
    with psycopg.connect(stack.database.server_url) as session:
        create_hold_in_session(session, venue)
        session.rollback()
    assert get_problem_code(venue.post_hold(discount_code="NONE"))[0] == 422
    venue.create_hold(starts_at=LATER_START)
    assert get_change_and_start(next(messages)) == ("taken", LATER_START)


def test_messages_are_scoped_to_location_and_tenant(stack, open_stream):
    hours = [{"days": EVERY_DAY, "from": "08:00", "to": "20:00"}]
    venue = stack.create_venue(
        locations={"annex": {"time_zone": "UTC"}},
        resources={"loft": {"location": "annex", "hours": hours}},
        services={"shoot": {"resources": ["room", "loft"]}},
    )
    other_venue = stack.create_venue()
    with (
        open_stream(build_live_url(stack.url, venue.code)) as main_stream,
        open_stream(build_live_url(stack.url, venue.code, "annex")) as annex_stream,
        open_stream(build_live_url(stack.url, other_venue.code)) as other_tenant_stream,
    ):
        other_venue.create_hold()
        venue.create_hold(resource="loft")
        venue.create_hold(resource="room", starts_at=LATER_START)
        assert get_change_and_start(next(other_tenant_stream)) == ("taken", START)
        assert next(annex_stream)["resource"] == "loft"
        assert get_change_and_start(next(main_stream)) == ("taken", LATER_START)


def test_malformed_notifications_are_ignored(stack, venue, messages):
    for payload in ["", "[]", '{"resource": ["room"]}', "[" * 7000]:
        stack.query_as_server("select pg_notify(%s, %s)", get_live_channel(venue), payload)
    venue.create_hold()
    assert get_change_and_start(next(messages)) == ("taken", START)


def test_invalid_location_or_tenant_is_rejected(stack, venue, open_stream):
    for tenant, location, expected in [
        (venue.code, "nowhere", (422, "invalid_field")),
        (venue.code, "", (422, "invalid_field")),
        (venue.code, "main%00", (422, "invalid_field")),
        ("unknown", "main", (404, "unknown_tenant")),
    ]:
        with (
            pytest.raises(StreamRejectedError) as rejection,
            open_stream(build_live_url(stack.url, tenant, location)),
        ):
            pass
        assert rejection.value.args == expected


def test_head_request_does_not_block_its_connection(stack, venue):
    assert stack.http.head(build_live_url(stack.url, venue.code)).status_code == 200
    assert stack.http.get(f"{stack.url}/healthz", timeout=5).status_code == 200


def test_sql_session_can_listen(stack, venue):
    with ExitStack() as cleanup:
        # On Citus, a notification is delivered only on its own node.
        urls = [stack.database.server_url, *list_worker_urls(stack.database.server_url)]
        sessions = [cleanup.enter_context(psycopg.connect(url, autocommit=True)) for url in urls]
        for session in sessions:
            session.execute(f"listen {get_live_channel(venue)}")
        venue.create_hold()
        [notification] = wait_until(
            lambda: [item for session in sessions for item in session.notifies(timeout=0)]
        )
    assert '"taken"' in notification.payload
