"""What mail providers and mail clients require, and retrying the mail that they rejected."""

import pytest

from slotkeeper.devtools.demo.mailbox import run_smtp_server
from support.mock_services import GMAIL_QUOTA_RESPONSE, Inbox
from support.stack import AMARA, expect_json, get_problem_code


def list_confirmations(venue):
    return [
        message
        for message in expect_json(venue.get("/messages", venue.owner_key))["items"]
        if message["kind"] == "confirmation"
    ]


def create_dead_confirmations(venue, messaging, *days):
    for day in days:
        venue.book(starts_at=f"2027-03-{day:02}T10:00:00Z")
    messaging.inbox.rcpt_rejections = ["550 5.1.1"] * len(days)
    messaging.run_deliveries(venue)
    assert [message["status"] for message in list_confirmations(venue)] == ["dead"] * len(days)


def test_mail_is_sent_after_a_24_hour_quota_ends(stack, messaging):
    venue = stack.create_venue()
    venue.book()
    messaging.inbox.data_rejections = [GMAIL_QUOTA_RESPONSE] * 12
    quota_started_at = stack.clock.get_time()

    messaging.run_deliveries(venue)
    for seconds in (5, 15, 45, 135, 405, 1215, 3645, 10935, 21600, 21600, 21600):
        assert messaging.run_deliveries(venue, seconds=seconds) == []
    unused_rejections, messaging.inbox.data_rejections = messaging.inbox.data_rejections, []

    assert [mail["subject"] for mail in messaging.run_deliveries(venue, hours=6)] == [
        "Booked: shoot, Fri 5 Mar"
    ]
    assert unused_rejections == []
    assert (stack.clock.get_time() - quota_started_at).days == 1


@pytest.mark.parametrize(
    ("response", "expected_status"),
    [
        ("550 5.1.1 User unknown", "dead"),
        ("550 5.2.1 Mailbox disabled", "dead"),
        ("550 No such user", "dead"),
        ("550 5.4.5 Daily user sending limit exceeded", "queued"),
        ("554 5.7.1 Relay access denied", "queued"),
        ("553 5.1.8 Sender address rejected", "queued"),
        ("550 relay not permitted", "queued"),
        ("552 5.2.2 Mailbox full", "queued"),
    ],
)
def test_rcpt_rejection_is_permanent_only_for_an_address_error(stack, messaging, response, expected_status):
    venue = stack.create_venue()
    venue.book()
    messaging.inbox.rcpt_rejections = [response]

    messaging.run_deliveries(venue)

    assert [message["status"] for message in list_confirmations(venue)] == [expected_status]


def test_retry_messages_queues_all_dead_mail_and_clears_its_alerts(stack, messaging):
    venue = stack.create_venue()
    create_dead_confirmations(venue, messaging, 5, 6, 7)
    location_manager = venue.create_api_key("manager", locations=["main"])["secret"]
    assert get_problem_code(venue.post("/messages/retry", location_manager)) == (403, "forbidden")
    assert get_problem_code(venue.post("/messages/retry", venue.owner_key, channel="fax")) == (
        422,
        "invalid_field",
    )
    assert expect_json(venue.post("/messages/retry", venue.owner_key, channel="slack"))["queued"] == 0

    result = expect_json(venue.post("/messages/retry", venue.owner_key, channel="mail"))

    assert result == {"queued": 3, "withdrawn": 0, "has_more": False}
    assert len(messaging.run_deliveries(venue)) == 3
    assert expect_json(venue.get("/alerts", venue.owner_key))["items"] == []


def test_retry_messages_withdraws_the_confirmation_of_a_past_booking(stack, messaging):
    venue = stack.create_venue()
    create_dead_confirmations(venue, messaging, 5, 12)
    stack.clock.set("2027-03-06T00:00:00Z")

    result = expect_json(venue.post("/messages/retry", venue.owner_key))

    assert (result["queued"], result["withdrawn"]) == (1, 1)
    assert [mail["subject"] for mail in messaging.run_deliveries(venue)] == ["Booked: shoot, Fri 12 Mar"]
    assert expect_json(venue.get("/alerts", venue.owner_key))["items"] == []


