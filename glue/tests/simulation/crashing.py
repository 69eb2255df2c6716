"""Crash mode: concurrent servers, workers and clients, with SIGKILL. A seed does not reproduce its timing."""

import json
import random
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from email import message_from_bytes, policy

import httpx2
import psutil
import psycopg

from simulation.harness import STRIPE_OUTAGE_CODES, Harness
from simulation.model import check_invariants
from simulation.workload import Client
from slotkeeper.devtools.demo.mailbox import run_smtp_server
from slotkeeper.devtools.ports import find_free_port
from slotkeeper.simulator import Simulator
from slotkeeper.testing.clock import Clock
from slotkeeper.testing.jobs import JobRunner
from support.mock_services import Inbox, MockService, start_mock_http_server
from support.processes import COMMAND, build_environment, wait_until
from support.stack import build_auth_headers

CLIENTS_PER_TENANT = 3
OPERATIONS_BETWEEN_KILLS = 30
TIMEOUT_SECONDS = 120
# Each log line starts with its SQLSTATE, so that errors that a worker recovered from are detected too.
POSTGRESQL_SETTINGS = {"fsync": "on", "log_line_prefix": "%e "}
# API errors (PT), and the errors that the server returns as `busy`: a lock or statement timeout, or a venue
# file applied during the call.
_EXPECTED_ERRORS = "PT|55P03|57014|40001 ERROR: +the venue changed"
_UNEXPECTED_ERROR = re.compile(
    rf"^(?!{_EXPECTED_ERRORS})\w{{5}} ERROR: .*(?:\n(?!00000).*){{0,12}}", re.MULTILINE
)


class ChildProcess:
    def __init__(self, settings, log, *arguments):
        self._options = {"env": build_environment(settings), "stdout": log, "stderr": log}
        self._command = [*COMMAND, *map(str, arguments)]
        self._process = subprocess.Popen(self._command, **self._options)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.kill()
        self._process = subprocess.Popen(self._command, **self._options)

    def restart_if_exited(self):
        """A process that starts while PostgreSQL is down exits, and relies on a supervisor to restart it."""
        if self._process.poll() is not None:
            self.restart()


class RecordingWebhookReceiver(MockService):
    def __init__(self, url, external_services):
        super().__init__(url)
        self._external_services = external_services

    def handle_request(self, _method, _path, _headers, body):
        self._external_services.webhooks[self.url].append(json.loads(body))
        return 204, "", {}


