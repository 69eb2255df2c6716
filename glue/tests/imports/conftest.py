from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support.stack import expect_json


@pytest.fixture
def venue(stack):
    return stack.create_venue(
        tenant={"tiers": ["member"]},
        locations={"main": {"time_zone": "Europe/Berlin"}},
        packs={"ten": {"price": "500", "visits": 10}},
    )


@pytest.fixture
def import_csv(stack, venue, slotkeeper, tmp_path):
    def write_and_import(kind, content, *options):
        path = tmp_path / f"{kind}.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return slotkeeper(stack.settings, "import", kind, path, "--tenant", venue.code, *options)

    return write_and_import


@pytest.fixture
def list_customers(venue):
    def fetch_customers():
        items = expect_json(venue.get("/customers", venue.owner_key))["items"]
        return [(customer["name"], customer["email"], customer["phone"]) for customer in items]

    return fetch_customers


@pytest.fixture
def club_venue(venue):
    """Two courts and a coach. `play` uses a court for one or two hours, and `lesson` also uses the coach."""
    room = venue.definition["resources"]["room"] | {"horizon_days": 1}
    names = {"r1": "Court 1", "r2": "Court 2", "anouk": "Anouk Weber"}
    play = {"name": "Open Play", "resources": ["r1", "r2"], "minutes": 60, "durations": [120], "price": "100"}
    venue.apply(
        resources={code: room | {"name": name} for code, name in names.items()},
        services={
            "play": play,
            "lesson": play | {"name": "Private Lesson", "also": [{"resources": ["anouk"]}]},
        },
    )
    return venue


@pytest.fixture
def list_bookings(venue):
    """Returns each booking's name, service, local start, minutes, resources, total and amount paid."""

    def fetch_bookings():
        rows = []
        for booking_row in sorted(venue.list_rows("bookings"), key=lambda row: row["id"]):
            booking = expect_json(venue.get(f"/bookings/{booking_row['id']}", venue.owner_key))
            start, end = (datetime.fromisoformat(booking[key]) for key in ("starts_at", "ends_at"))
            [hold] = (row for row in venue.list_rows("holds") if row["id"] == booking_row["hold_id"])
            rows.append(
                f"{booking['customer']['name']}: {hold['service']}"
                f" {start.astimezone(ZoneInfo('Europe/Berlin')):%m-%d %H:%M} {(end - start).seconds // 60}"
                f" {'+'.join(hold['resources'])} {booking['price']['total']} {booking['paid']}"
            )
        return rows

    return fetch_bookings
