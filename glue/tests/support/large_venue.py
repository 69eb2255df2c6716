"""A venue with 30 locations and 180 courts, and small edits of it."""

from support.stack import EVERY_DAY


def _build_hours(closing_hour):
    return [{"days": EVERY_DAY, "from": "08:00", "to": f"{closing_hour}:00"}]


# Each function returns a patch, which differs from the patch of the previous number.
EDITS = {
    "a discount code": lambda number: {"discount_codes": {f"CODE{number}": {"percent_off": 10}}},
    "a price": lambda number: {"services": {"tennis": {"price": f"{31 + number}.00"}}},
    "a court's hours": lambda number: {"resources": {"court-0-0": {"hours": _build_hours(21 + number % 2)}}},
}


def build_large_venue(code, horizon_days=28):
    locations = [f"location-{number}" for number in range(30)]
    courts = {
        f"court-{index}-{number}": {
            "location": location,
            "horizon_days": horizon_days,
            "hours": _build_hours(22),
        }
        for index, location in enumerate(locations)
        for number in range(6)
    }
    return {
        "tenant": {"code": code, "currency": "USD"},
        "locations": {location: {"time_zone": "UTC"} for location in locations},
        "resources": courts,
        "services": {
            service: {"resources": list(courts), "minutes": 60, "price": "30.00"}
            for service in ("tennis", "padel")
        },
    }
