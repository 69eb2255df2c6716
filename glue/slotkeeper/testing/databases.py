"""Temporary databases, on a private cluster or on an existing server."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import psycopg
from psycopg import sql

from slotkeeper.db.connect import Connection
from slotkeeper.db.deadlines import has_citus
from slotkeeper.db.migrate import migrate
from slotkeeper.db.preflight import TEST_DATABASE_COMMENT
from slotkeeper.db.sources import read_bootstrap_sql
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.errors import UserError

_CLUSTER_SETTINGS = {"fsync": "off", "full_page_writes": "off"}


@dataclass(frozen=True)
class Database:
    name: str
    admin_url: str
    owner_url: str
    server_url: str
    worker_urls: tuple[str, ...] = ()
    """The superuser's URL on each Citus worker node."""

    @property
    def node_urls(self) -> tuple[str, ...]:
        return (self.admin_url, *self.worker_urls)

    def get_url(self, role: str | None = None) -> str:
        """Returns a URL whose sessions run as `role`, or as the superuser. The role needs no password."""
        urls = {
            None: self.admin_url,
            "slotkeeper_owner": self.owner_url,
            "slotkeeper_server": self.server_url,
        }
        return urls.get(role) or _build_url(self.admin_url, self.name, role)

    def connect(self, role: str | None = None) -> Connection:
        """Opens an autocommit connection to `get_url(role)`."""
        return psycopg.connect(self.get_url(role), autocommit=True)

    def apply_sql_files(self, paths: Iterable[Path]) -> None:
        """Runs each file in its own superuser session. A directory means its *.sql files, sorted by name."""
        for path in paths:
            files = sorted(path.glob("*.sql")) if path.is_dir() else [path]
            if not files:
                raise UserError(f"The directory {path} has no .sql file.")
            for file in files:
                try:
                    with self.connect() as admin:
                        admin.execute(file.read_text(encoding="utf-8-sig").encode())
                except (OSError, UnicodeDecodeError, psycopg.Error) as error:
                    raise UserError(f"Cannot apply {file}: {error}") from None

    def list_lock_waiters(self) -> list[int]:
        """Returns the pids that wait for a lock. On a Citus worker, they come from `application_name`."""
        query = """
            select coalesce(substring(application_name, 'gpid=[0-9]+([0-9]{10})$')::integer, pid)
            from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'
        """
        pids = []
        for url in self.node_urls:
            with psycopg.connect(url) as admin:
                pids += [pid for (pid,) in admin.execute(query)]
        return pids


