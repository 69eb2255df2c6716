"""Calls every public function with values that JSON cannot represent or that the HTTP layer rejects."""

import json
from itertools import product

import psycopg
from psycopg import sql

from fuzz.seed_data import VALID_VALUES, create_seeded_venue
from slotkeeper.db.catalogue import read_catalogue
from support.openapi import build_operation

# Incompressible, so it exceeds the maximum size of an index entry.
LONG_TEXT = "".join(f"{n * 2654435761 % 2**32:x}" for n in range(12_500))
EXTREME_VALUES = {
    "text": ["", " ", LONG_TEXT, f"{LONG_TEXT}@example.com", "%_\\", "(['\"", "\x01\u202e🌸"],
    "integer": [0, -1, 2**31 - 1, -(2**31)],
    "bigint": [0, -1, 2**31, 2**63 - 1, -(2**63)],
    "boolean": [True, False],
    "uuid": ["00000000-0000-0000-0000-000000000000"],
    "date": ["infinity", "-infinity", "4713-01-01 BC", "5874897-12-31", "9998-12-31", "1970-01-01"],
    "time without time zone": ["24:00", "23:59:59.999999", "10:00:00.5"],
    "timestamp with time zone": [
        *("infinity", "-infinity", "4713-01-01 00:00Z BC", "294276-12-31 23:59Z", "9998-12-31 10:00Z"),
        *("1970-01-01 00:00Z", "2027-03-05 10:00:00.000001Z"),
    ],
    "text[]": ["{}", "{NULL}", '{""}', f"{{{LONG_TEXT}}}"],
    "jsonb": ["null", "[]", "1e1000", json.dumps({"a": LONG_TEXT}), '{"a":' * 500 + "1" + "}" * 500],
    "booking.contact": [
        "(,,)",
        f"({LONG_TEXT},,)",
        f"(A,{LONG_TEXT}@example.com,)",
        f"(A,a@example.com,{LONG_TEXT})",
    ],
}


def list_extreme_values(argument):
    yield from [None, *EXTREME_VALUES[argument["type"]]]
    if argument["type"] == "text[]":
        [item, *_], *_ = VALID_VALUES.get(argument["name"], [["closure.made"]])
        yield from (f"{{{{{item}}},{{{item}}}}}", f"[5:5]={{{item}}}", f"{{{item},NULL}}", [item] * 20_000)


def build_valid_arguments(venue, openapi_document, function):
    if not function["method"]:
        return {"token": None, "location": "main"}
    operation = build_operation(venue, openapi_document, function["method"], function["path"])
    fields = {name: value for section in operation.example.values() for name, value in section.items()}
    if contact := fields.get("customer"):
        fields["customer"] = f"({contact['name']},{contact['email']},)"
    return fields | {"token": operation.token}


def call_function(connection, function, arguments):
    named_arguments = sql.SQL(", ").join(
        sql.SQL("{} => {}::{}").format(
            sql.Identifier(argument["name"]), sql.Placeholder(argument["name"]), sql.SQL(argument["type"])
        )
        for argument in function["arguments"]
        if argument["name"] in arguments
    )
    query = sql.SQL("select {}({})::text").format(
        sql.Identifier("booking", function["name"]), named_arguments
    )
    return connection.execute(query, arguments).fetchall()


def get_call_outcome(connection, venue, function, arguments):
    """Returns "accepted", "rejected" or the description of a failure. Rolls back the call's writes."""
    try:
        with connection.transaction(force_rollback=True):
            rows = call_function(connection, function, arguments)
            if len(str(rows)) > len(LONG_TEXT):
                return "the result contains LONG_TEXT"
            is_write = function["method"] == "POST"
            violation = (
                is_write
                and connection.execute("select booking_ops.check_tenant(%s)", [venue.code]).fetchone()
            )
            return str(violation) if violation else "accepted"
    except psycopg.Error as error:
        return "rejected" if error.sqlstate.startswith("PT4") else f"{error.diag.message_primary:.200}"


def test_extreme_arguments_succeed_or_raise_api_errors(stack, openapi_document, connection, record_outcome):
    failures = []
    for function in read_catalogue(stack.database.server_url)["functions"]:
        if function["schema"] != "booking":
            continue
        venue = create_seeded_venue(stack)
        valid_arguments = {"tenant": venue.code} | build_valid_arguments(venue, openapi_document, function)
        assert get_call_outcome(connection, venue, function, valid_arguments) == "accepted", function["name"]

        flags = [
            {argument["name"]: True} for argument in function["arguments"] if argument["type"] == "boolean"
        ]
        for argument, flag in product(function["arguments"], [{}, *flags]):
            for value in list_extreme_values(argument):
                outcome = get_call_outcome(
                    connection, venue, function, valid_arguments | flag | {argument["name"]: value}
                )
                if outcome in ("accepted", "rejected"):
                    record_outcome(outcome)
                else:
                    failures.append(f"{function['name']} {flag} {argument['name']}={value!r:.40}: {outcome}")

    assert not failures, "\n".join(failures)
