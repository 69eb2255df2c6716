"""Delivery by `slotkeeper worker`, as a real process."""

import threading

import pytest

from slotkeeper.worker.loop import MAX_CONCURRENT_JOBS_PER_QUEUE
from support.payments import create_pending_refund
from support.processes import start_command, wait_until
from support.stack import Stack


@pytest.fixture(scope="module")
def shared_stack(postgres, template):
    """A worker serves every tenant, so this module needs its own database."""
    with postgres.create_database(template) as database, Stack.start(database) as stack:
        yield stack


def start_worker(messaging):
    return start_command(
        messaging.stack.settings | messaging.settings | {"SLOTKEEPER_POOL_SIZE": "2"}, "worker"
    )


def list_unsent_messages(venue):
    return [
        message
        for message in venue.list_rows("messages")
        if message["status"] != "sent" and message["kind"] not in ("reminder", "nudge")
    ]


def test_killed_worker_loses_no_message_and_duplicates_no_calendar_event(stack, messaging):
    venue, google = stack.create_venue(), messaging.mock_server.google
    receiver, calendar_id = (
        messaging.add_webhook(venue, types=["booking.confirmed"]),
        messaging.add_google_calendar(venue),
    )
    response_gate = receiver.response_gate = google.response_gate = messaging.inbox.response_gate = (
        threading.Event()
    )
    venue.book()

    with start_worker(messaging) as process:
        wait_until(
            lambda: receiver.received and google.list_active_events(calendar_id) and messaging.inbox.envelopes
        )
        process.kill()
        process.wait()
    response_gate.set()
    assert len(list_unsent_messages(venue)) == 3

    first_mail, second_mail = messaging.run_deliveries(venue, minutes=3)

    assert list_unsent_messages(venue) == []
    assert first_mail["message-id"] == second_mail["message-id"]
    assert receiver.received == [receiver.received[0]] * 2
    assert len(google.calendars[calendar_id]) == 1


def test_unresponsive_webhook_endpoint_delays_neither_refunds_nor_mail(stack, messaging):
    blocked_venue, other_venue = stack.create_venue(), stack.create_venue()
    receiver = messaging.add_webhook(blocked_venue)
    response_gate = receiver.response_gate = threading.Event()
    blocked_venue.book(starts_at="2027-03-12T10:00:00Z")

    with start_worker(messaging):
        wait_until(lambda: len(receiver.received) == MAX_CONCURRENT_JOBS_PER_QUEUE)
        create_pending_refund(blocked_venue)
        other_venue.book()
        wait_until(lambda: len(messaging.inbox.envelopes) == 3)
        assert [refund["status"] for refund in blocked_venue.list_rows("refunds")] == ["succeeded"]
        assert len(receiver.received) == MAX_CONCURRENT_JOBS_PER_QUEUE
        response_gate.set()
        wait_until(lambda: not list_unsent_messages(blocked_venue))
