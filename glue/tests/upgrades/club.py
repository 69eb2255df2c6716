"""Populates the tenant `club` with one record of each kind that an upgrade must preserve."""

import json
from datetime import date, timedelta

from support.mock_services import MockPushService, MockService, MockWebhookReceiver
from support.processes import run_command
from support.stack import EVERY_DAY, NOW, Venue, expect_json

HOURS = [{"days": EVERY_DAY, "from": "08:00", "to": "20:00"}]
SERVICE = {"minutes": 60, "price": "100.00"}
VENUE = {
    "tenant": {"cancellation": [{"notice_minutes": 1440, "return_percent": 100}], "tiers": ["member"]},
    "resources": {
        code: {"location": "main", "hours": HOURS, "step_minutes": 60, "horizon_days": 16}
        for code in ("room", "court", "studio")
    },
    "services": {
        "tennis": SERVICE | {"resources": ["court"], "waitlist": True},
        "yoga": SERVICE | {"resources": ["studio"], "seats": 4},
    },
    "packs": {"ten": {"price": "800.00", "visits": 10, "valid_days": 8}},
    "add_ons": {"prints": {"price": "20.00"}},
    "discount_codes": {"SPRING": {"percent_off": 10}},
    "quotas": {"weekly": {"per_week": 20}},
    "slack": {"desk": {"url_env": "SLACK_URL"}},
    "google_calendars": {"shared": {"calendar_id": "club@group.calendar.example", "key_env": "GOOGLE_KEY"}},
}
IMPORT_FILES = {
    "customers": "name,email,tier\nJosé Álvarez,jose@example.com,member\n",
    "credits": "email,amount\njose@example.com,25.00\n",
    "bookings": "name,email,service,starts_at,paid\n"
    "José Álvarez,jose@example.com,tennis,2027-03-09 10:00,40\n",
}


def format_time(day, hour):
    """`day` counts from the recording's date, which is day 1."""
    return f"{date.fromisoformat(NOW[:10]) + timedelta(day - 1)}T{hour:02}:00:00Z"


def build_contact(name):
    return {"name": name, "email": f"{name.lower()}@example.com"}


