import json
from contextlib import contextmanager

import psycopg
import pytest

from support.stack import expect_json, get_problem_code

FILES = {
    "customers": "name,email,tier\nAmara,amara@example.com,member\nBo,bo@example.com,\n",
    "credits": """name,email,amount,pack,visits,expires_on
Amara,amara@example.com,12.50,,,2027-06-30
,amara@example.com,,ten,3,
""",
    "bookings": """name,email,service,starts_at,total,paid
Amara,amara@example.com,shoot,2027-03-05 11:00,250,90
Walk-in,,shoot,2028-03-05 11:00,,0
""",
}


@pytest.mark.parametrize("kind", FILES)
def test_dry_run_writes_nothing_and_a_second_import_adds_nothing(import_csv, venue, kind):
    original_rows = venue.dump_rows()
    assert "2 to add, 0 unchanged" in import_csv(kind, FILES[kind], "--dry-run").output
    assert venue.dump_rows() == original_rows
    assert "2 added, 0 unchanged" in import_csv(kind, FILES[kind]).output

    tables = ("customers", "credit_entries", "bookings", "payments")
    imported_rows = [venue.list_rows(table) for table in tables]
    assert "0 added, 2 unchanged" in import_csv(kind, FILES[kind]).output
    assert [venue.list_rows(table) for table in tables] == imported_rows


def test_imported_credit_has_its_amount_and_expiry(import_csv, venue):
    import_csv("credits", FILES["credits"])
    [amara] = venue.list_rows("customers")
    credit = expect_json(venue.get(f"/customers/{amara['id']}/credit", venue.owner_key))
    assert (credit["money"], credit["visits"]) == (1250, 3)
    assert credit["lots"][0]["expires_at"].startswith("2027-06-30T22:00")
    assert (
        "line 2: This row was imported before"
        in import_csv("credits", FILES["credits"].replace("12", "13")).error
    )


def test_imported_booking_occupies_its_slot_and_has_the_unpaid_balance_due(import_csv, venue):
    import_csv("bookings", FILES["bookings"])
    booking = expect_json(venue.get(f"/bookings/{venue.list_rows('bookings')[0]['id']}", venue.owner_key))
    assert (booking["status"], booking["paid"], booking["due"]) == ("confirmed", 9000, 16000)
    assert get_problem_code(venue.post_hold()) == (409, "slot_full")
    revenue = expect_json(
        venue.get("/reports/revenue", venue.owner_key, **{"from": "2027-02-28", "to": "2027-03-09"})
    )
    assert list(revenue.values()) == [[]]


def test_every_error_is_listed_by_line_and_column_and_nothing_is_written(import_csv, venue):
    venue.create_hold()
    original_rows = venue.dump_rows()
    content = """Name,Email,Service,Start,Paid
Good,good@example.com,shoot,2027-03-06 10:00,0
"Two
lines",nonsense,shoot,soon,-5
Clash,,shoot,2027-03-06 10:00,0
Held,,shoot,2027-03-05 11:00,0
Night,,shoot,2027-03-06 03:00,0
Past,,shoot,2027-02-06 10:00,0
Lost,,dance,2027-03-06 12:00,0
Rich,,shoot,2027-03-06 13:00,301
Good,good@example.com,shoot,2027-03-06 10:00,0
Skipped,,shoot,2027-03-28 02:30,0
Twice,,shoot,2027-10-31 02:30,0
,,,,5
"""
    *errors, summary = import_csv("bookings", content).error.splitlines()
    expected_errors = [
        (3, "Email", "address"),
        (3, "Start", "a date and a time"),
        (3, "Paid", "zero or more"),
        (5, "Start", "is taken"),
        (6, "Start", "is taken"),
        (7, "Start", "--override"),
        (9, "Service", "services"),
        (10, "Paid", "more than the price"),
        (11, "external_id", "line 2"),
        (12, "Start", "does not exist"),
        (13, "Start", "happens twice"),
        (14, "Service", "--default service"),
    ]
    for error, (line, column, cause) in zip(errors, expected_errors, strict=True):
        assert error.startswith(f"line {line}, column '{column}':")
        assert cause in error
    assert summary == "Nothing was written. Errors: 12."
    assert venue.dump_rows() == original_rows


def test_override_bypasses_hours_but_never_occupancy(import_csv):
    format_csv = "name,service,starts_at,paid\n{},shoot,2027-03-06 03:{},0\n".format
    assert import_csv("bookings", format_csv("Owl", "10"), "--override").error is None
    assert "is taken" in import_csv("bookings", format_csv("Lark", "40"), "--override").error


def test_second_name_for_an_email_is_reported_and_does_not_rename_the_customer(import_csv, list_customers):
    import_csv("customers", "name,email\nBo,bo@example.com\n")
    output = import_csv(
        "customers", "name,email\nRob,BO@example.com\nAl,al@example.com\nCy,al@example.com"
    ).output
    assert "1 added, 1 unchanged, 1 skipped" in output
    assert "Note on line 2: the customer with this email has another name" in output
    assert "Skipped line 4: an earlier line has the same email" in output
    assert list_customers() == [("Bo", "bo@example.com", None), ("Al", "al@example.com", None)]


