"""Starts the demo's components in order, monitors them, and stops them in reverse order."""

import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx2
import psycopg

from slotkeeper.api.connect_webhook import CONNECT_WEBHOOK_PATH
from slotkeeper.cli.venue_file import read_venue_file
from slotkeeper.db.connect import Connection, connect
from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.demo.backdating import backdate_sales
from slotkeeper.devtools.demo.child_process import ChildProcess
from slotkeeper.devtools.demo.data_directory import DataDirectory, lock_data_directory
from slotkeeper.devtools.demo.mailbox import Mailbox, run_smtp_server
from slotkeeper.devtools.demo.sample_purchase import SamplePurchase, find_sample_purchase, is_generating_slots
from slotkeeper.devtools.demo.seed import Seeder
from slotkeeper.devtools.demo.sign_in import create_console_link
from slotkeeper.devtools.demo.signals import StopRequest
from slotkeeper.devtools.demo.startup_message import format_startup_message
from slotkeeper.devtools.demo.tenants import TenantProvisioner
from slotkeeper.devtools.demo.timetable import CLUB_TENANT, seed_timetable
from slotkeeper.devtools.files import write_private_json
from slotkeeper.devtools.ports import HOST, is_port_free
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.errors import UserError
from slotkeeper.simulator import Simulator

DATABASE_NAME = "slotkeeper"
DEFAULT_PORT = 8000
POLL_INTERVAL_SECONDS = 0.1
START_TIMEOUT_SECONDS = 120


def supervise_demo(
    data_path: Path, port: int | None, process_count: int, venue_paths: list[Path], stop_request: StopRequest
) -> None:
    with ExitStack() as cleanup:
        directory = cleanup.enter_context(lock_data_directory(data_path.absolute()))
        for path in venue_paths:
            read_venue_file(path)  # Report an unreadable file before starting the database.
        port = _choose_port(port, timeout=5 if directory.was_last_run_killed else 0)
        stop_request.raise_if_requested()
        print(f"Starting the demo, with its data in {directory.path}", flush=True)
        cluster = cleanup.enter_context(
            Cluster(
                directory.path / "postgresql", {"fsync": "on", "max_connections": 200 + 20 * process_count}
            )
        )
        cluster.create_database(DATABASE_NAME)
        stop_request.raise_if_requested()
        migrate(cluster.get_url("slotkeeper_owner", DATABASE_NAME))
        stop_request.raise_if_requested()
        simulator = cleanup.enter_context(Simulator(state_file=directory.path / "simulator.json"))
        demo = Demo(directory, cluster, simulator, port, stop_request)
        demo.start(cleanup, process_count, venue_paths)
        demo.monitor_until_stopped()


