"""Seeds an example venue with a few weeks of sample bookings, through the HTTP API."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

import httpx2

from slotkeeper.simulator import Simulator

Json = dict[str, Any]

CUSTOMER_NAMES = (
    "Noor Haddad, Kenji Mori, Lucia Ferreira, Oskar Lind, Priya Raman, Tomas Novak, Yui Nakamura, "
    "Dana Whitfield, Hamish Reid, Ines Moreau, Theo Adeyemi, Petra Kovac, Marek Zielinski, Suki Tanaka, "
    "Felix Brandt, Uma Desai, Leif Andersen, Wen Zhao, Lotte de Vries, Hugo Alvarez"
)
PROVIDER_NAMES = ("Aiko Sato", "Ben Carter")
# One booking for each entry at each location, in days from today. Most are close to today.
BOOKING_DAY_OFFSETS = (-6, -5, -3, -2, -1, -1, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 13, 17)
DAYTIME_HOURS = range(8, 21)


class Seeder:
    def __init__(self, http_client: httpx2.Client, simulator: Simulator, tenant: str, owner_key: str) -> None:
        self._http_client = http_client
        self._simulator = simulator
        self._path = f"/v1/{tenant}"
        self._headers = {"authorization": f"Bearer {owner_key}"}
        self._catalog = self._get_json("/catalog")
        self._customer_names = cycle(CUSTOMER_NAMES.split(", "))
        self._provider_ids = [
            self._post_json("/keys", name=name, role="provider")["id"] for name in PROVIDER_NAMES
        ]

    def seed_venue(self) -> None:
        with ThreadPoolExecutor() as executor:
            list(executor.map(self._seed_location, self._catalog["locations"]))

    def _seed_location(self, location: Json) -> None:
        random = Random(location["code"])
        zone = ZoneInfo(location["time_zone"])
        services = [
            service for service in self._catalog["services"] if location["code"] in service["locations"]
        ]
        non_class_services = [service for service in services if not service["seats"]]
        start_times = {
            service["code"]: sorted(
                {f"{start:%H:%M}" for start in self._list_daytime_starts(service, location)}
            )
            for service in non_class_services
        }
        non_class_services = [service for service in non_class_services if start_times[service["code"]]]
        if not non_class_services:
            return

        today = datetime.now(zone).date()
        for service in (service for service in services if service["seats"]):
            for start in self._list_daytime_starts(service, location)[:2] * 2:
                self._create_booking(random, service, location, start)
        # Create series only for services without a partial deposit, which excludes the studio's.
        for service in (service for service in non_class_services if service["deposit_percent"] in (0, 100)):
            rule = {"time": random.choice(start_times[service["code"]]), "starts_on": str(today), "count": 4}
            self._post_unless_conflict(
                "/series", **self._build_order(random, service, location), **rule, skip_conflicts=True
            )
        for day_offset in BOOKING_DAY_OFFSETS:
            service = random.choice(non_class_services)
            local_start = f"{today + timedelta(day_offset)}T{random.choice(start_times[service['code']])}"
            self._create_booking(
                random, service, location, datetime.fromisoformat(local_start).replace(tzinfo=zone)
            )

    def _list_daytime_starts(self, service: Json, location: Json) -> list[datetime]:
        """Returns the starts of the next 7 days that are within DAYTIME_HOURS, in the location's zone."""
        now = datetime.now(UTC)
        week = {"from": now.isoformat(), "to": (now + timedelta(7)).isoformat()}
        slots = self._get_json("/availability", service=service["code"], location=location["code"], **week)
        zone = ZoneInfo(location["time_zone"])
        starts = (datetime.fromisoformat(slot["starts_at"]).astimezone(zone) for slot in slots["slots"])
        return [start for start in starts if start.hour in DAYTIME_HOURS]

    def _create_booking(self, random: Random, service: Json, location: Json, start: datetime) -> None:
        now = datetime.now(UTC)
        order = self._build_order(random, service, location)
        hold = self._post_unless_conflict(
            "/holds", **order, starts_at=start.isoformat(), override=start < now + timedelta(1)
        )
        if not hold:
            return
        path = f"/holds/{hold['id']}"
        if start > now + timedelta(hours=2) and random.random() < 0.5:
            if checkout_url := self._post_json(f"{path}/checkout")["url"]:
                self._simulator.pay(checkout_url)
            return
        payment = random.choice(("cash", "terminal", "terminal") if start < now else ("terminal", "later"))
        path = f"/bookings/{self._post_json(f'{path}/confirm', payment=payment)['id']}"
        if datetime.fromisoformat(hold["ends_at"]) < now:
            self._post_unless_conflict(f"{path}/check_in")
            self._post_unless_conflict(f"{path}/finish")
        elif 0 < service["deposit_percent"] < 100:
            self._post_unless_conflict(f"{path}/assign", provider_id=random.choice(self._provider_ids))

    def _build_order(self, random: Random, service: Json, location: Json) -> Json:
        name = next(self._customer_names)
        return {
            "service": service["code"],
            "location": location["code"],
            "guests": random.randint(1, 1 if service["seats"] else min(service["max_guests"], 3)),
            "customer": {"name": name, "email": f"{name.split()[0].lower()}@example.com"},
        }

    def _get_json(self, path: str, **query: str) -> Any:
        return self._http_client.get(self._path + path, params=query).raise_for_status().json()

    def _post_json(self, path: str, **body: object) -> Any:
        response = self._http_client.post(self._path + path, json=body, headers=self._headers)
        return response.raise_for_status().json()

    def _post_unless_conflict(self, path: str, **body: object) -> Any:
        """Returns None if the response is 409, for example because the slot is full."""
        try:
            return self._post_json(path, **body)
        except httpx2.HTTPStatusError as error:
            if error.response.status_code != httpx2.codes.CONFLICT:
                raise
            return None
