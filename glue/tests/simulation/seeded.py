"""Seeded mode: one thread decides everything, including how transactions overlap, so runs are repeatable."""

import json
import random
from collections import Counter
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from hashlib import sha256
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import psycopg

from simulation.direct_stripe import DirectStripe
from simulation.harness import Harness
from simulation.lifecycle import delete_tenants, suspend_tenant
from simulation.model import check_invariants
from simulation.session import Session, call_operation
from simulation.workload import Client
from slotkeeper.simulator import state as stripe_state
from slotkeeper.worker.stripe_credentials import CredentialProvider


class SeededHarness(Harness):
    is_sequential = True

    def __init__(self, admin, server, second_server, stripe, seed):
        super().__init__(admin, stripe, seed)
        self._admin = admin
        self._server = server
        self._session = Session(server)
        self._second_session = Session(second_server)
        self._has_open_transaction = False
        self._rng = random.Random(seed)
        self._now = self.start_time
        self._faults_enabled = False
        self._worker_down_until = 0
        self._seen_object_counts = Counter()
        self._pending_events = []
        self._delayed_calls = []
        self._trace = sha256()
        self._credentials = CredentialProvider(self.vault, self.connect_settings)
        admin.execute(Path(__file__).with_name("seeded.sql").read_text())
        self.advance_clock(timedelta(0))
        self.create_tenants()
        self._faults_enabled = True

    def run(self, operation_count):
        rng = self._rng
        clients = [Client(self, tenant, rng) for tenant in self.tenants]
        next_suspension_at = operation_count // 4
        while self.operation_count < operation_count:
            rng.choice(clients).run_random_action()
            if rng.random() < 0.3:
                self._deliver_stripe_events()
            if rng.random() < 0.05:
                self._run_worker()
            if rng.random() < 0.06:
                max_seconds = rng.choices([60, 900, 12 * 3600], [60, 32, 8])[0]
                self.advance_clock(timedelta(seconds=rng.randint(1, max_seconds)))
            if self.operation_count >= next_suspension_at:
                self._run_suspension(rng.choice(clients))
                next_suspension_at = self.operation_count + rng.randint(200, 1000)
            if self._inject_fault("worker: down for hours", 0.002):
                self.advance_clock(timedelta(hours=rng.randint(2, 26)))
                self._worker_down_until = self.operation_count + 60
            if self._inject_fault("clock: idle for a month", 0.0001):
                for _ in range(8):
                    self.drain_jobs()
                    self.advance_clock(timedelta(days=4))
        self._faults_enabled = False
        self.finish_pending_work()
        check_invariants(self, self._admin)
        delete_tenants(self, self._admin)

    def _run_suspension(self, client):
        with suspend_tenant(self, self._admin, client.tenant):
            for _ in range(20):
                client.run_random_action()
                self._deliver_stripe_events()
            self._run_worker()

    @property
    def fingerprint(self):
        return self._trace.hexdigest()[:8]

    def record_outcome(self, label, outcome):
        super().record_outcome(label, outcome)
        self._trace.update(f"{label} {outcome}".encode())

    def get_time(self):
        return self._now

    def advance_clock(self, duration):
        if duration > timedelta(minutes=5):
            self._send_delayed_calls()
        self._now += duration
        self._session.fetch_rows("select setval('public.clock', $1)", str(int(self._now.timestamp()) * 10**6))
        self.stripe.set_clock(self._now)

    def connect(self):
        return nullcontext(self._server)

    def get_stripe_webhook_url(self, _tenant, _code):
        return None

    def create_receiver_url(self, name):
        """Nothing connects to this URL: messages are passed directly to ExternalServices."""
        return f"https://receiver.invalid/{name}"

    def send(self, request):
        is_read = self.routes[request.name][0] == "GET"
        if is_read or not self._inject_fault("overlap: a write and the worker", 0.01):
            return self._call_operation(request, self._fetch_rows)
        with self._send_uncommitted(request) as reply:
            self._deliver_stripe_events()
            self._run_worker()
        return reply

    def send_concurrently(self, first, second):
        """Sends `second` after `first` has executed and before it commits."""
        with self._send_uncommitted(first) as reply:
            if self._inject_fault("overlap: under repeatable read", 0.25):
                try:
                    self._fetch_rows("begin isolation level repeatable read")
                    return reply, self._call_operation(second, self._fetch_rows)
                except psycopg.errors.SerializationFailure:
                    self.record_outcome("overlap: serialization failure", "ok")
                finally:
                    self._fetch_rows("commit")
            return reply, self._call_operation(second, self._fetch_rows)

    def open_checkout_session(self, tenant, order_id):
        self._run_job(tenant.code, order_id, "core")

    def sync_connected_account(self, tenant):
        subject_id = self._fetch_value("select booking_ops.refresh_stripe_connection($1)", tenant.code)
        self._run_job(tenant.code, subject_id, "core")

    def wait_for_mail(self, tenant):
        self._run_worker(tenant)

    def drain_jobs(self):
        self._worker_down_until = 0
        for _ in range(2):
            self._deliver_stripe_events()
            self._run_worker()

    def _call_operation(self, request, fetch_rows):
        return call_operation(
            fetch_rows,
            request.name,
            request.arguments,
            is_post=self.routes[request.name][0] == "POST",
            tenant=request.tenant.code,
            token=request.token,
            idempotency_key=request.idempotency_key,
            # A new visitor for each request, so that the per-visitor limits do not reject it.
            visitor=str(self.operation_count),
        )

    @contextmanager
    def _send_uncommitted(self, request):
        """Commits on exit, or as soon as the main session waits for one of this transaction's locks."""
        self._second_session.fetch_rows("begin")
        reply = self._call_operation(request, self._second_session.fetch_rows)
        self._has_open_transaction = True
        yield reply
        self._commit()

    def _commit(self):
        if self._has_open_transaction:
            self._has_open_transaction = False
            self._second_session.fetch_rows("commit")

    def _commit_if_blocking(self):
        blocked_query = "select where pg_blocking_pids($1) <> '{}'"
        if self._has_open_transaction and self._second_session.fetch_rows(
            blocked_query, str(self._session.pid)
        ):
            self._commit()
            self.record_outcome("overlap: waited for a lock", "ok")

    def _fetch_rows(self, query, *arguments):
        return self._session.fetch_rows(
            query, *arguments, on_wait=self._commit_if_blocking if self._has_open_transaction else None
        )

    def _fetch_value(self, query, *arguments):
        return self._fetch_rows(query, *arguments)[0][0]

    def _inject_fault(self, label, probability):
        if is_injected := self._faults_enabled and self._rng.random() < probability:
            self.record_outcome(label, "ok")
        return is_injected

    def _deliver_stripe_events(self):
        for tenant in self.tenants:
            for code, account in tenant.accounts.items():
                new_count = len(account.objects) - self._seen_object_counts[account.name]
                new_objects = list(islice(reversed(account.objects.values()), new_count))[::-1]
                self._seen_object_counts[account.name] += new_count
                self._pending_events += [
                    (tenant.code, code, stripe_object)
                    for stripe_object in new_objects
                    if stripe_object["object"] == "event"
                ]
        deliveries, self._pending_events = self._pending_events, []
        self._rng.shuffle(deliveries)
        for delivery in deliveries:
            if self._inject_fault("event: dropped", 0.15):
                continue
            if self._inject_fault("event: delayed", 0.3):
                self._pending_events.append(delivery)
                continue
            if self._inject_fault("event: repeated", 0.1):
                self._pending_events.append(delivery)
            tenant, code, event = delivery
            body = json.dumps(event).encode()
            event_id = self._fetch_value(
                "select booking_ops.receive_stripe_event($1, $2, $3)", tenant, code, body
            )
            if not self._inject_fault("event: stored, not applied", 0.03):
                self._fetch_value("select booking_ops.apply_stripe_event($1, $2)", tenant, event_id)
                self.record_outcome("event: applied", "ok")

    def _run_worker(self, only_tenant=None):
        if self.operation_count < self._worker_down_until:
            return
        for _ in range(2 if only_tenant else 1 if self._faults_enabled else 100):
            queues = sorted(self._fetch_rows("select * from booking_ops.tenants_with_work()"))
            for tenant, queue in queues:
                job_count = 0
                while (not only_tenant or only_tenant.code == tenant) and self._run_job(tenant, None, queue):
                    job_count += 1
                    assert job_count < 10_000, (
                        f"the {queue} queue of {tenant} is not empty after {job_count} jobs"
                    )
            if not queues:
                return

    def _run_job(self, tenant, subject_id, queue):
        if not (
            jobs := self._fetch_rows(
                "select * from booking_ops.claim_job($1, $2, $3)", tenant, subject_id, queue
            )
        ):
            return False
        [job], response, delayed_count = jobs, None, len(self._delayed_calls)
        self._trace.update(job[1].encode())
        while step := self._fetch_value(
            "select booking_ops.advance_job($1, $2, $3, $4, $5)", tenant, *job, response
        ):
            call = json.loads(step)
            if "calendar_url" in call:
                result = self._read_calendar()
            else:
                result = self._deliver_message(tenant, call) if "channel" in call else self._call_stripe(call)
            response = json.dumps(result | {"step": call.get("step")})
            if self._inject_fault("job: abandoned after a call", 0.02):
                return True
        self.record_outcome(f"job: {job[0]}", "ok")
        if len(self._delayed_calls) > delayed_count and self._inject_fault(
            "job: retried before its call arrived", 0.6
        ):
            self.advance_clock(timedelta(seconds=20))
        return True

    def _send_to_stripe(self, call):
        credentials = self._credentials.get_credentials(call)
        status, body = self.stripe.handle_call(call, credentials.secret_key, credentials.stripe_account)
        return self._credentials.build_response(call, status, body)

    def _send_delayed_calls(self):
        while self._delayed_calls:
            self._send_to_stripe(self._delayed_calls.pop())

    def _call_stripe(self, call):
        # The worst case: the first attempt arrives after the job has found no record of it at Stripe, and
        # just before the retry.
        if call in self._delayed_calls:
            self._send_delayed_calls()
        probability = 0.25 if call["path"] == "/v1/refunds" else 0.08
        if call["method"] == "post" and self._inject_fault(
            "stripe: call timed out, arrives later", probability
        ):
            self._delayed_calls.append(call)
            return {"status": None, "body": {"error": {"message": "Timed out."}}}
        return self._send_to_stripe(call)

    def _read_calendar(self):
        if self._inject_fault("calendar: failed", 0.2):
            return {"reason": "The server responded with status 500."}
        start = self.get_time() + timedelta(hours=self._rng.randint(0, 96))
        return {
            "events": [{"starts_at": start.isoformat(), "ends_at": (start + timedelta(hours=3)).isoformat()}]
        }

    def _deliver_message(self, tenant_code, call):
        channel = call["channel"]
        if self._inject_fault(f"{channel}: deferred", 0.05):
            status = 451 if channel == "mail" else self._rng.choice([429, 500])
            return {"status": status, "reason": "Try later."}
        if channel == "mail" and self._inject_fault("mail: rejected", 0.01):
            self.external_services.rejected_ids.add(call["id"])
            return {"status": 550, "reason": "No such mailbox."}
        self.record_outcome(f"{channel}: delivered", "ok")
        return {"status": self.external_services.receive_message(tenant_code, call)}


@contextmanager
def open_seeded_harness(database, seed):
    id_rng = random.Random(f"ids {seed}")
    with (
        psycopg.connect(database.admin_url, autocommit=True) as admin,
        psycopg.connect(database.server_url, autocommit=True) as server,
        psycopg.connect(database.server_url, autocommit=True) as second_server,
        # Stripe's ids are seeded too, because some queries order rows by them.
        mock.patch.object(
            stripe_state, "secrets", SimpleNamespace(token_hex=lambda size: id_rng.randbytes(size).hex())
        ),
        DirectStripe() as stripe,
    ):
        yield SeededHarness(admin, server, second_server, stripe, seed)
