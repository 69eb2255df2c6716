"""A client of one tenant, which draws arguments from the seed and checks each response."""

from contextlib import suppress
from datetime import datetime, time, timedelta

from simulation.harness import Request
from simulation.model.access import check_key_scope
from simulation.venue import QUOTA_SERVICE
from slotkeeper.simulator import RefusalError

ACTIONS = {}
SERVICES = ["tennis", "tennis", QUOTA_SERVICE, QUOTA_SERVICE, "lesson", "shoot", "shoot"]
# The errors that a retry may get instead of the original response, if another client erased the customer or
# revoked the credential in between.
_LOST_RESPONSE_CODES = ("answer_erased", "invalid_credential")


class SkipActionError(Exception):
    pass


def register_action(weight):
    def register(function):
        ACTIONS[function] = weight
        return function

    return register


def skip_if_empty(value):
    """Returns `value`, or ends the action if it is empty, as after a rejected call."""
    if not value:
        raise SkipActionError
    return value


def assert_same_response(name, first, second):
    assert all(first.get(field) == second.get(field) for field in ("id", "version", "lots")), (
        f"{name} was executed again when repeated: {first}, then {second}"
    )


class Client:
    def __init__(self, harness, tenant, rng):
        self.harness = harness
        self.tenant = tenant
        self.rng = rng
        self.store_record = tenant.store_record
        # The error code of the last call, or None if it succeeded.
        self.error_code = None

    def run_random_action(self):
        [selected_action] = self.rng.choices(list(ACTIONS), list(ACTIONS.values()))
        with suppress(SkipActionError, RefusalError):
            selected_action(self)

    def build_request(self, name, token, /, **arguments):
        arguments = {key: value for key, value in arguments.items() if value is not None}
        return Request(self.tenant, name, token, arguments, f"{self.rng.getrandbits(128):x}")

    def call(self, name, token, /, **arguments):
        """Returns the response, or None for an error. Some writes are repeated, as after a lost response."""
        request, started_at = self.build_request(name, token, **arguments), self.harness.get_time()
        # Omit the idempotency key only in seeded mode, where no response is lost.
        if self.harness.is_sequential and self.draw_boolean(0.6):
            request = request._replace(idempotency_key=None)
        was_token_invalid = self.tenant.is_token_invalid(token, started_at)
        response = self._process_reply(request, self.harness.send(request))
        assert not (response and was_token_invalid), (
            f"{name} accepted a revoked or expired credential: {token}"
        )
        if (
            response
            and request.idempotency_key
            and self.harness.routes[name][0] == "POST"
            and self.draw_boolean(0.1)
        ):
            status, repeated_response = self.harness.call(request, "(repeated write)")
            if status < 400:
                assert_same_response(name, response, repeated_response)
            elif self.harness.is_sequential or repeated_response["code"] not in _LOST_RESPONSE_CODES:
                assert "url" in response, f"{name} was rejected when repeated: {repeated_response}"
        return response

    def call_in_sql(self, request, *, is_repeat=False):
        """Calls the function in schema booking directly. Returns None if it raises an API error."""
        return self._process_reply(request, self.harness.send_in_sql(request), is_repeat)

    def call_concurrently(self, first, second):
        """Sends two requests concurrently. Returns both responses, with None for an error."""
        first_reply, second_reply = self.harness.send_concurrently(first, second)
        self.harness.record_outcome("overlap: two requests", "ok")
        response = self._process_reply(first, first_reply)
        return response, self._process_reply(
            second, second_reply, is_repeat=bool(response) and first is second
        )

    def _process_reply(self, request, reply, is_repeat=False):
        status, response = self.harness.parse_reply(request, reply)
        self.error_code = response["code"] if status >= 400 else None
        if self.error_code:
            self.tenant.lost_response_counts[request.name] += (
                not self.harness.is_sequential and self.error_code in _LOST_RESPONSE_CODES
            )
            return None
        if self.harness.routes[request.name][0] == "POST" and not is_repeat:
            self.tenant.acknowledged_writes.append((request.name, request.arguments, response))
        return response

    def call_as_staff(self, name, /, **arguments):
        """Calls as the owner. Sometimes tries a random key first, which may have any role or be revoked."""
        if self.tenant.records["key"] and self.draw_boolean(0.08):
            response = self.call_with_key(self.pick_record("key"), name, **arguments)
            if self.error_code not in ("invalid_credential", "forbidden", "not_found"):
                return response
        return self.call_as_owner(name, **arguments)

    def call_as_owner(self, name, /, **arguments):
        return self.call(name, self.tenant.owner_key, **arguments)

    def call_with_key(self, key, name, /, **arguments):
        token = key["session_token"] if "session_token" in key and self.draw_boolean(0.5) else key["secret"]
        if response := self.call(name, token, **arguments):
            check_key_scope(key, name, response)
        return response

    def control_stripe(self, control, *arguments, **options):
        result = getattr(self.harness.stripe, control)(*arguments, **options)
        self.harness.record_outcome(f"stripe: {control}", "ok")
        return result

    def pick_record(self, kind, tenant=None):
        """Returns a stored record of `kind`, with a bias towards recent ones."""
        records = skip_if_empty(list((tenant or self.tenant).records[kind].values()))
        return records[-1 - int(self.rng.expovariate(1 / self.rng.choice([2, 12]))) % len(records)]

    def draw_boolean(self, probability):
        return self.rng.random() < probability

    def draw_optional(self, probability, *choices):
        return self.rng.choice(choices) if self.draw_boolean(probability) else None

    def choose_initiator(self):
        return self.draw_optional(0.4, "customer", "venue")

    def draw_location(self):
        return "annex" if self.draw_boolean(0.2) else "main"

    def draw_date(self, max_days_ahead=5):
        today = self.harness.get_time().astimezone(self.tenant.zones["main"]).date()
        return today + timedelta(self.rng.randint(0, max_days_ahead))

    def draw_local_time(self):
        return time(self.rng.randint(9, 13), self.rng.choice([0, 0, 30]))

    def draw_start(self, location="main"):
        return datetime.combine(
            self.draw_date(), self.draw_local_time(), self.tenant.zones[location]
        ).isoformat()

    def draw_time_range(self, hours, location="main"):
        start = self.draw_start(location)
        return {"from": start, "to": (datetime.fromisoformat(start) + timedelta(hours=hours)).isoformat()}

    def draw_contact(self):
        return {"name": "Kim", "email": self.rng.choice(self.tenant.customer_emails)}

    def draw_slot(self):
        if self.draw_boolean(0.15):
            return {"service": "clinic", "starts_at": self.pick_record("class")["starts_at"]}
        service = self.rng.choice(SERVICES)
        location = "main" if service == "shoot" else self.draw_location()
        return {
            "service": service,
            "starts_at": self.draw_start(location),
            "location": self.draw_optional(0.9, location),
        }

    def pick_booking(self):
        """Returns a stored booking, with a bias towards those last seen as confirmed."""
        booking = self.pick_record("booking")
        for _ in range(2):
            if booking["status"] != "confirmed":
                booking = self.pick_record("booking")
        return booking

    def call_on_booking(self, name, **arguments):
        return self.store_record(
            "booking", self.call_as_staff(name, id=self.pick_booking()["id"], **arguments)
        )

    def follow_checkout(self, checkout):
        if checkout and checkout["status"] == "opening":
            self.harness.open_checkout_session(self.tenant, checkout["order_id"])
            checkout = self.call_as_owner("get_checkout", id=checkout["id"])
        if checkout and checkout["booking_id"]:
            self.store_record("booking", self.call_as_owner("get_booking", id=checkout["booking_id"]))
        if checkout and checkout["url"]:
            self.store_record("checkout", checkout)
            if self.draw_boolean(0.6):
                self.control_stripe("pay", checkout["url"])
                self.store_record("paid", checkout)
