"""Runs the PostgREST guide on a model of a Supabase project. Roles are global, so it has its own cluster."""

import json
import re
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from psycopg.conninfo import make_conninfo
from psycopg.errors import InsufficientPrivilege, ReadOnlySqlTransaction

from demo.process import run_bash
from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.testing.databases import Database, mark_test_database
from support.manual import list_code_blocks
from support.postgrest import call_rpc
from support.stack import AMARA, Stack, Venue, expect_json

PAGE = "guides/postgrest.md"
SUPABASE_SQL = Path(__file__).parents[1] / "support" / "supabase.sql"
VENUE_SQL, *FUNCTION_SQL, OPENID_CONNECT_SQL = list_code_blocks(PAGE, "sql")


class GuideVenue(Venue):
    """The tenant that the guide creates, with a Stripe account."""

    def __init__(self, stack, owner_key):
        self.stack, self.code, self.owner_key, self.accounts = stack, "club", owner_key, {}
        self.url = f"{stack.url}/v1/club"
        self.account = self.add_account("main")


class Project:
    def __init__(self, venue):
        self.venue = venue
        self.stack = venue.stack
        self._day_offsets = count(2)

    def connect(self, role):
        return self.stack.connect(make_conninfo(self.stack.database.admin_url, user=role))

    def call(self, claims, function, *, method="POST", headers=None, **arguments):
        """Call a function of the api schema, as `anon` if `claims` is None."""
        role = "anon" if claims is None else "authenticated"
        with self.connect("authenticator") as connection:
            body = call_rpc(
                connection,
                f"api.{function}",
                arguments,
                role=role,
                claims=claims,
                headers=headers,
                method=method,
            )
        assert not re.search(r"(key|customer)_[0-9a-f]{32}", json.dumps(body))
        return body

    def sign_up(self, email, *, is_confirmed=True):
        """Create a user with a session, and return the claims of their JWT."""
        metadata = {"full_name": "Uma", "email_verified": True}
        claims = {"sub": str(uuid4()), "session_id": str(uuid4()), "email": email, "user_metadata": metadata}
        self.stack.query_as_admin(
            "insert into auth.users values (%s, %s, case when %s then now() end, %s)",
            *(claims["sub"], email, is_confirmed, json.dumps(metadata)),
        )
        self.stack.query_as_admin(
            "insert into auth.sessions values (%s, %s)", claims["session_id"], claims["sub"]
        )
        return claims

    def allocate_slot(self):
        day = datetime.now(UTC).date() + timedelta(days=next(self._day_offsets))
        return {"service": "tennis", "starts_at": f"{day}T10:00:00Z"}

    def book(self, claims):
        """Hold and pay for a slot. Return the ids of the hold, the checkout and the booking."""
        hold = self.call(claims, "create_hold", **self.allocate_slot())
        checkout = self.call(claims, "open_checkout", hold_id=hold["id"])
        self.venue.run_jobs()
        self.stack.stripe.pay(self.call(claims, "get_checkout", checkout_id=checkout["id"])["url"])
        paid_checkout = self.call(claims, "get_checkout", checkout_id=checkout["id"])
        return hold["id"], checkout["id"], paid_checkout["booking_id"]

    def list_booking_ids(self, claims):
        return [booking["id"] for booking in self.call(claims, "list_bookings")["items"]]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("supabase")
    with Cluster(directory / "cluster", {"fsync": "off"}) as cluster:
        with psycopg.connect(cluster.get_url()) as superuser:
            superuser.execute("create role supabase_admin login superuser password 'test'")
        urls = {
            role: make_conninfo(cluster.get_url(), user=role, password="test")
            for role in ("supabase_admin", "postgres", "slotkeeper_owner", "slotkeeper_server")
        }
        with psycopg.connect(urls["supabase_admin"]) as superuser:
            superuser.execute(SUPABASE_SQL.read_text())

        run_bash(*list_code_blocks(PAGE, "sh"), directory, ADMIN_URL=urls["postgres"])
        with psycopg.connect(urls["postgres"], autocommit=True) as admin:
            (owner_key,) = admin.execute(VENUE_SQL).fetchone()
            admin.execute("".join(FUNCTION_SQL))
            admin.execute("alter role slotkeeper_server password 'test'")
        # An upgrade keeps the guide's functions and grants working.
        migrate(urls["postgres"])

        database = Database(
            "postgres", urls["supabase_admin"], urls["slotkeeper_owner"], urls["slotkeeper_server"]
        )
        mark_test_database(database.admin_url, database.name)
        with Stack.start(database) as stack:
            venue = GuideVenue(stack, owner_key)
            yield Project(venue)
            assert venue.list_violations() == []


def catch_error(function, *arguments, **keywords):
    """Return the SQLSTATE that the call raises, and the problem's code if it has one."""
    with pytest.raises(psycopg.Error) as raised:
        function(*arguments, **keywords)
    return raised.value.sqlstate, json.loads(raised.value.diag.message_detail or "{}").get("code")


def test_user_holds_pays_lists_and_cancels(project):
    user = project.sign_up("uma@example.com")
    *_, booking_id = project.book(user)

    [booking] = project.call(user, "list_bookings", method="GET")["items"]
    assert (booking["id"], booking["status"], booking["paid"]) == (booking_id, "confirmed", 4000)
    assert booking["customer"] == {"name": "Uma", "email": "uma@example.com", "phone": None}

    assert project.call(user, "cancel_booking", booking_id=booking_id)["status"] == "cancelled"
    project.venue.run_jobs()
    assert [refund["amount"] for refund in project.venue.list_stripe_objects("refund")] == [4000]