class Club:
    """Each `add_` method stores the ids and credentials that the tests need in `self.records`."""

    def __init__(self, stack, http_server):
        self.stack = stack
        self.http_server = http_server
        self.venue = Venue(stack, "club", VENUE | {"slack": None, "google_calendars": None})
        self.records = {"owner_key": self.venue.owner_key, "bookings": {}}

    def post(self, path, **body):
        return expect_json(self.venue.post(path, self.venue.owner_key, **body))

    def book(self, name, day, hour, **fields):
        fields = {"service": "tennis", "customer": build_contact(name.title())} | fields
        booking = self.venue.book(starts_at=format_time(day, hour), **fields)
        self.records["bookings"][name] = {"id": booking["id"], "token": booking["token"]}
        return f"/bookings/{booking['id']}"

    def add_destinations(self, put_secrets, push_public_key):
        slack, receiver = self.http_server.add_service(MockService), self.http_server.add(MockWebhookReceiver)
        push_service = self.http_server.add_service(MockPushService, push_public_key)
        put_secrets(
            self.venue.apply(**VENUE), SLACK_URL=slack.url, GOOGLE_KEY=self.http_server.google.key_file
        )
        self.post("/push_subscriptions", **push_service.subscription)
        self.post(
            "/mail_templates", kind="reminder", language="en", subject="Recorded reminder for {{ name }}"
        )
        self.records |= {
            "venue_file": self.venue.definition,
            "webhook_secret": self.post("/webhooks", url=receiver.url)["secret"],
            "google_key": json.loads(self.http_server.google.key_file)["private_key"],
            "destination_urls": {"slack": slack.url, "webhook": receiver.url, "push": push_service.url},
        }

    def add_bookings(self):
        self.book("paid", 5, 9)
        self.book("reminded", 4, 9)
        self.book("deposit", 5, 9, service="shoot", add_ons=["prints"], discount_code="SPRING")
        self.post(self.book("moved", 5, 10) + "/move", starts_at=format_time(6, 10))
        self.post(self.book("refunded", 5, 11) + "/refunds", amount=2500)
        self.post(self.book("cancelled", 5, 12) + "/cancel")
        self.post(
            self.book("annotated", 5, 13) + "/reference", external_id="A-1", metadata={"source": "desk"}
        )
        finished_booking = self.post(self.book("finished", 1, 8, service="shoot") + "/finish")
        self.records["pay_token"] = finished_booking["pay_url"].rpartition("/")[2]
        [payment] = expect_json(
            self.venue.get(self.book("disputed", 5, 14) + "/payments", self.venue.owner_key)
        )["payments"]
        self.stack.stripe.open_dispute(payment["payment_intent"], respond_within=timedelta(30))

    def add_removed_service(self):
        self.venue.apply(services={"portrait": SERVICE | {"resources": ["room"]}})
        self.book("retired", 9, 9, service="portrait")
        self.venue.apply(services={"portrait": None})

    def add_credit(self):
        for name, hour, operation, body in (
            ("visit", 9, "packs", {"pack": "ten", "method": "cash"}),
            ("credit", 10, "credit", {"amount": 25000}),
        ):
            customer = self.post("/customers", **build_contact(name.title()))
            path = f"/customers/{customer['id']}"
            self.post(f"{path}/{operation}", **body)
            token = self.post(f"{path}/token", revoke_earlier=True)["token"]
            hold = self.venue.create_hold(
                token, service="tennis", starts_at=format_time(7, hour), customer=None
            )
            checkout = expect_json(self.venue.post(f"/holds/{hold['id']}/checkout", token, use_credit=True))
            self.records["bookings"][name] = {"id": checkout["booking_id"], "token": token}
            self.records[f"{name}_customer"] = {"id": customer["id"], "token": token}

    def add_series(self):
        rule = {"service": "tennis", "starts_on": format_time(3, 0)[:10]}
        prepaid_series = self.post(
            "/series", **rule, time="17:00", count=2, payment="upfront", customer=build_contact("Prepaid")
        )
        self.stack.stripe.pay(self.post(f"/series/{prepaid_series['id']}/checkout")["url"])
        rolling_series = self.post(
            "/series", **rule, time="18:00", count=4, customer=build_contact("Rolling")
        )
        self.records |= {"prepaid_series_id": prepaid_series["id"], "rolling_series_id": rolling_series["id"]}

    def add_classes(self):
        for name, hour, override in (("class", 10, False), ("override_class", 21, True)):
            response = self.post(
                "/classes", service="yoga", starts_at=format_time(6, hour), override=override
            )
            self.records[f"{name}_id"] = response["classes"][0]["id"]
        self.book("seat", 6, 10, service="yoga")

    def add_waitlist_entry(self):
        self.book("contested", 8, 9)
        body = {"service": "tennis", "starts_at": format_time(8, 9), "customer": build_contact("Waiting")}
        self.records["waitlist_entry"] = expect_json(self.venue.post("/waitlist", **body))

    def add_closure(self):
        period = {"from": format_time(11, 8), "to": format_time(11, 12)}
        closure = self.post("/closures", location="main", resources=["court"], reason="Resurfacing", **period)
        self.records["closure_id"] = closure["id"]

    def add_imported_rows(self, directory):
        for kind, text in IMPORT_FILES.items():
            (path := directory / f"{kind}.csv").write_text(text, encoding="utf-8")
            result = run_command(self.stack.settings, "import", kind, path, "--tenant", "club")
            assert result.returncode == 0, result.stdout + result.stderr
        self.records["import_files"] = IMPORT_FILES

    def add_credentials(self):
        keys = {
            role: self.venue.create_api_key(role, email=f"{role}@example.com")["secret"]
            for role in ("manager", "provider", "backend")
        }
        revoked_key = self.venue.create_api_key("owner")
        self.post(f"/keys/{revoked_key['id']}/revoke")
        booking_id = self.records["bookings"]["paid"]["id"]
        booking_path = f"/bookings/{self.records['bookings']['annotated']['id']}/token"
        revoked_token = self.post(booking_path)["token"]
        self.records["bookings"]["annotated"]["token"] = self.post(booking_path, revoke_earlier=True)["token"]
        used_code = self._create_sign_in_code("manager@example.com", is_staff=True)
        self.records |= {
            "api_keys": keys,
            "revoked_credentials": [revoked_key["secret"], revoked_token],
            "booking_token": self.post(f"/bookings/{booking_id}/token")["token"],
            "feed_token": self.post("/calendar_feeds", location="main")["token"],
            "staff_token": expect_json(self.venue.post("/sign_ins", code=used_code))["token"],
            "used_sign_in_code": used_code,
            "sign_in_codes": {
                "manager": self._create_sign_in_code("manager@example.com", is_staff=True),
                "customer": self._create_sign_in_code("paid@example.com", is_staff=False),
            },
        }

    def add_unfinished_work(self):
        """Must be called last, so that its jobs stay pending in the recording."""
        self.post(self.book("unrefunded", 5, 15) + "/cancel")
        for name, hour in (("open_checkout", 9), ("abandoned_checkout", 10)):
            hold = self.venue.create_hold(service="tennis", starts_at=format_time(12, hour))
            self.records[name] = {
                "hold": hold,
                "session_id": self.venue.open_checkout(hold)["url"].rpartition("/")[2],
            }
        statement = (
            "select id::text from booking.create_hold('club', null, 'tennis', "
            f"'{format_time(12, 11)}', ('Sql', 'sql@example.com', null), "
            "idempotency_key => 'recorded-in-sql')"
        )
        self.records["sql_hold"] = {"statement": statement, "id": self.stack.query_as_server(statement)}

    def list_read_paths(self):
        """The owner's GET requests whose responses an upgrade must not change."""
        records = self.records
        bookings = [f"/bookings/{booking['id']}" for booking in records["bookings"].values()]
        customers = [f"/customers/{records[f'{name}_customer']['id']}" for name in ("visit", "credit")]
        return [
            *(path + suffix for path in bookings for suffix in ("", "/payments")),
            *(path + suffix for path in customers for suffix in ("", "/credit")),
            *(f"/series/{records[f'{name}_series_id']}" for name in ("prepaid", "rolling")),
            *(f"/classes/{records[f'{name}_id']}/roster" for name in ("class", "override_class")),
            *("/catalog", "/customers", "/disputes", "/keys", "/webhooks", "/closures?location=main"),
            f"/availability?service=tennis&from={format_time(2, 0)}&to={format_time(12, 0)}",
        ]

    def _create_sign_in_code(self, email, *, is_staff):
        link = self.stack.query_as_server(
            "select booking_ops.create_sign_in_link('club', %s, %s)", email, is_staff
        )
        return link.partition("#sign_in=")[2]
