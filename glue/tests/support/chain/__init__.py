"""Bulk-inserts a multi-location tenant with a long booking history that passes `slotkeeper check`.

The booking density around NOW is constant: a smaller tenant has fewer past days and customers.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg

from support.stack import EVERY_DAY, NOW

TENANT = "chain"
DAILY_CUSTOMER_COUNT = 10  # The first customers each book at the location main every day.


def build_venue_definition(location_count, main_court_count):
    """Return a venue with `location_count` locations, plus one named annex that has no resources.

    The location main has five coaches and courts of capacity 1. Each other one has one coach and six courts
    of capacity 2.
    """
    hours = [{"days": EVERY_DAY, "from": "08:00", "to": "22:00"}]
    sites = ["main", *(f"site{number:02}" for number in range(1, location_count))]
    resources = {}
    for site in sites:
        court_count, coach_count, capacity = (main_court_count, 5, 1) if site == "main" else (6, 1, 2)
        defaults = {"location": site, "hours": hours, "step_minutes": 60}
        resources |= {
            f"{site}-court{index + 1:02}": defaults | {"capacity": capacity} for index in range(court_count)
        }
        resources |= {f"{site}-coach{index + 1}": defaults for index in range(coach_count)}
    court = {"resources": [code for code in resources if "court" in code], "minutes": 60, "price": "30.00"}
    return {
        "tenant": {"code": TENANT, "currency": "USD"},
        "locations": {site: {"time_zone": "UTC"} for site in [*sites, "annex"]},
        "resources": resources,
        "services": {
            "court": court,
            "lesson": court | {"also": [{"resources": [code for code in resources if "coach" in code]}]},
            "clinic": court | {"seats": 6, "waitlist": True},
        },
    }


def insert_history(admin_url, booking_count, customer_count):
    """Requires the applied venue, a Stripe account named main, and the clock set to NOW."""
    parameters = {
        "now": NOW,
        "bookings": booking_count,
        "customers": customer_count,
        "daily_customers": DAILY_CUSTOMER_COUNT,
    }

    def execute_statement(statement):
        with psycopg.connect(admin_url, cursor_factory=psycopg.ClientCursor) as admin:
            # The replica role skips foreign key checks, so the tables can be filled in any order.
            admin.execute("set session_replication_role = replica; set jit = off; set timezone = 'UTC'")
            admin.execute("set work_mem = '256MB'; set synchronous_commit = off")
            admin.execute(statement, parameters)

    directory = Path(__file__).parent
    execute_statement((directory / "plan.sql").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(2) as threads:
        list(
            threads.map(
                execute_statement, (directory / "rows.sql").read_text(encoding="utf-8").split(";\n\n")
            )
        )
    execute_statement("drop schema plan cascade")
