"""booking_core.list_enum_declarations agrees with the tables and the functions.

`assert_matches_schema` also checks the values in real responses.
"""

import re

import psycopg
import pytest

from slotkeeper.db.catalogue import read_catalogue
from slotkeeper.db.sources import SQL_ROOT
from support.stack import get_problem_code

# The constraint that each enum repeats, and the values that are computed instead of stored.
CONSTRAINTS = {
    "booking_status": ("bookings_status_check", []),
    "class_status": ("classes_status_check", []),
    "frequency": ("series_frequency_check", []),
    "hold_status": ("holds_status_check", []),
    "identity_role": ("keys_role_check", ["customer"]),
    "key_role": ("keys_role_check", []),
    "message_channel": ("destinations_channel_check", ["mail"]),
    "message_status": ("messages_status_check", []),
    "payment_method": ("payments_method_check", []),
    "payment_purpose": ("payments_purpose_check", []),
    "payment_status": ("payments_status_check", []),
    "refund_method": ("refunds_method_check", []),
    "refund_status": ("refunds_status_check", []),
    "run_status": ("runs_status_check", []),
    "series_payment": ("series_payment_check", []),
    "waitlist_status": ("waitlist_entries_status_check", ["missed"]),
}
# The event types that the functions build by concatenation.
CONCATENATED_EVENT_TYPES = {
    *(f"credit.{entry}" for entry in ("grant", "return", "restore", "spend", "expire", "revoke")),
    *("hold.expired", "mail.sent", "mail.dead", "push.subscribed", "webhook.subscribed"),
}


@pytest.fixture(scope="module")
def admin(shared_stack):
    with psycopg.connect(shared_stack.database.admin_url, autocommit=True) as connection:
        yield connection


@pytest.fixture(scope="module")
def enums(admin):
    rows = admin.execute("select name, choices from booking_core.list_enum_declarations()")
    return {name: set(choices) for name, choices in rows}


@pytest.fixture(scope="module")
def members(shared_stack):
    """Each argument and field, by its name in list_enum_declarations."""
    catalogue = read_catalogue(shared_stack.database.server_url)
    return [
        (f"{parent['name'].removeprefix('booking.')}.{member['name']}", member)
        for parent in [*catalogue["types"], *(f for f in catalogue["functions"] if f["method"])]
        for member in parent.get("fields") or parent.get("arguments", [])
    ]


@pytest.fixture(scope="module")
def source():
    paths = (path for path in SQL_ROOT.glob("functions/**/*.sql") if path.parent.parent.name != "http")
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_enum_equals_its_check_constraint(admin, enums, name):
    constraint, computed_values = CONSTRAINTS[name]
    query = "select pg_get_constraintdef(oid) from pg_constraint where conname = %s"
    (definition,) = admin.execute(query, [constraint]).fetchone()

    stored_values = re.findall(r"\w+", " ".join(re.findall("'(.*?)'", definition)))

    assert enums[name] == {*stored_values, *computed_values}


def test_event_types_equal_those_in_the_functions(enums, source):
    calls = re.findall(r"(?:log_event|record_booking_update)\(.*?;", source, re.DOTALL)
    logged_types = set(re.findall(r"'([a-z_]+\.[a-z_]+)'", " ".join(calls)))

    assert logged_types - enums["event_type"] == set()
    assert {name for name in enums["event_type"] if f"'{name}'" not in source} == CONCATENATED_EVENT_TYPES


def test_alert_kinds_equal_those_in_the_functions(enums, source):
    assert set(re.findall(r"open_alert\(\s*[^,]+,\s*'(\w+)'", source)) == enums["alert_kind"]


def test_every_declaration_names_one_argument_or_field(admin, members):
    rows = admin.execute("select unnest(fields || arguments) from booking_core.list_enum_declarations()")

    assert sorted(name for (name,) in rows) == sorted(name for name, member in members if member["choices"])


def test_field_that_lists_its_values_has_those_choices(members):
    for name, member in members:
        if re.match("One of |Either ", member["meaning"]) and name != "statement_row.type":
            listed_words = set(re.findall(r"\w+", member["meaning"]))
            assert member["choices"], f"Add {name} to booking_core.list_enum_declarations."
            assert set(member["choices"]) <= listed_words, name


def test_argument_enum_equals_the_values_that_its_operation_accepts(example_venue, operations):
    """The error for an unknown value lists the accepted ones."""
    for operation in operations:
        for (location, name), schema in operation.inputs.items():
            if choices := schema.get("items", schema).get("enum"):
                value = ["unknown"] if "items" in schema else "unknown"
                response = operation.send(example_venue, (location, name, value))

                assert get_problem_code(response) == (422, "invalid_field"), f"{operation} {name}"
                listed_values = re.split(
                    r"must (?:be one of|be|list one or more of) ", response.json()["detail"]
                )[1]
                assert set(re.findall(r"\w+", listed_values)) - {"or"} == set(choices), f"{operation} {name}"
