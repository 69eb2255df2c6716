"""Edits of the venue that are concurrent with each other and with holds."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pytest
from psycopg import IsolationLevel

from support.races import build_hold_call
from support.stack import EVERY_DAY, build_venue_definition, expect_json

AFTERNOONS = {"hours": [{"days": EVERY_DAY, "from": "14:00", "to": "20:00"}]}


@pytest.fixture
def venue(stack):
    room = build_venue_definition("any")["resources"]["room"] | {"capacity": 2, "horizon_days": 5}
    return stack.create_venue(
        resources={"room": room, "annex": room},
        services={"tour": {"resources": ["annex", "room"], "minutes": 60, "price": "10"}},
    )


def build_edit_call(venue, patch):
    """The call edits version 1, and returns the result as JSON."""
    return "select to_json(booking.edit_venue(%s, %s, 1, %s))", [
        venue.code,
        venue.owner_key,
        json.dumps(patch),
    ]


def test_editors_who_retry_after_version_conflict_lose_nothing(venue):
    def add_discount_code(code):
        while True:
            version = expect_json(venue.get("/venue", venue.owner_key))["version"]
            patch = {"discount_codes": {code: {"percent_off": 5}}}
            result = venue.post("/venue", venue.owner_key, version=version, patch=patch).json()
            if result.get("code") != "version_conflict":
                return result["version"]

    codes = [f"CODE{number}" for number in range(8)]
    with ThreadPoolExecutor(4) as threads:
        versions = list(threads.map(add_discount_code, codes))

    assert sorted(versions) == list(range(2, 10))
    assert expect_json(venue.get("/venue", venue.owner_key))["venue"]["discount_codes"].keys() >= set(codes)


def test_edit_blocked_by_another_edit_gets_version_conflict(callers, venue):
    first_editor, second_editor, *_ = callers

    first_editor.begin_call(build_edit_call(venue, {"services": {"tour": {"price": "11"}}}))
    outcome = second_editor.submit_call(build_edit_call(venue, {"services": {"tour": {"price": "12"}}}))
    first_editor.commit()

    assert outcome.result() == "version_conflict"


def test_currency_change_and_first_hold_never_both_commit(callers, venue):
    owner, buyer, *_ = callers

    buyer.begin_call(build_hold_call(venue))
    outcome = owner.submit_call(build_edit_call(venue, {"tenant": {"currency": "EUR"}}))
    buyer.commit()

    assert outcome.result() == "invalid_field"


def test_hold_blocked_by_currency_change_has_new_currency(callers, venue):
    owner, buyer, *_ = callers

    owner.begin_call(build_edit_call(venue, {"tenant": {"currency": "EUR"}}))
    outcome = buyer.submit_call(build_hold_call(venue))
    owner.commit()

    assert expect_json(venue.get(f"/holds/{outcome.result()}", venue.owner_key))["price"]["currency"] == "EUR"


def test_uncommitted_edit_neither_blocks_nor_aborts_unrelated_hold(callers, venue):
    owner, buyer, *_ = callers
    if buyer.connection.isolation_level == IsolationLevel.SERIALIZABLE:
        pytest.skip(
            "Predicate locks cover whole index pages, so PostgreSQL can abort unrelated transactions."
        )
    patch = {
        "discount_codes": {"NEW": {"percent_off": 5}},
        "services": {"tour": {"price": "11"}},
        "resources": {"annex": AFTERNOONS},
    }

    owner.begin_call(build_edit_call(venue, patch))
    buyer.connection.execute("set local lock_timeout = '1s'")
    assert isinstance(buyer.begin_call(build_hold_call(venue)), UUID)
    owner.commit()
    buyer.commit()


@pytest.mark.parametrize(
    ("patch", "error_code"),
    [
        ({"resources": {"room": AFTERNOONS}}, "not_on_sale"),
        ({"services": {"shoot": None}}, "invalid_field"),
        ({"services": {"shoot": {"resources": ["annex"]}}}, "invalid_field"),
        ({"quotas": {"none": {"per_week": 0}}}, "quota_reached"),
    ],
    ids=["hours", "removed service", "service's resources", "quota"],
)
def test_hold_blocked_by_edit_uses_new_definition(callers, venue, patch, error_code):
    owner, buyer, *_ = callers

    owner.begin_call(build_edit_call(venue, patch))
    outcome = buyer.submit_call(build_hold_call(venue, resource="room"))
    owner.commit()

    assert outcome.result() == error_code


def test_edit_blocked_by_hold_reports_it_as_conflict(callers, venue):
    buyer, owner, *_ = callers

    hold_id = buyer.begin_call(build_hold_call(venue))
    outcome = owner.submit_call(build_edit_call(venue, {"resources": {"room": AFTERNOONS}}))
    buyer.commit()

    assert [conflict["id"] for conflict in outcome.result()["conflicts"]] == [str(hold_id)]
