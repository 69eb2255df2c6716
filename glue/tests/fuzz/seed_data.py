"""A tenant with a record of every kind, for fuzzed requests to refer to."""

from support.openapi import VENUE
from support.stack import AMARA, START, expect_json, merge_patch

VENUE_PATCH = {
    "tenant": {"tiers": ["member"], "max_visitor_holds": 1000},
    "services": {"shoot": {"durations": [30, 90]}},
    "add_ons": {"express": {"price": "5.00"}},
    "discount_codes": {"SAKURA": {"percent_off": 15}},
}
# By field name, values that pass the lookups and reach the business rules.
VALID_VALUES = {
    "service": ["shoot", "yoga", "portrait"],
    "resource": ["room", "booth"],
    "resources": [["room"], ["room", "booth"]],
    "also": [["room"]],
    "location": ["main"],
    "locations": [["main"]],
    "add_ons": [["express"]],
    "discount_code": ["sakura"],
    "pack": ["ten"],
    "tier": ["member"],
    "customer": [AMARA],
    "starts_at": [START, "2027-03-02T08:00:00Z", "2027-03-01T00:00:00Z", "2028-02-29T19:00:00Z"],
    "minutes": [30, 90, 1440],
    "guests": [1, 4],
    "amount": [1, 9000, 30000],
    "version": [1],
    "weekdays": [["mon", "fri"]],
    "frequency": ["biweekly"],
    "payment": ["cash", "credit", "upfront", "desk"],
    "method": ["cash", "credit", "stripe"],
    "refund": ["none", "deposit", "all"],
    "action": ["keep", "refund", "credit"],
    "role": ["owner", "provider", "backend"],
    "language": ["ja"],
    "time_zone": ["Asia/Tokyo"],
}


def create_seeded_venue(stack):
    """`venue.customer` has credit and a "token", and owns the bookings that support/examples creates."""
    venue = stack.create_venue(**merge_patch(VENUE, VENUE_PATCH))
    customer = expect_json(venue.post("/customers", venue.owner_key, **AMARA))
    expect_json(venue.post(f"/customers/{customer['id']}/credit", venue.owner_key, amount=5000))
    venue.customer = customer | expect_json(venue.post(f"/customers/{customer['id']}/token", venue.owner_key))
    return venue
