"""Applies each change to a tenant and to its model, and asserts that their outcomes match."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from math import inf

import psycopg

from properties.model import DAY, Model, combine_local_time, to_instant, to_local_time
from slotkeeper.db.problems import parse_problem
from support.stack import EVERY_DAY

HOLD_MINUTES = 10
# Installs a frozen clock, and a function that tries a hold and rolls it back, so that one query can test many
# starts.
SETUP_SQL = """
    create or replace function booking_core.get_current_time() returns timestamptz language sql volatile
    return current_setting('test.now')::timestamptz;

    create schema probes;
    grant usage on schema probes to public;
    create function probes.can_hold(
      token text, service text, starts_at timestamptz, resource text, location text, minutes integer
    ) returns boolean language plpgsql as $$
    begin
      perform booking.create_hold(
        'club', token, service, starts_at, ('Ivo', 'ivo@example.com', null), resource, location,
        minutes => minutes
      );
      raise sqlstate 'UNDO1';
    exception
      when sqlstate 'UNDO1' then return true;
      when sqlstate 'PT409' then return false;
    end $$;
    grant execute on function probes.can_hold to public;

    -- Model.is_rejected_by_hook has the same rule.
    create function probes.validate(r booking.hook_request) returns text language sql return case
      when (extract(hour from r.local_starts_at) + r.minutes + ascii(r.location) + num_nulls(r.tier)) % 4 = 0
        then 'Rejected.'
    end;
    create function probes.register_hook() returns void language sql security definer
    return booking_ops.set_hook('club', 'validate', 'probes.validate');
"""


def to_datetime(instant):
    return datetime.fromtimestamp(instant * 60, UTC)


def parse_instant(text):
    return datetime.fromisoformat(text).timestamp() / 60


class ModelCheckedTenant:
    def __init__(self, connection, definition, now):
        self.connection = connection
        self.model = Model(definition, now)
        self.advance_clock(0)
        report = connection.execute(
            "select booking_ops.apply_venue(%s)", [json.dumps(definition)]
        ).fetchone()[0]
        self.owner_key = report["owner_key"]
        self.member_id = self.call("create_customer", name="Amara", email="amara@example.com")[0]["id"]
        self.call("update_customer", id=self.member_id, tier="gold")
        self.tokens = {None: None, "gold": self.call("issue_customer_token", id=self.member_id)[0]["token"]}

    def call(self, function, **arguments):
        """Returns the rows, or None if the call fails with a 409 error."""
        arguments = {"tenant": "club", "token": self.owner_key} | arguments
        named_arguments = ", ".join(f'"{name}" => %({name})s' for name in arguments)
        try:
            with self.connection.transaction():
                rows = self.connection.execute(
                    f"select to_jsonb(r) from booking.{function}({named_arguments}) r", arguments
                )
                return [row for (row,) in rows]
        except psycopg.Error as error:
            if error.sqlstate == "PT409" and parse_problem(error):
                return None
            raise

    def register_hook(self):
        self.connection.execute("select probes.register_hook()")
        self.model.has_hook = True

    def advance_clock(self, minutes):
        self.model.now += minutes
        self.connection.execute("select set_config('test.now', %s, true)", [str(to_datetime(self.model.now))])

    def create_hold(self, request, start, next_action=None):
        """Holds as the owner, on behalf of the member. `next_action` can be "book" or "cancel"."""
        claim = self.model.claim_capacity(replace(request, tier="gold"), start, self.model.now + HOLD_MINUTES)
        holds = self.call(
            "create_hold",
            **self._get_request_fields(request),
            starts_at=to_datetime(start),
            customer_id=self.member_id,
            override=request.scope == "override",
        )
        assert bool(holds) == bool(claim)
        if not claim:
            return
        [hold] = holds
        assert hold["location"] == claim.location
        if "seats" not in self.model.services[request.service]:
            assert [hold["resource"], *hold["also"]] == list(claim.units)
        if next_action == "book":
            assert self.call("confirm_hold", id=hold["id"], payment="later")
            claim.expires_at = inf
        elif next_action == "cancel":
            assert self.call("cancel_hold", id=hold["id"])
            self.model.claims.remove(claim)

    def add_series(self, request, start, payment):
        """Creates a series on three consecutive days. With upfront payment, it expires like a hold."""
        zone = self.model.zones[request.location]
        first_start = to_local_time(start, zone)
        expires_at = self.model.now + HOLD_MINUTES if payment == "upfront" else inf
        days = [first_start.date() + DAY * offset for offset in range(3)]
        conflicting_dates = [
            str(day)
            for day in days
            if not self.model.claim_capacity(
                request, to_instant(combine_local_time(day, f"{first_start:%H:%M}"), zone), expires_at
            )
        ]
        series = self.call(
            "create_series",
            **self._get_request_fields(request),
            time=first_start.time(),
            starts_on=days[0],
            until=days[-1],
            weekdays=EVERY_DAY,
            customer_id=self.member_id,
            payment=payment,
            skip_conflicts=True,
        )
        assert (series[0]["skipped"] if series else list(map(str, days))) == conflicting_dates

    def add_class(self, request, start):
        claim = self.model.claim_capacity(request, start)
        classes = self.call(
            "schedule_class", service=request.service, location=request.location, starts_at=to_datetime(start)
        )
        assert bool(classes) == bool(claim)
        if claim:
            seats = self.model.services[request.service]["seats"]
            self.model.seats[request.service, request.location, start] += seats

    def list_slots(self, request, since, until):
        slots = self.call(
            "availability",
            **self._get_request_fields(request),
            **{"from": to_datetime(since), "to": to_datetime(until)},
            token=self.tokens[request.tier],
            personal=bool(request.tier),
        )
        return [
            (parse_instant(slot["starts_at"]), parse_instant(slot["ends_at"]), slot["remaining"])
            for slot in slots
        ]

    def filter_holdable(self, request, starts):
        return self._filter_starts("probes.can_hold({})", request, starts)

    def filter_explained_as_available(self, request, starts):
        return self._filter_starts("(booking.explain_time('club', {})).reason = 'available'", request, starts)

    def _filter_starts(self, condition, request, starts):
        arguments = "%(token)s, %(service)s, t, %(resource)s, %(location)s, %(minutes)s"
        rows = self.connection.execute(
            f"select t from unnest(%(starts)s::timestamptz[]) t where {condition.format(arguments)}",
            self._get_request_fields(request)
            | {"token": self.tokens[request.tier], "starts": [*map(to_datetime, starts)]},
        )
        return [start.timestamp() / 60 for (start,) in rows]

    @staticmethod
    def _get_request_fields(request):
        return {name: getattr(request, name) for name in ("service", "resource", "location", "minutes")}
