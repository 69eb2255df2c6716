"""A long transaction, such as an import, keeps one of a service's two rooms locked."""

import psycopg
import pytest

from support.races import build_hold_call
from support.stack import build_venue_definition

LATER = "2027-03-05T15:00:00Z"


@pytest.fixture
def venue(stack):
    room = build_venue_definition("any")["resources"]["room"] | {"horizon_days": 5}
    return stack.create_venue(
        resources={"room": room, "studio": room}, services={"shoot": {"resources": ["room", "studio"]}}
    )


@pytest.fixture
def importer(venue):
    with psycopg.connect(venue.stack.database.server_url) as connection:
        connection.execute(*build_hold_call(venue, starts_at=LATER, resource="room"))
        yield connection
        connection.rollback()


def test_http_hold_uses_unlocked_resource(venue, importer):
    assert venue.create_hold()["resource"] == "studio"


def test_hold_waits_for_locked_resource_if_no_other_is_free(venue, importer, callers):
    venue.create_hold(venue.owner_key, resource="studio")

    outcome = callers[1].submit_call(build_hold_call(venue))
    importer.rollback()

    assert venue.get(f"/holds/{outcome.result()}", venue.owner_key).json()["resource"] == "room"
