"""The worker reads external calendars from a loopback https server."""

import asyncio
import ssl
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network
from zoneinfo import ZoneInfo

import pytest
import trustme

from slotkeeper.worker.calendars import expansion, reader
from support.stack import expect_json

BUSY_START = "2027-03-05T10:00:00+00:00"
BUSY_EVENT = "UID:a\nDTSTART:20270305T100000Z\nDTEND:20270305T110000Z"


def build_calendar(*events):
    components = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{components}END:VCALENDAR\n".replace("\n", "\r\n").encode()


class CalendarHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.request_count += 1
        self.server.is_responding.wait()
        status, headers, body = self.server.responses[self.path]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("content-length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def certificate_authority():
    """Module-scoped, because the shared worker loads its trusted roots once."""
    return trustme.CA()


@pytest.fixture
def calendar_server(messaging, certificate_authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate_authority.issue_cert("127.0.0.1").configure_cert(context)
    with (
        certificate_authority.cert_pem.tempfile() as path,
        ThreadingHTTPServer(("127.0.0.1", 0), CalendarHandler) as server,
    ):
        messaging.settings["SSL_CERT_FILE"] = path
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.responses = {"/secret.ics": (200, {}, build_calendar(BUSY_EVENT))}
        server.request_count = 0
        server.is_responding = threading.Event()
        server.is_responding.set()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.is_responding.set()
        server.shutdown()


@pytest.fixture
def subscribed_venue(stack, calendar_server):
    venue = stack.create_venue()
    url = f"webcal://127.0.0.1:{calendar_server.server_port}/secret.ics"
    expect_json(venue.post("/resources/room/external_calendars", venue.owner_key, url=url))
    return venue


def get_calendar(venue):
    return expect_json(venue.get("/resources/room/external_calendars", venue.owner_key))["calendars"][0]


def is_busy_start_listed(venue):
    query = {"service": "shoot", "from": BUSY_START, "to": "2027-03-05T10:00:01Z"}
    return bool(expect_json(venue.get("/availability", **query))["slots"])


def test_busy_time_stays_off_sale_during_failures(messaging, calendar_server, subscribed_venue, monkeypatch):
    monkeypatch.setattr(reader, "MAX_CALENDAR_BYTES", 1000)
    venue, responses = subscribed_venue, calendar_server.responses
    assert is_busy_start_listed(venue)
    responses["/moved.ics"] = responses["/secret.ics"]
    responses["/secret.ics"] = (302, {"location": "moved.ics"}, b"")
    messaging.run_deliveries(venue)
    assert get_calendar(venue)["status"] == "ok"

    plain_url = f"http://127.0.0.1:{calendar_server.server_port}/moved.ics"
    for response, expected_error in [
        ((404, {}, b""), "status 404"),
        ((302, {"location": "/secret.ics"}, b""), "more than 3 times"),
        ((302, {"location": plain_url}, b""), "not an https URL"),
        ((200, {}, b"x" * 1001), "larger than"),
        ((200, {}, b"<html>Sign in</html>"), "not a complete ICS calendar"),
        ((200, {}, build_calendar("UID:a\nDTSTART:tomorrow")), "invalid event"),
    ]:
        responses["/secret.ics"] = response
        messaging.run_deliveries(venue, minutes=15)
        [alert] = expect_json(venue.get("/alerts", venue.owner_key))["items"]
        assert expected_error in alert["detail"]
        assert "secret" not in alert["detail"]
    assert not is_busy_start_listed(venue)

    responses["/secret.ics"] = (200, {}, build_calendar())
    messaging.run_deliveries(venue, minutes=15)
    assert expect_json(venue.get("/alerts", venue.owner_key))["items"] == []


def test_private_address_is_not_requested(messaging, calendar_server, subscribed_venue):
    messaging.settings["SLOTKEEPER_ALLOWED_NETWORKS"] = ""
    messaging.run_deliveries(subscribed_venue)
    assert "not public" in get_calendar(subscribed_venue)["last_error"]
    assert calendar_server.request_count == 0


def test_download_and_expansion_time_out(messaging, calendar_server, subscribed_venue, monkeypatch):
    endless_event = f"{BUSY_EVENT}\nRRULE:FREQ=SECONDLY"
    calendar_server.responses["/secret.ics"] = (200, {}, build_calendar(endless_event))
    monkeypatch.setattr(reader, "EXPANSION_TIMEOUT_SECONDS", 0.5)
    messaging.run_deliveries(subscribed_venue)
    assert "not expanded within" in get_calendar(subscribed_venue)["last_error"]

    calendar_server.is_responding.clear()
    monkeypatch.setattr(reader, "DOWNLOAD_TIMEOUT_SECONDS", 0.2)
    messaging.run_deliveries(subscribed_venue, minutes=15)
    assert "did not finish within" in get_calendar(subscribed_venue)["last_error"]


def test_slow_expansions_do_not_delay_another_tenant(calendar_server, messaging, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", messaging.settings["SSL_CERT_FILE"])
    url = f"https://127.0.0.1:{calendar_server.server_port}/secret.ics"

    async def run_expansion(_content, time_zone, *_):
        if time_zone == "slow":
            await asyncio.Event().wait()
        return {"events": []}

    async def read_behind_slow_tenant():
        calendar_reader = reader.CalendarReader([ip_network("127.0.0.1")])

        def start_read(tenant):
            call = {"tenant": tenant, "calendar_url": url, "time_zone": tenant, "from": "", "to": ""}
            return asyncio.create_task(calendar_reader.read_calendar(call))

        slow_reads = [start_read("slow") for _ in range(reader.MAX_EXPANSION_PROCESSES)]
        # The second read starts after a complete download, when the slow reads are past theirs.
        results = [await asyncio.wait_for(start_read("fast"), 10) for _ in range(2)]
        assert not any(task.done() for task in slow_reads)
        for task in slow_reads:
            task.cancel()
        await calendar_reader.close()
        return results

    monkeypatch.setattr(reader, "_run_expansion", run_expansion)
    assert asyncio.run(read_behind_slow_tenant()) == [{"events": []}] * 2


def expand_events(*events):
    start, end = datetime(2027, 3, 1, tzinfo=UTC), datetime(2027, 4, 1, tzinfo=UTC)
    return expansion.expand_calendar(build_calendar(*events), ZoneInfo("Asia/Tokyo"), start, end)


def test_expansion_applies_recurrence_time_zones_and_status():
    new_york = "TZID=America/New_York"
    result = expand_events(
        f"UID:weekly\nDTSTART;{new_york}:20270301T090000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;COUNT=4\n"
        f"EXDATE;{new_york}:20270308T090000",
        f"UID:weekly\nRECURRENCE-ID;{new_york}:20270322T090000\nDTSTART;{new_york}:20270322T090000\n"
        "DURATION:PT1H\nSTATUS:CANCELLED",
        "UID:all-day\nDTSTART;VALUE=DATE:20270304",
        "UID:floating\nDTSTART:20270306T100000\nDTEND:20270306T110000",
        f"{BUSY_EVENT}\nTRANSP:TRANSPARENT",
    )
    assert sorted((event["starts_at"][5:16], event["ends_at"][5:16]) for event in result["events"]) == [
        ("03-01T14:00", "03-01T15:00"),
        ("03-03T15:00", "03-04T15:00"),
        ("03-06T01:00", "03-06T02:00"),
        ("03-15T13:00", "03-15T14:00"),
    ]


def test_expansion_includes_the_whole_local_date_of_until():
    result = expand_events(
        "UID:a\nDTSTART;TZID=America/Los_Angeles:20270301T200000\nDURATION:PT1H\n"
        "RRULE:FREQ=DAILY;UNTIL=20270302",
        "UID:b\nDTSTART:20270310T100000\nDURATION:PT1H\nRRULE:FREQ=DAILY;UNTIL=20270311",
    )
    start_times = sorted(event["starts_at"][5:16] for event in result["events"])
    assert start_times == ["03-02T04:00", "03-03T04:00", "03-10T01:00", "03-11T01:00"]


def test_expansion_returns_only_uids_that_can_be_hold_ids():
    uids = ["0123abcd-0123-0123-0123-0123456789ab", f"{'ab' * 16}@google.com", "dentist"]
    result = expand_events(*(BUSY_EVENT.replace("UID:a", f"UID:{uid}") for uid in uids))
    assert [event["id"] for event in result["events"]] == [uids[0], "ab" * 16, None]


@pytest.mark.parametrize(
    "other_lines",
    ["", "FREEBUSY;FBTYPE=FREE:20270306T100000Z/PT1H\nFREEBUSY:20260305T100000Z/20260305T110000Z\n"],
)
def test_expansion_returns_busy_periods_of_vfreebusy(other_lines):
    component = f"BEGIN:VFREEBUSY\nFREEBUSY:20270305T100000Z/PT1H\n{other_lines}END:VFREEBUSY"
    content = f"BEGIN:VCALENDAR\n{component}\nEND:VCALENDAR".encode()
    start, end = datetime(2027, 3, 1, tzinfo=UTC), datetime(2027, 4, 1, tzinfo=UTC)
    assert expansion.expand_calendar(content, ZoneInfo("Asia/Tokyo"), start, end) == {
        "events": [{"starts_at": BUSY_START, "ends_at": "2027-03-05T11:00:00+00:00", "id": None}]
    }


def test_expansion_rejects_too_many_occurrences(monkeypatch):
    monkeypatch.setattr(expansion, "MAX_OCCURRENCES", 10)
    assert "more than 10" in expand_events(f"{BUSY_EVENT}\nRRULE:FREQ=DAILY")["reason"]
