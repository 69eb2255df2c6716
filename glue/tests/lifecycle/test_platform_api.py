import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.openapi import list_schema_errors
from support.platform import PLATFORM_KEY, list_tables_with_rows, post_platform
from support.processes import wait_until
from support.stack import START, build_auth_headers, build_venue_definition, expect_json, get_problem_code

AVAILABILITY_QUERY = {"service": "shoot", "from": START, "to": "2027-03-06T00:00:00Z"}


def list_tenants(stack, **query):
    url = f"{stack.url}/platform/v1/tenants"
    return stack.http.get(url, params=query, headers=build_auth_headers(PLATFORM_KEY))


def run_deletion_step(stack, code):
    return stack.query_as_server("select booking_ops.delete_tenant(%s, 50)", code)


def assert_no_rows(stack, code):
    for database in (stack.database, stack.big_database):
        with psycopg.connect(database.admin_url) as admin:
            assert list_tables_with_rows(admin, code) == []


def test_platform_routes_and_sign_up_are_closed_by_default(stack):
    assert get_problem_code(list_tenants(stack)) == (401, "invalid_credential")
    assert get_problem_code(post_platform(stack, "/tenants", None)) == (401, "credential_required")
    assert get_problem_code(post_platform(stack, "/sign_ups", None)) == (404, "not_found")
    assert stack.http.get(f"{stack.url}/signup").status_code == 404


def test_owner_key_is_not_a_platform_key(platform_stack):
    venue = platform_stack.create_venue()
    for action in ("", *(f"/{venue.code}/{name}" for name in ("suspend", "resume", "delete"))):
        response = post_platform(platform_stack, f"/tenants{action}", venue.owner_key)
        assert get_problem_code(response) == (401, "invalid_credential")


@pytest.mark.parametrize(
    "body", ["{", "[]", "{}", '{"venue": NaN}', '{"venue": {"a": "\\u0000"}}', '{"a": 1}']
)
def test_create_rejects_invalid_body(platform_stack, body):
    url = f"{platform_stack.url}/platform/v1/tenants"
    response = platform_stack.http.post(url, content=body, headers=build_auth_headers(PLATFORM_KEY))
    assert get_problem_code(response)[0] in (400, 422)


def test_create_waits_for_concurrent_create_and_does_not_replace_it(platform_stack):
    first, second = (build_venue_definition("race", tenant={"name": name}) for name in ("First", "Second"))
    with ThreadPoolExecutor() as threads, psycopg.connect(platform_stack.database.server_url) as session:
        session.execute("select booking_ops.create_tenant(%s)", [json.dumps(first)])
        response = threads.submit(post_platform, platform_stack, "/tenants", venue=second)
        wait_until(platform_stack.database.list_lock_waiters)

    assert get_problem_code(response.result()) == (409, "tenant_exists")
    assert expect_json(platform_stack.http.get(f"{platform_stack.url}/v1/race/catalog"))["name"] == "First"


def test_list_pages_through_all_databases_and_matches_its_schema(platform_stack):
    with psycopg.connect(platform_stack.big_database.server_url) as big:
        big.execute("select booking_ops.apply_venue(%s)", [json.dumps(build_venue_definition("z2"))])
    statuses = [
        post_platform(platform_stack, "/tenants", venue=build_venue_definition(code)).status_code
        for code in ("z1", "z2", "z3")
    ]

    first_page = expect_json(list_tenants(platform_stack, cursor="z", limit=2))
    last_page = expect_json(list_tenants(platform_stack, cursor=first_page["next"], limit=2))

    assert statuses == [201, 409, 201]
    assert [item["code"] for item in first_page["items"] + last_page["items"]] == ["z1", "z2", "z3"]
    assert last_page["next"] is None
    document = expect_json(platform_stack.http.get(f"{platform_stack.url}/openapi.json"))
    content = document["paths"]["/platform/v1/tenants"]["get"]["responses"]["200"]["content"]
    assert list_schema_errors(document, content["application/json"]["schema"], first_page) == []


