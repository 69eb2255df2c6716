"""Performs the steps of one sequence, and reads the customer's state after each."""

from collections import Counter, defaultdict
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from simulation.model.changes import Item, Snapshot
from simulation.search.generation import build_venue_definition
from simulation.search.sandbox import START_TIME, OperationRejectedError

_TIME_ZONE = ZoneInfo("America/New_York")


def get_date(day):
    return START_TIME.date() + timedelta(day)


def format_start(start):
    """`start` is (day, hour) or None."""
    return start and datetime.combine(get_date(start[0]), time(start[1]), _TIME_ZONE).isoformat()


class Scenario:
    """Each operation of a Step is a method here. A rejected call raises OperationRejectedError."""

    def __init__(self, sandbox, venue):
        self._sandbox = sandbox
        self._call = sandbox.call
        self._venue = venue
        self._hold_id = None
        self._booking_id = None
        self._series_id = None
        self.bought_visit_count = 0
        self._entry_ids = []
        # By hold id: the latest response, the first response, and a series occurrence's date.
        self._responses = {}
        self._purchases = {}
        self._dates = {}

    def perform(self, step):
        getattr(self, step.operation)(step.role, **step.arguments)
        if self._has_unsent_refund():
            self._sandbox.run_jobs()

    def _has_unsent_refund(self):
        refunds = [row for row in self._sandbox.read_ledger() if row[1:3] == ("refunded", "stripe")]
        return sum(row[3] for row in refunds) != self._sandbox.sum_stripe_refunds()

    def take_snapshot(self):
        ledger = defaultdict(Counter)
        for hold_id, direction, method, amount in self._sandbox.read_ledger():
            ledger[hold_id, direction][method] += amount
        items = {}
        for hold_id, booking_id in self._list_holds().items():
            name, record_id = ("get_booking", booking_id) if booking_id else ("get_hold", hold_id)
            response = self._responses[hold_id] = self._call("owner", name, id=record_id)
            self._purchases.setdefault(hold_id, response)
            items[hold_id] = Item.from_response(
                response, ledger[hold_id, "paid"], ledger[hold_id, "refunded"]
            )
        credit = self._call("customer", "get_credit", id=self._sandbox.customer_id)
        return Snapshot(
            now=self._sandbox.now,
            items=items,
            credit=credit["money"],
            visits=credit["visits"],
            stripe_refunds=self._sandbox.sum_stripe_refunds(),
            waitlist=[self._read_waitlist_status(entry_id) for entry_id in self._entry_ids],
        )

    def _list_holds(self):
        """Returns the booking id, or None, by hold id."""
        if not self._series_id:
            return {self._hold_id: self._booking_id}
        occurrences = self._call("owner", "get_series", id=self._series_id)["occurrences"]
        self._dates = {occurrence["hold_id"]: occurrence["date"] for occurrence in occurrences}
        return {occurrence["hold_id"]: occurrence["booking_id"] for occurrence in occurrences}

    def _read_waitlist_status(self, entry_id):
        entry = self._call("owner", "get_waitlist_entry", id=entry_id)
        if entry["offer"]:
            return "offered" if entry["offer"]["status"] == "active" else "ended"
        return "waiting" if entry["status"] == "waiting" else "ended"

    def _get_hold_id(self, date_index):
        return list(self._responses)[date_index]

    def _get_booking(self, date_index=0):
        response = self._responses[self._get_hold_id(date_index)]
        if "hold_id" not in response:
            raise OperationRejectedError("not_booked_yet")
        return response

    # Purchases

    def buy_court(self, role, start, waitlist=False, **options):
        self._buy_booking(role, "tennis", start, **options)
        if waitlist:
            self._join_waitlist("tennis", start, resource="court-1")

    def buy_class(self, role, start, waitlist=False, guests=1, **options):
        self._schedule_class(start, seats=guests if waitlist else 3)
        self._buy_booking(role, "clinic", start, guests=guests, **options)
        if waitlist:
            self._join_waitlist("clinic", start)

    def buy_series(self, role, start, payment, pack=None, minutes=None):
        self._buy_pack(pack)
        self._series_id = self._call(
            role if payment == "card" else "manager",
            "create_series",
            service="tennis",
            location="main",
            starts_on=str(get_date(start[0])),
            time=f"{start[1]}:00",
            count=4,
            minutes=minutes,
            customer_id=None if payment == "card" else self._sandbox.customer_id,
            payment={"later": "desk", "credit": "credit"}.get(payment, "upfront"),
        )["id"]
        if payment == "card":
            self._sandbox.pay_checkout(self._call(role, "open_series_checkout", id=self._series_id))
        elif payment == "cash":
            self._call("manager", "open_series_checkout", id=self._series_id, method="cash")

    def _buy_booking(self, role, service, start, payment, pack=None, **options):
        self._buy_pack(pack)
        self._hold_id = self._call(
            role, "create_hold", service=service, location="main", starts_at=format_start(start), **options
        )["id"]
        if payment in ("cash", "later"):
            self._call("manager", "confirm_hold", id=self._hold_id, payment=payment)
        else:
            checkout = self._call(role, "open_checkout", id=self._hold_id, use_credit=payment == "credit")
            self._sandbox.pay_checkout(checkout)
        self._booking_id = self._call("owner", "get_hold", id=self._hold_id)["booking_id"]
        assert self._booking_id, "the hold was paid for, and has no booking"

    def _buy_pack(self, pack):
        if pack:
            customer_id = self._sandbox.customer_id
            self._call("manager", "buy_pack", id=customer_id, pack=pack, method="cash")
            self.bought_visit_count = self._call("customer", "get_credit", id=customer_id)["visits"]

    def _schedule_class(self, start, seats=3):
        self._call("manager", "schedule_class", service="clinic", starts_at=format_start(start), seats=seats)

    def _join_waitlist(self, service, start, **options):
        request = {"service": service, "starts_at": format_start(start), **options}
        for name in ("first", "second"):
            contact = {"name": name, "email": f"{name}@example.com"}
            self._entry_ids.append(self._call("visitor", "join_waitlist", customer=contact, **request)["id"])

    # Changes

    def move(self, role, date_index=0, start=None, **arguments):
        response = self._responses[self._get_hold_id(date_index)]
        if response["service"] == "clinic" and start:
            starts_at = datetime.fromisoformat(format_start(start))
            time_range = {"from": starts_at.isoformat(), "to": (starts_at + timedelta(minutes=1)).isoformat()}
            if not self._call("owner", "list_classes", **time_range)["classes"]:
                self._schedule_class(start)
        self._move_booking(role, date_index, starts_at=format_start(start), **arguments)

    def move_back(self, role, date_index=0, initiated_by=None):
        """Moves to the start, length and location that were bought."""
        purchase = self._purchases[self._get_hold_id(date_index)]
        arguments = {"starts_at": purchase["starts_at"], "initiated_by": initiated_by}
        if purchase["service"] == "tennis":
            length = datetime.fromisoformat(purchase["ends_at"]) - datetime.fromisoformat(
                purchase["starts_at"]
            )
            arguments["minutes"] = length // timedelta(minutes=1)
            arguments["location"] = None if self._series_id else purchase["location"]
        self._move_booking(role, date_index, **arguments)

    def _move_booking(self, role, date_index, **arguments):
        if self._series_id and role != "customer":
            date = self._dates[self._get_hold_id(date_index)]
            self._call(role, "move_series_date", id=self._series_id, on=date, **arguments)
        else:
            self._call(role, "move_booking", id=self._get_booking(date_index)["id"], **arguments)

    def release_seat(self, role, initiated_by=None):
        booking = self._get_booking()
        self._call(
            role, "reduce_seats", id=booking["id"], guests=booking["guests"] - 1, initiated_by=initiated_by
        )

    def change_extras(self, role, add_ons):
        self._call(role, "change_extras", id=self._get_booking()["id"], add_ons=add_ons)

    def finish_booking(self, role):
        override = "override" in self._sandbox.argument_names["finish_booking"] or None
        self._call(role, "finish_booking", id=self._get_booking()["id"], override=override)

    def undo_finish(self, role):
        self._call(role, "undo_finish", id=self._get_booking()["id"])

    def move_class(self, role, start):
        self._call(role, "move_class", id=self._get_class_id(), starts_at=format_start(start))

    def change_series(self, role, until_day=None, **arguments):
        until = until_day and str(get_date(until_day))
        self._call(role, "change_series", id=self._series_id, until=until, skip_conflicts=True, **arguments)

    def close_resource(self, role, action, date_index=0):
        response = self._responses[self._get_hold_id(date_index)]
        resource = response["resource"] if response["service"] == "tennis" else "court-1"
        time_range = {"from": response["starts_at"], "to": response["ends_at"]}
        self._call(
            role,
            "close_resources",
            location=response["location"],
            resources=[resource],
            action=action,
            **time_range,
        )

    def edit_catalog(self, _role, **settings):
        self._venue = self._venue | settings
        self._sandbox.apply_venue(build_venue_definition(self._venue))

    def advance_clock(self, _role, hours_before_start, without_worker=False):
        start = datetime.fromisoformat(self._responses[self._get_hold_id(0)]["starts_at"])
        self._sandbox.set_clock(max(self._sandbox.now, start - timedelta(hours=hours_before_start)))
        if not without_worker:
            self._sandbox.run_jobs()

    def _get_class_id(self):
        return self._get_booking()["resource"].removeprefix("class:")

    # Payments and refunds

    def pay_balance(self, role, payment, date_index=0):
        booking_id = self._get_booking(date_index)["id"]
        if payment == "cash":
            self._call(role, "take_payment", id=booking_id, method="cash")
        else:
            checkout = self._call(
                role, "open_balance_checkout", id=booking_id, use_credit=payment == "credit"
            )
            self._sandbox.pay_checkout(checkout)

    def refund_booking(self, role, percent, date_index=0, as_credit=None):
        booking = self._get_booking(date_index)
        amount = (booking["paid"] - booking["refunded"]) * percent // 100
        self._call(role, "refund_booking", id=booking["id"], amount=amount, as_credit=as_credit)

    def cancel_booking(self, role, **arguments):
        self._call(role, "cancel_booking", id=self._get_booking()["id"], **arguments)

    def cancel_series(self, role, **arguments):
        self._call(role, "cancel_series", id=self._series_id, **arguments)

    def cancel_class(self, role, as_credit=None):
        self._call(role, "cancel_class", id=self._get_class_id(), as_credit=as_credit)