class CrashHarness(Harness):
    def __init__(self, cluster, database, seed, cleanup):
        stripe = cleanup.enter_context(Simulator())
        with psycopg.connect(database.admin_url) as admin:
            super().__init__(admin, stripe, seed)
        self._cluster = cluster
        self._database = database
        self._seed = seed
        self._restart_lock = threading.Lock()
        self._clock = Clock(database.node_urls, stripe)
        self._clock.set(self.start_time)
        self._inbox = Inbox()
        self._mock_server = cleanup.enter_context(start_mock_http_server())
        self._http = cleanup.enter_context(httpx2.Client(trust_env=False, timeout=TIMEOUT_SECONDS))
        self._ports = [find_free_port(), find_free_port()]
        self.create_tenants()
        stripe.add_platform(self.platform.name, f"http://127.0.0.1:{self._ports[0]}/stripe_connect/webhook")
        settings = {
            **self.connect_variables,
            "SLOTKEEPER_DATABASE_URL": database.server_url,
            "SLOTKEEPER_VISITOR_RATE": "100000",
            "SLOTKEEPER_SMTP_URL": cleanup.enter_context(run_smtp_server(self._inbox)),
            "SLOTKEEPER_ALLOWED_NETWORKS": "127.0.0.1",
            "SLOTKEEPER_MAIL_FROM": "bookings@example.com",
        }
        log = cleanup.enter_context((cluster.path / "children.log").open("ab"))
        self._children = []
        for port in self._ports:
            for kind, arguments in (("server", ["serve", "--port", port]), ("worker", ["worker"])):
                child = ChildProcess(settings, log, *arguments)
                cleanup.callback(child.kill)
                self._children.append((kind, child))

    def run(self, kill_count):
        stop_event = threading.Event()

        def run_client(tenant, index):
            client = Client(self, tenant, random.Random(f"{self._seed} {tenant.code} {index}"))
            while not stop_event.is_set():
                client.run_random_action()

        assignments = [(tenant, index) for tenant in self.tenants for index in range(CLIENTS_PER_TENANT)]
        with ThreadPoolExecutor(len(assignments)) as threads:
            clients = [threads.submit(run_client, *assignment) for assignment in assignments]
            try:
                self._kill_processes(kill_count, clients)
            finally:
                stop_event.set()
                self._wait_until(lambda: all(client.done() for client in clients))
        for client in clients:
            client.result()
        self.finish_pending_work()
        self._read_mail()
        errors = _UNEXPECTED_ERROR.findall((self._cluster.path / "postgresql.log").read_text())
        assert not errors, f"{len(errors)} unexpected SQL errors. The first:\n{errors[0]}"
        with psycopg.connect(self._database.admin_url, autocommit=True) as admin:
            check_invariants(self, admin)

    def _kill_processes(self, kill_count, clients):
        rng = random.Random(self._seed)
        for _ in range(kill_count):
            target_count = self.operation_count + rng.randint(1, 2 * OPERATIONS_BETWEEN_KILLS)
            self._wait_until(
                lambda target_count=target_count: (
                    self.operation_count >= target_count or any(client.done() for client in clients)
                )
            )
            if any(client.done() for client in clients):
                return
            kind, child = rng.choice([*self._children, ("PostgreSQL", None)])
            if child:
                child.restart()
            else:
                self._kill_postgresql()
            self.record_outcome(f"SIGKILL: {kind}", "ok")
            self.advance_clock(timedelta(seconds=rng.randint(1, rng.choice([60, 600, 3600]))))

    def _kill_postgresql(self):
        with self._restart_lock:
            pid = (self._cluster.path / "data" / "postmaster.pid").read_text().splitlines()[0]
            postmaster = psutil.Process(int(pid))
            postmaster.suspend()
            for process in [*postmaster.children(), postmaster]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self._cluster.restart()

    def _wait_until(self, condition):
        def poll_condition():
            for _, child in self._children:
                child.restart_if_exited()
            return condition()

        wait_until(poll_condition, TIMEOUT_SECONDS)

    def get_time(self):
        return self._clock.get_time()

    def advance_clock(self, duration):
        self._clock.advance(seconds=duration.total_seconds())

    @contextmanager
    def connect(self):
        with self._restart_lock, psycopg.connect(self._database.server_url) as server:
            yield server

    def sync_connected_account(self, tenant):
        with self.connect() as server:
            server.execute("select booking_ops.refresh_stripe_connection(%s)", [tenant.code])
        with JobRunner.start(self._database.server_url, self.vault, self.connect_settings) as runner:
            runner.drain_queue(tenant.code)

    def get_stripe_webhook_url(self, tenant, code):
        return f"http://127.0.0.1:{random.choice(self._ports)}/v1/{tenant.code}/stripe/{code}/webhook"

    def create_receiver_url(self, _name):
        with self._lock:
            return self._mock_server.add_service(RecordingWebhookReceiver, self.external_services).url

    def send_concurrently(self, first, second):
        with ThreadPoolExecutor(2) as threads:
            return list(threads.map(self.send, (first, second)))

    def send(self, request):
        """Retries with the same idempotency key, on either server, until one returns a final response."""
        tenant, name, token, arguments, idempotency_key = request
        method, path = self.routes[name]
        fields = {field: value for field, value in arguments.items() if f"{{{field}}}" not in path}
        headers = build_auth_headers(token) | (
            {"idempotency-key": idempotency_key} if idempotency_key and method == "POST" else {}
        )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            url = f"http://127.0.0.1:{random.choice(self._ports)}/v1/{tenant.code}{path.format(**arguments)}"
            with suppress(httpx2.TransportError):
                content = {"json" if method == "POST" else "params": fields}
                response = self._http.request(method, url, headers=headers, **content)
                if response.status_code not in (429, 503) or response.json()["code"] in STRIPE_OUTAGE_CODES:
                    return response.status_code, response.text
            time.sleep(0.1)
        raise AssertionError(f"{name} got no final response in {TIMEOUT_SECONDS} seconds")

    def open_checkout_session(self, _tenant, _order_id):
        """Does nothing: the server creates the Checkout Session before it responds."""

    def wait_for_mail(self, _tenant):
        time.sleep(1)
        self._read_mail()

    def _read_mail(self):
        with self._lock:
            while self._inbox.envelopes:
                (address,), content = self._inbox.envelopes.pop(0)
                mail = message_from_bytes(content, policy=policy.default)
                message_id = mail["message-id"].strip().strip("<").partition("@")[0]
                self.external_services.receive_mail(message_id, address, mail.get_body("plain").get_content())

    def drain_jobs(self):
        pending_work_query = """
            select exists (select from booking_data.jobs where died_at is null
                           and (run_at <= booking_core.get_current_time() or lease is not null))
                or exists (select from booking_data.events where not published)
        """
        with psycopg.connect(self._database.admin_url, autocommit=True) as admin:
            self._wait_until(lambda: not admin.execute(pending_work_query).fetchone()[0])


@contextmanager
def open_crash_harness(cluster, database, seed):
    with ExitStack() as cleanup:
        yield CrashHarness(cluster, database, seed, cleanup)