def test_suspension_invalidates_cached_availability_and_settles_payments(platform_stack):
    venue = platform_stack.create_venue()
    hold = venue.create_hold()
    checkout = venue.open_checkout(hold)
    expect_json(venue.get("/availability", **AVAILABILITY_QUERY))

    assert (
        expect_json(post_platform(platform_stack, f"/tenants/{venue.code}/suspend"))["status"] == "suspended"
    )

    wait_until(lambda: venue.get("/availability", **AVAILABILITY_QUERY).status_code == 409)
    assert get_problem_code(venue.post_hold()) == (409, "tenant_suspended")
    platform_stack.stripe.pay(checkout["url"])
    assert venue.get_hold(hold)["status"] == "booked"
    rejection = post_platform(platform_stack, f"/tenants/{venue.code}/delete")
    assert get_problem_code(rejection) == (409, "money_outstanding")
    assert rejection.json()["causes"] == [
        {"cause": "paid_upcoming_bookings", "count": 1, "amount": 9000, "unit": "USD"}
    ]
    expect_json(post_platform(platform_stack, f"/tenants/{venue.code}/resume"))
    assert expect_json(venue.get("/availability", **AVAILABILITY_QUERY))["slots"]


@pytest.mark.parametrize("has_old_snapshot", [False, True])
def test_deletion_waits_for_sale_in_flight_and_is_then_rejected(platform_stack, has_old_snapshot):
    venue = platform_stack.create_venue()

    def sell_booking():
        session.execute(
            "select booking.confirm_hold(%s, %s, %s, 'cash')", [venue.code, venue.owner_key, hold["id"]]
        )

    hold = venue.create_hold()
    with psycopg.connect(platform_stack.database.server_url) as session:
        if has_old_snapshot:
            session.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            session.execute("select")
        else:
            sell_booking()
        assert {run_deletion_step(platform_stack, venue.code) for _ in range(5)} == {"waiting"}
        if has_old_snapshot:
            sell_booking()

    response = post_platform(platform_stack, f"/tenants/{venue.code}/delete")
    assert get_problem_code(response) == (409, "money_outstanding")
    assert venue.get_hold(hold)["status"] == "booked"


def test_interrupted_deletion_is_finished_by_the_command(platform_stack, slotkeeper):
    venue = platform_stack.create_venue()
    venue.create_hold()
    wait_until(lambda: run_deletion_step(platform_stack, venue.code) == "deleting")
    assert run_deletion_step(platform_stack, venue.code) == "deleting"
    assert f"{venue.code}\tdeleting\t" in slotkeeper(platform_stack.settings, "tenant", "list").output
    move_result = slotkeeper(platform_stack.settings, "tenant", "move", venue.code, "--to", "big")
    assert "is being deleted" in move_result.error

    result = slotkeeper(platform_stack.settings, "tenant", "delete", venue.code)

    assert result == (f"{venue.code} is deleted.\n", None)
    assert_no_rows(platform_stack, venue.code)
    response = post_platform(platform_stack, f"/tenants/{venue.code}/delete")
    assert get_problem_code(response) == (404, "unknown_tenant")


def test_moved_tenant_is_suspended_and_deleted_and_its_code_is_reusable(platform_stack, slotkeeper):
    venue = platform_stack.create_venue()
    assert slotkeeper(platform_stack.settings, "tenant", "move", venue.code, "--to", "big").error is None
    response = post_platform(platform_stack, "/tenants", venue=venue.definition)
    assert get_problem_code(response) == (409, "tenant_exists")
    assert slotkeeper(platform_stack.settings, "tenant", "suspend", venue.code).error is None
    assert get_problem_code(venue.post_hold()) == (409, "tenant_suspended")

    # The command deletes it, so the server still has a cached route to big.
    assert slotkeeper(platform_stack.settings, "tenant", "delete", venue.code).error is None

    assert_no_rows(platform_stack, venue.code)
    new_key = expect_json(post_platform(platform_stack, "/tenants", venue=venue.definition))["owner_key"]
    assert venue.post_hold().status_code == 201
    assert expect_json(venue.get("/me", new_key))["role"] == "owner"
    assert get_problem_code(venue.get("/me", venue.owner_key)) == (401, "invalid_credential")


def test_create_command_does_not_replace_a_tenant(platform_stack, slotkeeper, tmp_path):
    path = tmp_path / "venue.toml"
    path.write_text('[tenant]\ncode = "command"\ncurrency = "EUR"\n')

    first, second = (slotkeeper(platform_stack.settings, "tenant", "create", path) for _ in range(2))

    assert first.output.splitlines()[-1].startswith("key_")
    assert "already has this code" in second.error
