"""A database and a Stripe simulator in which each sequence runs in a transaction that is rolled back."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import psycopg
from psycopg.pq import TransactionStatus

from simulation.direct_stripe import DirectStripe
from simulation.harness import read_routes
from simulation.session import Session, call_operation
from slotkeeper.cli.venues import put_stripe_account
from slotkeeper.vault import StripeSecrets, Vault, generate_encryption_key

# A Friday. Daylight saving time starts in New York nine days later.
START_TIME = datetime(2027, 3, 5, 12, tzinfo=UTC)
_ARGUMENT_NAMES_QUERY = (
    "select proname, proargnames from pg_proc where pronamespace = 'booking'::regnamespace"
)


class OperationRejectedError(Exception):
    """An operation returned a 4xx status. The argument is the error code."""


class Sandbox:
    def __init__(self, admin, server, stripe):
        self._server = server
        self._session = Session(server)
        self._stripe = stripe
        self._vault = Vault([generate_encryption_key()])
        self._routes = read_routes(admin)
        self._request_count = 0
        self._tenant_count = 0
        self._account = None
        self._tenant = None
        # By function, the arguments that this SQL tree has.
        self.argument_names = dict(admin.execute(_ARGUMENT_NAMES_QUERY).fetchall())
        self.tokens = {}
        self.customer_id = None
        self.now = None
        directory = Path(__file__).parent
        admin.execute((directory.parent / "seeded.sql").read_text())
        admin.execute((directory / "ledger.sql").read_text())

    def create_tenant(self, venue_file):
        """Commits a new tenant with one credential for each role. Later calls go to it."""
        self._tenant_count += 1
        self._tenant = f"venue-{self._tenant_count}"
        self.set_clock(START_TIME)
        self.tokens = {"owner": self.apply_venue(venue_file)["owner_key"], "visitor": None}
        for role in ("manager", "backend"):
            self.tokens[role] = self.call("owner", "create_key", name=role, role=role)["secret"]
        self.customer_id = self.call("owner", "create_customer", name="Kim", email="kim@example.com")["id"]
        self.tokens["customer"] = self.call("owner", "issue_customer_token", id=self.customer_id)["token"]

    @contextmanager
    def isolate(self):
        """Starts at START_TIME with an empty Stripe account, and discards every change afterwards."""
        self.set_clock(START_TIME)
        self._account = self._stripe.add_account("search")
        self._session.fetch_rows("begin")
        try:
            secrets = StripeSecrets(self._account.secret_key, [self._account.webhook_secret])
            options = {"api_base": self._stripe.url}
            put_stripe_account(self._server, self._vault, self._tenant, "search", secrets, options)
            yield
        finally:
            # After an interrupt a statement can still be running, and closing the connection rolls back.
            if self._server.info.transaction_status != TransactionStatus.ACTIVE:
                self._session.fetch_rows("rollback")
            self._stripe.remove_account(self._account)

    def set_clock(self, timestamp):
        self.now = timestamp
        self._session.fetch_rows("select setval('public.clock', $1)", str(int(timestamp.timestamp()) * 10**6))
        self._stripe.set_clock(timestamp)

    def apply_venue(self, venue_file):
        text = json.dumps(venue_file | {"tenant": venue_file["tenant"] | {"code": self._tenant}})
        return json.loads(self._query_value("select booking_ops.apply_venue($1, 'http://127.0.0.1')", text))

    def call(self, role, name, /, **arguments):
        """Returns the response, or raises OperationRejectedError. An argument that is None is omitted."""
        self._request_count += 1
        is_post = self._routes[name][0] == "POST"
        status, text = call_operation(
            self._session.fetch_rows,
            name,
            {key: value for key, value in arguments.items() if value is not None},
            is_post=is_post,
            tenant=self._tenant,
            token=self.tokens[role],
            idempotency_key=str(self._request_count) if is_post else None,
            visitor=str(self._request_count),
        )
        assert status < 500, f"{name}({arguments}) failed: {text}"
        if status >= 400:
            raise OperationRejectedError(json.loads(text)["code"])
        return json.loads(text)

    def pay_checkout(self, checkout):
        """Pays by card, unless credit has already paid everything."""
        if checkout["status"] not in ("opening", "open"):
            return
        self.run_jobs(checkout["order_id"])
        if not (url := self.call("owner", "get_checkout", id=checkout["id"])["url"]):
            raise OperationRejectedError("checkout_failed")
        self._stripe.pay(url)
        body = json.dumps(self._stripe.events(self._account, "checkout.session.completed")[-1]).encode()
        query = "select booking_ops.receive_stripe_event($1, 'search', $2)"
        event_id = self._query_value(query, self._tenant, body)
        self._query_value("select booking_ops.apply_stripe_event($1, $2)", self._tenant, event_id)

    def run_jobs(self, subject_id=None):
        while jobs := self._session.fetch_rows(
            "select * from booking_ops.claim_job($1, $2)", self._tenant, subject_id
        ):
            query, result = "select booking_ops.advance_job($1, $2, $3, $4, $5)", None
            while step := self._query_value(query, self._tenant, *jobs[0], result):
                call = json.loads(step)
                status, body = self._stripe.handle_call(call, self._account.secret_key)
                result = json.dumps({"status": status, "body": body, "step": call.get("step")})

    def read_ledger(self):
        """Returns (hold_id, direction, method, amount) for each payment and refund."""
        rows = self._session.fetch_rows("select * from public.read_ledger($1)", self._tenant)
        return [(*row[:3], int(row[3])) for row in rows]

    def sum_stripe_refunds(self):
        return sum(refund["amount"] for refund in self._stripe.objects(self._account, "refund"))

    def _query_value(self, query, *arguments):
        return self._session.fetch_rows(query, *arguments)[0][0]


@contextmanager
def open_sandbox(database):
    with (
        psycopg.connect(database.admin_url, autocommit=True) as admin,
        psycopg.connect(database.server_url, autocommit=True) as server,
        DirectStripe() as stripe,
    ):
        yield Sandbox(admin, server, stripe)