@dataclass(frozen=True)
class PostgresServer:
    """A private `cluster`, or an external server (`cluster` is None) whose passwords must not change."""

    admin_url: str
    cluster: Cluster | None = None
    workers: tuple["PostgresServer", ...] = ()

    @classmethod
    @contextmanager
    def start_cluster(cls, directory: Path, settings: Mapping[str, object] | None = None) -> Iterator[Self]:
        """Runs a private cluster in `directory`. `settings` are PostgreSQL parameters."""
        with Cluster(directory, {**_CLUSTER_SETTINGS, **(settings or {})}) as cluster:
            cluster.create_database("postgres")  # Sets the roles' passwords.
            yield cls(cluster.get_url(), cluster)

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Returns the server at `url`, with the Citus worker nodes that are registered in that database."""
        parts = urlsplit(url)
        if parts.scheme not in ("postgresql", "postgres"):
            raise UserError("The test server's URL must begin with postgresql://.")
        with psycopg.connect(url) as admin:
            if admin.info.parameter_status("is_superuser") != "on":
                raise UserError(f"The test server's URL must name a superuser, and {admin.info.user} is not.")
            query = "select * from citus_get_active_worker_nodes()"
            nodes = admin.execute(query).fetchall() if has_citus(admin) else []
        credentials, separator, _ = parts.netloc.rpartition("@")
        urls = [
            parts._replace(netloc=f"{credentials}{separator}{host}:{port}").geturl() for host, port in nodes
        ]
        return cls(url, workers=tuple(map(cls, urls)))

    @contextmanager
    def create_template(self) -> Iterator[Database]:
        """Yields a migrated database, which `create_database` can copy."""
        with self.create_database() as template:
            migrate(template.owner_url)
            yield template

    @contextmanager
    def create_database(self, template: Database | None = None) -> Iterator[Database]:
        """Yields a bootstrapped database, empty or a copy of `template`, and drops it afterwards."""
        name = f"slotkeeper_test_{secrets.token_hex(6)}"
        database = Database(
            name,
            admin_url=self._get_url(name),
            owner_url=self._get_url(name, "slotkeeper_owner"),
            server_url=self._get_url(name, "slotkeeper_server"),
            worker_urls=tuple(worker._get_url(name) for worker in self.workers),
        )
        with ExitStack() as cleanup:
            for node in (*self.workers, self):
                cleanup.enter_context(node._create_on_node(name, template))
            if self.workers and not template:
                self._join_nodes(database)
            # A copy is bootstrapped too, because privileges on the database itself are not copied.
            self._bootstrap_database(database)
            yield database

    def _get_url(self, name: str, role: str | None = None) -> str:
        if self.cluster:
            return self.cluster.get_url(role or "postgres", name)
        return _build_url(self.admin_url, name, role)

    @contextmanager
    def _create_on_node(self, name: str, template: Database | None) -> Iterator[None]:
        statement = sql.SQL("create database {}").format(sql.Identifier(name))
        with psycopg.connect(self.admin_url, autocommit=True) as admin:
            if template:
                # PostgreSQL copies only a database that has no sessions.
                admin.execute(
                    "select pg_terminate_backend(pid) from pg_stat_activity where datname = %s",
                    [template.name],
                )
                statement += sql.SQL(" template {}").format(sql.Identifier(template.name))
            admin.execute(statement)
        try:
            mark_test_database(self.admin_url, name)
            yield
        finally:
            with psycopg.connect(self.admin_url, autocommit=True) as admin:
                admin.execute(sql.SQL("drop database if exists {} with (force)").format(sql.Identifier(name)))

    def _join_nodes(self, database: Database) -> None:
        """Installs Citus and registers the nodes, both of which are per database."""
        for url in database.node_urls:
            with psycopg.connect(url) as node:
                node.execute("create extension citus")
        with psycopg.connect(self.admin_url) as source:
            nodes = source.execute(
                "select nodename, nodeport, groupid from pg_dist_node order by groupid"
            ).fetchall()
        with database.connect() as admin:
            for host, port, group in nodes:
                query = (
                    "select citus_add_node(%s, %s)" if group else "select citus_set_coordinator_host(%s, %s)"
                )
                admin.execute(query, [host, port])

    def _bootstrap_database(self, database: Database) -> None:
        with psycopg.connect(self.admin_url) as lock_connection:
            # Parallel test processes on one server would race to create the roles.
            lock_connection.execute("select pg_advisory_xact_lock(hashtext('slotkeeper tests'))")
            with psycopg.connect(database.admin_url) as admin:
                admin.execute(read_bootstrap_sql(citus=bool(self.workers)))


def mark_test_database(admin_url: str, name: str) -> None:
    """Allows a test clock in the database `name`. A copy of that database does not inherit the comment."""
    with psycopg.connect(admin_url) as admin:
        admin.execute("set local citus.enable_ddl_propagation = off")
        admin.execute(
            sql.SQL("comment on database {} is {}").format(sql.Identifier(name), TEST_DATABASE_COMMENT)
        )


def _build_url(admin_url: str, database_name: str, role: str | None) -> str:
    parts = urlsplit(admin_url)
    query = {key: value for key, value in parse_qsl(parts.query) if key != "dbname"}
    if role:
        escaped_role = role.replace("\\", "\\\\").replace(" ", "\\ ")
        query["options"] = f"{query.get('options', '')} -c role={escaped_role}".strip()
    url = f"{parts.scheme}://{parts.netloc}/{database_name}?{urlencode(query, quote_via=quote)}"
    return url.removesuffix("?")