def test_retry_messages_requeues_at_most_1000_per_call(stack):
    venue = stack.create_venue()
    stack.query_as_admin(
        "insert into booking_data.messages (tenant, id, kind, subject_id, occasion, due_at, status)"
        " select %s, gen_random_uuid(), 'sign_in', gen_random_uuid(), 0, now(), 'dead'"
        " from generate_series(1, 1001)",
        venue.code,
    )

    results = [expect_json(venue.post("/messages/retry", venue.owner_key)) for _ in range(2)]

    assert [(result["queued"], result["has_more"]) for result in results] == [(1000, True), (1, False)]


def test_dead_letters_command_lists_and_retries_dead_mail(stack, messaging, slotkeeper):
    venue = stack.create_venue()
    create_dead_confirmations(venue, messaging, 5, 6, 7)

    def run_dead_letters(*arguments):
        return slotkeeper(stack.settings, "dead-letters", *arguments, "--tenant", venue.code)

    _, *rows = (line.split() for line in run_dead_letters("list").output.splitlines())
    assert [row[1] for row in rows] == ["mail"] * 3
    assert run_dead_letters("retry", rows[0][2]).output == "Jobs requeued: 1.\n"
    assert "No dead letter has kind slack" in run_dead_letters("retry", "--kind", "slack").error
    assert run_dead_letters("retry", "--kind", "mail").output == "Jobs requeued: 2.\n"
    assert len(messaging.run_deliveries(venue)) == 3


def test_invitation_is_an_inline_alternative_and_an_attachment(stack, messaging):
    venue = stack.create_venue()
    booking = venue.book()
    [confirmation] = messaging.run_deliveries(venue)
    expect_json(venue.post(f"/bookings/{booking['id']}/cancel", venue.owner_key, refund="none"))
    [cancellation] = messaging.run_deliveries(venue)

    for mail, method in ((confirmation, "REQUEST"), (cancellation, "CANCEL")):
        alternatives, attachment = mail.iter_parts()
        *bodies, inline = alternatives.iter_parts()
        assert [part.get_content_type() for part in bodies] == ["text/plain", "text/html"]
        assert (inline.get_content_type(), inline.get_param("method")) == ("text/calendar", method)
        assert (inline.get_content_disposition(), attachment.get_filename()) == (None, "invite.ics")
        assert inline.get_content() == attachment.get_content()


@pytest.mark.parametrize(
    ("domain", "expected_domain"),
    [("例え.example", "xn--r8jz45g.example"), ("straße.example", "xn--strae-oqa.example")],
)
def test_international_domain_is_sent_as_punycode(stack, messaging, domain, expected_domain):
    venue = stack.create_venue()
    venue.book(customer=AMARA | {"email": f"amara@{domain}"})

    [mail] = messaging.run_deliveries(venue)

    assert mail["to"] == f"amara@{expected_domain}"


@pytest.mark.parametrize(
    ("email", "expected_error"), [("花子@example.com", "SMTPUTF8"), ("amara@☃.example", "not a valid domain")]
)
def test_undeliverable_address_is_dead_lettered_with_the_cause(stack, messaging, email, expected_error):
    venue = stack.create_venue()
    venue.book(customer=AMARA | {"email": email})

    messaging.run_deliveries(venue)

    [message] = list_confirmations(venue)
    assert message["status"] == "dead"
    assert expected_error in message["last_error"]


def test_non_ascii_local_part_is_sent_through_a_server_with_smtputf8(stack, messaging):
    venue = stack.create_venue()
    venue.book(customer=AMARA | {"email": "花子@example.com"})

    with run_smtp_server(inbox := Inbox(), enable_SMTPUTF8=True) as url:
        messaging.settings["SLOTKEEPER_SMTP_URL"] = url
        messaging.run_deliveries(venue)

    assert [recipients for recipients, _ in inbox.envelopes] == [["花子@example.com"]]