class Demo:
    def __init__(
        self,
        directory: DataDirectory,
        cluster: Cluster,
        simulator: Simulator,
        port: int,
        stop_request: StopRequest,
    ) -> None:
        self._directory = directory
        self._cluster = cluster
        self._simulator = simulator
        self._port = port
        self._stop_request = stop_request
        self._url = f"http://{HOST}:{port}"
        self._database_url = cluster.get_url("slotkeeper_server", DATABASE_NAME)
        self._provisioner = TenantProvisioner(directory, simulator, self._url)
        self._children: list[ChildProcess] = []
        self._published_owner_keys: dict[str, str] | None = None

    def start(self, cleanup: ExitStack, process_count: int, venue_paths: list[Path]) -> None:
        with (
            connect(self._database_url) as connection,
            httpx2.Client(base_url=self._url, trust_env=False, timeout=30) as http_client,
        ):
            if venue_paths:
                self._provisioner.load_venues(connection, venue_paths)
            new_examples = [] if venue_paths else self._provisioner.load_examples(connection)
            self._provisioner.provision_new_tenants(connection)
            self._start_children(cleanup, process_count)
            self._wait_for_server(http_client)
            if CLUB_TENANT in new_examples:
                seed_timetable(http_client, self._provisioner.owner_keys[CLUB_TENANT])
            owner_keys = self._provisioner.owner_keys
            for tenant in new_examples:
                Seeder(http_client, self._simulator, tenant, owner_keys[tenant]).seed_venue()
                backdate_sales(self._cluster.get_url(database=DATABASE_NAME), tenant)
            console_links = [
                create_console_link(connection, tenant, key) for tenant, key in owner_keys.items()
            ]
            purchase = self._wait_for_sample_purchase(connection)
        self._raise_if_stopped()
        lines = format_startup_message(
            self._url, self._directory.manifest_path, self._cluster.bin / "psql", purchase, console_links
        )
        print(*lines, sep="\n", flush=True)
        self._write_manifest()

    def monitor_until_stopped(self) -> None:
        """Provisions the tenants that `slotkeeper setup` adds, until a signal arrives or a child exits."""
        while True:
            with (
                suppress(psycopg.OperationalError),  # The database may be restarting.
                psycopg.connect(self._database_url, autocommit=True, connect_timeout=2) as connection,
            ):
                connection.execute("set lock_timeout = '1s'")
                while True:
                    self._provisioner.provision_new_tenants(connection)
                    self._write_manifest()
                    self._sleep_and_check()
            self._sleep_and_check()

    def _start_children(self, cleanup: ExitStack, process_count: int) -> None:
        platform = self._simulator.add_platform("Slotkeeper demo", self._url + CONNECT_WEBHOOK_PATH)
        settings = {
            "SLOTKEEPER_DATABASE_URL": self._database_url,
            "SLOTKEEPER_LISTEN_URL": self._database_url,
            "SLOTKEEPER_ENCRYPTION_KEYS": self._directory.encryption_key,
            "SLOTKEEPER_PUBLIC_URL": self._url,
            "SLOTKEEPER_PLATFORM_KEYS": self._directory.platform_key,
            "SLOTKEEPER_SIGN_UP": "1",
            "SLOTKEEPER_CONNECT_SECRET_KEY": platform.secret_key,
            "SLOTKEEPER_CONNECT_WEBHOOK_SECRETS": platform.webhook_secret,
            "SLOTKEEPER_CONNECT_FEE_PERCENT": "2",
            "SLOTKEEPER_CONNECT_API_BASE": self._simulator.url,
            "SLOTKEEPER_DEMO": "1",
            "SLOTKEEPER_DEMO_MAIL": str(self._directory.mail_directory),
            "SLOTKEEPER_SMTP_URL": cleanup.enter_context(
                run_smtp_server(Mailbox(self._directory.mail_directory))
            ),
            "SLOTKEEPER_MAIL_FROM": "bookings@example.com",
        }
        serve_arguments = ["serve", f"--host={HOST}", f"--port={self._port}", f"--workers={process_count}"]
        for name, arguments in (("worker", ["worker"]), ("server", serve_arguments)):
            self._children.append(cleanup.enter_context(ChildProcess(name, arguments, settings)))

    def _wait_for_server(self, http_client: httpx2.Client) -> None:
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            self._sleep_and_check()
            with suppress(httpx2.TransportError):
                if http_client.get("/healthz", timeout=2).is_success:
                    return
        raise UserError(f"The server did not respond at {self._url} within {START_TIMEOUT_SECONDS} seconds.")

    def _wait_for_sample_purchase(self, connection: Connection) -> SamplePurchase | None:
        """Waits for slot generation, because data older than its horizon has no available slot."""
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while True:
            is_generating = is_generating_slots(self._cluster.get_url(database=DATABASE_NAME))
            purchases = (
                find_sample_purchase(connection, tenant) for tenant in self._provisioner.simulated_tenants
            )
            purchase = next(filter(None, purchases), None)
            if purchase or not is_generating or time.monotonic() > deadline:
                return purchase
            self._sleep_and_check()

    def _write_manifest(self) -> None:
        if self._published_owner_keys != self._provisioner.owner_keys:
            self._published_owner_keys = dict(self._provisioner.owner_keys)
            manifest = {
                "url": self._url,
                "database_url": self._database_url,
                "admin_database_url": self._cluster.get_url(database=DATABASE_NAME),
                "encryption_keys": self._directory.encryption_key,
                "platform_key": self._directory.platform_key,
                "simulator_url": self._simulator.url,
                "tenants": {tenant: {"owner_key": key} for tenant, key in self._published_owner_keys.items()},
            }
            write_private_json(self._directory.manifest_path, manifest)

    def _sleep_and_check(self) -> None:
        time.sleep(POLL_INTERVAL_SECONDS)
        self._raise_if_stopped()

    def _raise_if_stopped(self) -> None:
        self._stop_request.raise_if_requested()
        for child in self._children:
            child.raise_if_exited()


def _choose_port(requested_port: int | None, timeout: float) -> int:
    """Waits up to `timeout` seconds for the port, which a killed demo's server may still be using."""
    port = DEFAULT_PORT if requested_port is None else requested_port
    deadline = time.monotonic() + timeout
    while not is_port_free(port) and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL_SECONDS)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if requested_port is not None:
            raise UserError(
                f"Cannot use port {requested_port}: {error.strerror}. Choose another with --port."
            ) from error
        listener = socket.create_server((HOST, 0))
    with listener:
        return int(listener.getsockname()[1])
