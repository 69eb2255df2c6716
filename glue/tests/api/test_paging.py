"""Paging and filters over HTTP. sql/tests/http/paging.sql tests the contents of each page."""

import csv

from slotkeeper.db.catalogue import read_catalogue
from support.stack import expect_json


def test_cursor_of_the_first_row_returns_the_other_rows(shared_stack, example_venue, operations):
    functions = read_catalogue(shared_stack.database.server_url)["functions"]
    paged_functions = {function["name"]: function for function in functions if function["cursor_field"]}
    tested_names = set()
    for operation in operations:
        if function := paged_functions.get(operation.entry["operationId"]):
            key = function["list_key"]
            if rows := expect_json(operation.send(example_venue))[key]:
                cursor = rows[0][function["cursor_field"]]
                first_page = expect_json(operation.send(example_venue, ("query", "limit", 1)))
                last_page = expect_json(operation.send(example_venue, ("query", "cursor", cursor)))

                assert first_page == {key: rows[:1], "next": cursor if rows[1:] else None}, str(operation)
                assert last_page == {key: rows[1:], "next": None}, str(operation)
                tested_names.add(function["name"])

    assert {"get_history", "list_classes", "list_closures", "report_balances"} <= tested_names


def test_csv_takes_limit_and_cursor(stack):
    venue = stack.create_venue()
    booking = expect_json(venue.get(f"/bookings/{venue.book()['id']}", venue.owner_key))

    def read_statement(**query):
        response = venue.get(f"/customers/{booking['customer_id']}/statement.csv", venue.owner_key, **query)
        return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))

    first_row, second_row = read_statement()

    assert read_statement(limit=1) == [first_row]
    assert read_statement(cursor=first_row["id"]) == [second_row]


def test_bookings_filter_by_status_and_customers_by_tier(stack):
    venue = stack.create_venue(tenant={"tiers": ["member"]})
    booking = venue.book()

    def list_ids(path, **query):
        return [item["id"] for item in expect_json(venue.get(path, venue.owner_key, **query))["items"]]

    [customer_id] = list_ids("/customers")
    assert list_ids("/customers", tier="member") == list_ids("/bookings", status="cancelled") == []

    expect_json(venue.post(f"/customers/{customer_id}", venue.owner_key, tier="member"))
    expect_json(venue.post(f"/bookings/{booking['id']}/cancel", venue.owner_key))

    assert list_ids("/customers", tier="member") == [customer_id]
    assert list_ids("/customers", tier="member", search="ama") == [customer_id]
    assert list_ids("/bookings", status="cancelled") == [booking["id"]]
