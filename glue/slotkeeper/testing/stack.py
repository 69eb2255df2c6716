"""A test database and the services around it: the clock, the Stripe simulator, the HTTP server and mail."""

import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from ipaddress import ip_network
from typing import Any, LiteralString, Self
from urllib.parse import urlsplit

import httpx2
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from slotkeeper.api.connect_webhook import CONNECT_WEBHOOK_PATH
from slotkeeper.db.connect import Connection
from slotkeeper.devtools.demo.mailbox import run_smtp_server
from slotkeeper.devtools.ports import HOST
from slotkeeper.settings import ConnectSettings, MessageSettings
from slotkeeper.simulator import Simulator
from slotkeeper.testing.clock import Clock
from slotkeeper.testing.databases import Database
from slotkeeper.testing.inbox import Inbox
from slotkeeper.testing.jobs import JobRunner
from slotkeeper.testing.processes import CommandProcess, start_server
from slotkeeper.vault import Vault, generate_encryption_key


class Stack:
    """The HTTP server, the SMTP server and the job runner start on first use. No worker runs."""

    def __init__(
        self, database: Database, settings: Mapping[str, str], stripe: Simulator, cleanup: ExitStack
    ) -> None:
        self._cleanup = cleanup
        self._pools: dict[str, ConnectionPool[Connection]] = {}
        self.database = database
        self.stripe = cleanup.enter_context(stripe)
        self.http = cleanup.enter_context(httpx2.Client(trust_env=False, timeout=30))
        self.clock = Clock(database.node_urls, stripe, self.connect)
        self.inbox = Inbox()
        self.settings = {
            "SLOTKEEPER_DATABASE_URL": database.server_url,
            "SLOTKEEPER_ENCRYPTION_KEYS": generate_encryption_key(),
            "SLOTKEEPER_VISITOR_RATE": "100000",
            **settings,
        }
        self.vault = Vault(self.settings["SLOTKEEPER_ENCRYPTION_KEYS"].replace(",", " ").split())

        # Venues store the server's URL before the server starts, so a bound socket reserves its port.
        self._port_reservation = cleanup.enter_context(socket.socket())
        self._port_reservation.bind((HOST, 0))
        self._port: int = self._port_reservation.getsockname()[1]
        self._server_lock = threading.Lock()
        self.url = f"http://{HOST}:{self._port}"
        self.server: CommandProcess | None = None

        self.platform = stripe.add_platform("Connect platform", self.url + CONNECT_WEBHOOK_PATH)
        self.settings = {
            "SLOTKEEPER_CONNECT_SECRET_KEY": self.platform.secret_key,
            "SLOTKEEPER_CONNECT_WEBHOOK_SECRETS": self.platform.webhook_secret,
            "SLOTKEEPER_CONNECT_API_BASE": stripe.url,
        } | self.settings
        self.connect_settings = ConnectSettings.from_variables(self.settings)

    @classmethod
    @contextmanager
    def start(
        cls, database: Database, settings: Mapping[str, str] | None = None, stripe: Simulator | None = None
    ) -> Iterator[Self]:
        """`settings` are environment variables for the HTTP server. `stripe` must not be started yet."""
        with ExitStack() as cleanup:
            yield cls(database, settings or {}, stripe or Simulator(), cleanup)

    def start_server(self) -> None:
        """Starts `slotkeeper serve` at `url` with `settings`, unless it is already started."""
        with self._server_lock:
            if not self.server:
                self._port_reservation.close()
                self.server = self._cleanup.enter_context(start_server(self.settings, port=self._port))

    def run_due_jobs(self, tenant: str) -> None:
        """Runs the tenant's jobs until none is due. Mail goes to `inbox`."""
        self._job_runner.run_due_jobs(tenant, self._message_settings)

    def connect(self, url: str) -> AbstractContextManager[Connection]:
        """Returns a pooled connection for one transaction. A new one would recompile every function."""
        if url not in self._pools:
            pool: ConnectionPool[Connection] = ConnectionPool(
                url,
                min_size=1,
                max_size=10,
                kwargs={"prepare_threshold": None},
                check=ConnectionPool.check_connection,
                open=False,
            )
            self._pools[url] = self._cleanup.enter_context(pool)
        return self._pools[url].connection()

    def query_as_admin(self, query: LiteralString, *arguments: object) -> list[dict[str, Any]]:
        """Runs `query` as the superuser, which bypasses row-level security, and returns its rows."""
        with self.connect(self.database.admin_url) as admin:
            cursor = admin.cursor(row_factory=dict_row).execute(query, arguments or None)
            return cursor.fetchall() if cursor.description else []

    def query_as_server(self, query: LiteralString, *arguments: object) -> Any:
        """Runs `query` as slotkeeper_server, and returns the first column of its first row."""
        with self.connect(self.database.server_url) as server:
            return server.execute(query, arguments).fetchall()[0][0]

    @cached_property
    def _job_runner(self) -> JobRunner:
        return self._cleanup.enter_context(
            JobRunner.start(self.database.server_url, self.vault, self.connect_settings)
        )

    @cached_property
    def _message_settings(self) -> MessageSettings:
        return MessageSettings(
            smtp=urlsplit(self._cleanup.enter_context(run_smtp_server(self.inbox))),
            mail_from="bookings@example.com",
            allowed_networks=(ip_network("127.0.0.0/8"), ip_network("::1")),  # For a test's webhook receiver.
        )