def test_import_does_not_update_the_resource_row_for_each_booking(import_csv, venue):
    rows = "".join(f"P,shoot,2027-03-{day:02} 10:00,0\n" for day in range(2, 22))
    [original_resource] = venue.list_rows("resources")
    assert "20 added" in import_csv("bookings", "name,service,starts_at,paid\n" + rows).output
    assert venue.list_rows("resources")[0]["lock_count"] - original_resource["lock_count"] <= 2


def test_import_queues_reminders_but_no_confirmation(import_csv, venue):
    import_csv("bookings", FILES["bookings"])
    expect_json(venue.get("/events", venue.owner_key))  # Publishes the events, as a worker would.
    assert {message["kind"] for message in venue.list_rows("messages")} == {"reminder"}


def test_booking_import_does_not_lock_a_resource_that_no_row_uses(import_csv, stack, venue, monkeypatch):
    venue.apply(
        resources={"annex": venue.definition["resources"]["room"] | {"horizon_days": 1}},
        services={"shoot": {"resources": ["room", "annex"]}},
    )
    content = "name,service,resource,starts_at,paid\nBo,shoot,room ,2027-03-05 11:00,0"
    lock_query = "select from booking_data.resources where tenant = %s and code = 'annex' for update"

    monkeypatch.setenv("PGOPTIONS", "-c lock_timeout=5s")
    with psycopg.connect(stack.database.admin_url) as other_transaction:
        other_transaction.execute(lock_query, [venue.code])
        assert import_csv("bookings", content).error is None

    assert [hold["resources"] for hold in venue.list_rows("holds")] == [["room"]]


@contextmanager
def start_import(venue, row):
    """Imports one booking, and keeps the transaction open inside the block."""
    labels = ["name", "service", "starts_at", "paid", "resource"]
    header_candidates = json.dumps([{"delimiter": ",", "line": 1, "cells": labels}])
    batch = json.dumps([{"line": 2, "cells": row}])
    with venue.stack.connect(venue.stack.database.server_url) as server:
        server.execute("select booking_ops.begin_import(%s, 'bookings', %s)", [venue.code, header_candidates])
        server.execute("select booking_ops.survey_rows(%s, %s)", [venue.code, batch])
        [(result,)] = server.execute("select booking_ops.import_rows(%s, %s)", [venue.code, batch])
        assert result["added"] == 1, result
        yield


def test_open_import_of_class_seats_does_not_block_booking_the_same_room(venue):
    venue.apply(services={"yoga": {"resources": ["room"], "minutes": 60, "price": "20.00", "seats": 8}})
    expect_json(venue.post("/classes", venue.owner_key, service="yoga", starts_at="2027-03-06T10:00:00Z"))
    with start_import(venue, ["Bo", "yoga", "2027-03-06 11:00", "0"]):
        assert venue.book()["status"] == "confirmed"


def test_hold_for_any_court_gets_the_court_that_an_open_import_has_not_locked(club_venue):
    with start_import(club_venue, ["Bo", "Open Play", "2027-03-06 11:00", "0", "Court 1"]):
        assert club_venue.create_hold(service="play", starts_at="2027-03-01T15:00:00Z")["resource"] == "r2"


def test_api_key_can_be_revoked_during_an_import(venue):
    api_key = venue.create_api_key("manager")
    with start_import(venue, ["Bo", "shoot", "2027-03-06 11:00", "0"]):
        expect_json(venue.post(f"/keys/{api_key['id']}/revoke", venue.owner_key))
        assert get_problem_code(venue.get("/customers", api_key["secret"])) == (401, "invalid_credential")


def test_import_ignores_notice_and_quotas_but_its_bookings_count_towards_quotas(import_csv, venue):
    venue.apply(services={"shoot": {"notice_minutes": 2880}}, quotas={"weekly": {"per_week": 1}})
    rows = "".join(f"Amara,amara@example.com,shoot,2027-03-0{day} 10:00,0\n" for day in (1, 2))
    assert "2 added" in import_csv("bookings", "name,email,service,starts_at,paid\n" + rows).output
    assert get_problem_code(venue.post_hold(venue.owner_key))[1] == "quota_reached"


def test_long_imported_booking_counts_against_capacity_for_later_rows(import_csv, venue):
    venue.apply(resources={"room": {"capacity": 2}})
    rows = "A,shoot,2027-03-06 08:00,600,0\nB,shoot,2027-03-06 15:00,,0\nC,shoot,2027-03-06 15:00,,0"
    failure = import_csv("bookings", "name,service,starts_at,minutes,paid\n" + rows, "--override").error
    assert failure.startswith("line 4, column 'starts_at': '2027-03-06 15:00' is taken")
