"""The documented routes and the shapes of their responses."""

from datetime import datetime, timedelta

from support.stack import AMARA, START, expect_json, get_problem_code

PRICE = {"currency": "USD", "subtotal": 30000, "discount": 4500, "total": 25500, "deposit": 7650}


def test_availability_lists_start_end_and_remaining_capacity(stack):
    venue = stack.create_venue(resources={"room": {"capacity": 2}})
    venue.create_hold()

    response = venue.get(
        "/availability",
        service="shoot",
        **{"from": "2027-03-05T19:30:00+09:00", "to": "2027-03-05T11:30:00Z"},
    )

    assert expect_json(response)["slots"] == [
        {"starts_at": "2027-03-05T10:30:00+00:00", "ends_at": "2027-03-05T11:30:00+00:00", "remaining": 1},
        {"starts_at": "2027-03-05T11:00:00+00:00", "ends_at": "2027-03-05T12:00:00+00:00", "remaining": 2},
    ]


def test_hold_has_quoted_price_token_and_ten_minute_expiry(stack):
    venue = stack.create_venue(discount_codes={"SAKURA": {"percent_off": 15}})
    quote = expect_json(venue.post("/quotes", service="shoot", starts_at=START, discount_code="SAKURA"))

    requested_at = stack.clock.get_time()
    response = venue.post_hold(discount_code="SAKURA")

    hold = response.json()
    assert (response.status_code, hold["status"]) == (201, "active")
    assert response.headers["cache-control"] == "no-store"
    assert hold["price"] == quote["price"]
    assert hold["price"].items() >= PRICE.items()
    assert (
        requested_at
        <= datetime.fromisoformat(hold["expires_at"]) - timedelta(minutes=10)
        <= stack.clock.get_time()
    )
    assert venue.get_hold(hold) == hold | {"token": None}


def test_held_slot_conflicts_until_hold_is_cancelled(stack):
    venue = stack.create_venue()
    hold = venue.create_hold()
    assert get_problem_code(venue.post_hold()) == (409, "slot_full")

    assert expect_json(venue.post(f"/holds/{hold['id']}/cancel", hold["token"]))["status"] == "cancelled"

    assert venue.post_hold().status_code == 201


def test_booking_is_visible_only_to_its_token_and_staff(stack):
    venue = stack.create_venue()
    booking = venue.book()
    path = f"/bookings/{booking['id']}"

    staff_view = expect_json(venue.get(path, venue.owner_key))

    assert staff_view.keys() >= {"id", "status", "starts_at", "ends_at", "price", "paid", "refunded", "due"}
    assert expect_json(venue.get(path, booking["token"])) == staff_view | {
        "customer_id": None,
        "allowed_actions": ["cancel_booking", "move_booking"],
    }
    assert get_problem_code(venue.get(path)) == (401, "credential_required")
    assert venue.get(path).headers["www-authenticate"] == "Bearer"
    assert get_problem_code(
        venue.get(path, venue.create_hold(starts_at="2027-03-05T15:00:00Z")["token"])
    ) == (
        404,
        "not_found",
    )
    assert get_problem_code(venue.get(path, stack.create_venue().owner_key)) == (401, "invalid_credential")


def test_customers_are_paginated_by_cursor_with_text_unchanged(stack):
    venue = stack.create_venue()
    names = ["佐藤 🌸", 'O\'Brien "Bo" \\ %s <b>', "名" * 200]
    for index, name in enumerate(names):
        expect_json(venue.post("/customers", venue.owner_key, name=name, email=f"{index}@example.com"))

    first_page = expect_json(venue.get("/customers", venue.owner_key, limit=2))
    last_page = expect_json(venue.get("/customers", venue.owner_key, limit=2, cursor=first_page["next"]))

    assert [customer["name"] for customer in first_page["items"] + last_page["items"]] == names
    assert first_page["items"][0].keys() >= {"id", *AMARA}
    assert last_page["next"] is None


def test_unknown_path_or_method_returns_problem(stack):
    venue = stack.create_venue()

    assert get_problem_code(venue.get("/nothing")) == (404, "not_found")
    assert get_problem_code(venue.get("/holds")) == (405, "method_not_allowed")
    assert venue.get("/holds").headers["allow"] == "POST"


def test_healthz_is_served_and_root_lists_no_tenants(stack):
    assert expect_json(stack.http.get(f"{stack.url}/healthz")) == {"status": "ok"}
    assert get_problem_code(stack.http.get(f"{stack.url}/")) == (404, "not_found")
