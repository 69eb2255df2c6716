import os
from unittest import mock

import pytest

from slotkeeper.cli.destination_secrets import put_destination_secrets
from slotkeeper.db.connect import connect
from slotkeeper.devtools.demo.mailbox import run_smtp_server
from slotkeeper.settings import MessageSettings
from slotkeeper.testing.jobs import JobRunner
from slotkeeper.vault import generate_encryption_key
from slotkeeper.worker.messages.push_key import derive_public_key
from support.mock_services import (
    Inbox,
    MockPushService,
    MockSlack,
    MockWebhookReceiver,
    start_mock_http_server,
)
from support.stack import expect_json

PUSH_KEY = generate_encryption_key()


class MessagingHarness:
    """The mock services, and a worker that runs only during `run_deliveries`."""

    def __init__(self, stack, worker, mock_server, inbox, smtp_url):
        self._worker = worker
        self.stack = stack
        self.mock_server = mock_server
        self.inbox = inbox
        self.settings = {
            "SLOTKEEPER_SMTP_URL": smtp_url,
            "SLOTKEEPER_MAIL_FROM": "bookings@example.com",
            "SLOTKEEPER_PUSH_KEY": PUSH_KEY,
            "SLOTKEEPER_ALLOWED_NETWORKS": "127.0.0.1",
            "SLOTKEEPER_GOOGLE_URL": mock_server.url,
        }

    def run_deliveries(self, venue, **elapsed):
        """Advances the clock by `elapsed`, runs the venue's due jobs, and returns the mail that was sent."""
        if elapsed:
            self.stack.clock.advance(**elapsed)
        with mock.patch.dict(os.environ, self.settings):
            self._worker.run_due_jobs(venue.code, MessageSettings.from_environment())
        assert [
            job["last_error"]
            for job in venue.list_rows("jobs")
            if job["queue"] != "core" and job["last_error"]
        ] == []
        return self.inbox.pop_messages()

    def add_webhook(self, venue, **fields):
        receiver = self.mock_server.add_service(MockWebhookReceiver)
        webhook = expect_json(venue.post("/webhooks", venue.owner_key, url=receiver.url, **fields))
        receiver.id, receiver.secret = webhook["id"], webhook["secret"]
        return receiver

    def add_push_subscription(self, venue, token):
        browser = self.mock_server.add_service(
            MockPushService, derive_public_key(self.settings["SLOTKEEPER_PUSH_KEY"])
        )
        expect_json(venue.post("/push_subscriptions", token, **browser.subscription))
        return browser

    def add_slack_channel(self, venue, **options):
        slack = self.mock_server.add_service(MockSlack, self.stack.clock.get_time)
        self._apply_destination(venue, slack.url, slack={"desk": {"url_env": "SECRET"} | options})
        return slack

    def add_google_calendar(self, venue, **options):
        """Adds a Google calendar to the venue, and returns its id."""
        entry = {"calendar_id": f"{venue.code}@group.calendar.example", "key_env": "SECRET"} | options
        self._apply_destination(venue, self.mock_server.google.key_file, google_calendars={"shared": entry})
        return entry["calendar_id"]

    def _apply_destination(self, venue, secret, **section):
        report = venue.apply(**section)
        report |= {name: {} for name in ("slack", "google_calendars") if name not in section}
        with mock.patch.dict(os.environ, SECRET=secret), connect(self.stack.database.server_url) as server:
            list(put_destination_secrets(server, self.stack.vault, report))


@pytest.fixture(scope="session")
def mock_server():
    with start_mock_http_server() as mock_server:
        yield mock_server


@pytest.fixture(scope="module")
def mail_server():
    # Like Amazon SES, it lacks SMTPUTF8.
    with run_smtp_server(inbox := Inbox(), enable_SMTPUTF8=False) as url:
        yield inbox, url


@pytest.fixture(scope="module")
def in_process_worker(shared_stack):
    """Shared between tests, because creating connections and TLS contexts takes longer than the jobs."""
    with JobRunner.start(shared_stack.database.server_url, shared_stack.vault) as runner:
        yield runner


@pytest.fixture
def messaging(stack, in_process_worker, mock_server, mail_server):
    inbox, url = mail_server
    inbox.pop_messages()
    inbox.rcpt_rejections, inbox.data_rejections = [], []
    return MessagingHarness(stack, in_process_worker, mock_server, inbox, url)