def test_hold_has_no_token_and_is_idempotent(project):
    user = project.sign_up("retry@example.com")
    arguments = project.allocate_slot() | {"attendees": ["Noor"], "idempotency_key": "first"}

    hold = project.call(user, "create_hold", **arguments)

    assert "token" not in hold
    assert project.call(user, "create_hold", **arguments) == hold
    arguments["idempotency_key"] = "second"
    assert catch_error(project.call, user, "create_hold", **arguments) == ("PT409", "slot_full")


def test_another_subject_cannot_access_booking(project):
    hold_id, checkout_id, booking_id = project.book(project.sign_up("buyer@example.com"))
    other_user = project.sign_up("other@example.com")

    assert project.list_booking_ids(other_user) == []
    for function, arguments in {
        "open_checkout": {"hold_id": hold_id},
        "get_checkout": {"checkout_id": checkout_id},
        "cancel_booking": {"booking_id": booking_id},
    }.items():
        assert catch_error(project.call, other_user, function, **arguments) == ("PT404", "not_found")


def test_claims_are_useless_without_grant(project):
    user = project.sign_up("granted@example.com")
    assert project.list_booking_ids(user) == []
    project.stack.query_as_admin("create role analyst login password 'test' in role pg_read_all_data")
    project.stack.query_as_admin("grant execute on all functions in schema booking to analyst")

    for login, role in [("analyst", "analyst"), ("authenticator", "anon"), ("authenticator", "service_role")]:
        for function in ("api.list_bookings", "private.get_customer_token"):
            with pytest.raises(InsufficientPrivilege), project.connect(login) as connection:
                call_rpc(connection, function, {}, role=role, claims=user)


def test_api_roles_cannot_call_trusted_functions(project):
    assert not project.stack.query_as_admin("""
        select role, oid::regproc
        from pg_proc, unnest('{anon,authenticated,service_role,authenticator}'::name[]) role
        where pronamespace::regnamespace::text ~ '^booking_' and has_function_privilege(role, oid, 'execute')
          and oid <> 'booking_report.check_access'::regproc  -- It only raises an error.
    """)


def test_only_confirmed_email_links_guest_booking(project):
    hold = project.call(None, "create_guest_hold", customer=AMARA, **project.allocate_slot())
    checkout = project.call(None, "open_guest_checkout", hold_id=hold["id"], hold_token=hold["token"])
    project.venue.run_jobs()
    checkout = project.call(None, "get_guest_checkout", checkout_id=checkout["id"], hold_token=hold["token"])
    project.stack.stripe.pay(checkout["url"])

    unconfirmed_user = project.sign_up(AMARA["email"], is_confirmed=False)
    *_, booking_id = project.book(unconfirmed_user)

    assert project.list_booking_ids(unconfirmed_user) == [booking_id]
    assert project.list_booking_ids(project.sign_up(AMARA["email"])) == [
        project.venue.get_hold(hold)["booking_id"]
    ]


def test_anonymous_visitor_lists_slots_with_get(project):
    starts_at = datetime.fromisoformat(project.allocate_slot()["starts_at"])
    time_range = {"from": starts_at, "to": starts_at + timedelta(minutes=1)}

    [slot] = project.call(None, "list_slots", method="GET", service="tennis", **time_range)

    assert (datetime.fromisoformat(slot["starts_at"]), slot["remaining"]) == (starts_at, 1)


def test_guest_hold_limit_is_counted_by_network(project):
    def create_hold(address):
        customer = {"name": "Guest", "email": f"{uuid4()}@example.com"}
        headers = {"cf-connecting-ip": address}
        return project.call(
            None, "create_guest_hold", headers=headers, customer=customer, **project.allocate_slot()
        )

    create_hold("2001:db8::1")
    create_hold("2001:db8::2")

    assert catch_error(create_hold, "2001:db8::3")[1] == "too_many_holds"
    assert create_hold("192.0.2.1")["status"] == "active"


def test_first_call_fails_as_get(project):
    with pytest.raises(ReadOnlySqlTransaction):
        project.call(project.sign_up("reader@example.com"), "list_bookings", method="GET")


def test_jwt_is_rejected_after_sign_out(project):
    user = project.sign_up("leaver@example.com")
    assert project.list_booking_ids(user) == []

    project.stack.query_as_admin("delete from auth.sessions where id = %s", user["session_id"])

    assert catch_error(project.list_booking_ids, user) == ("PT401", None)
    assert catch_error(project.list_booking_ids, {}) == ("PT401", None)


def test_erasure_removes_subject_and_email(project):
    user, venue = project.sign_up("erased@example.com"), project.venue
    project.book(user)

    project.stack.query_as_admin("delete from auth.users where id = %s", user["sub"])
    [customer] = expect_json(venue.get("/customers", venue.owner_key, external_id=f"jwt:{user['sub']}"))[
        "items"
    ]
    expect_json(venue.post(f"/customers/{customer['id']}/erase", venue.owner_key))

    assert catch_error(project.list_booking_ids, user) == ("PT401", None)
    assert not re.search(f"{user['sub']}|{user['email']}", str(venue.dump_rows()))


@pytest.mark.parametrize("is_verified", [True, False, None])
def test_openid_connect_mapping_requires_email_verified(project, is_verified):
    venue, email = project.venue, f"{uuid4()}@example.com"
    customer = expect_json(venue.post("/customers", venue.owner_key, name="Ivo", email=email))
    claims = {"sub": f"provider|{uuid4()}", "email": email, "email_verified": is_verified}

    with project.connect("supabase_admin") as connection:
        connection.execute(OPENID_CONNECT_SQL)
        token = call_rpc(connection, "private.get_customer_token", {}, role="authenticated", claims=claims)
        connection.rollback()

    assert (customer["id"].replace("-", "") in token) == bool(is_verified)
