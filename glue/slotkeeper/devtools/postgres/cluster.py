"""A private PostgreSQL cluster in a directory, for the demo, the tests and the benchmark."""

import json
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote

import psycopg
from psycopg import sql

from slotkeeper.db.sources import read_bootstrap_sql
from slotkeeper.devtools.files import try_lock, write_private_json
from slotkeeper.devtools.ports import HOST, find_free_port, is_port_free
from slotkeeper.devtools.postgres.postmaster import Postmaster
from slotkeeper.devtools.postgres.programs import find_programs
from slotkeeper.errors import UserError

_SUPERUSER = "postgres"
_LOGIN_ROLES = ("slotkeeper_owner", "slotkeeper_server")

# No Unix socket: its path length is limited, and the default socket directory is often not writable.
_DEFAULT_SETTINGS = {"listen_addresses": HOST, "unix_socket_directories": "", "max_connections": 200}


@dataclass
class _ConnectionInfo:
    """The port and passwords, stored so that URLs stay valid across restarts."""

    port: int
    passwords: dict[str, str]


class Cluster:
    """A server on loopback whose data, log and passwords are under `path`. One process uses it at a time.

    `settings` are PostgreSQL parameters, such as `{"fsync": "off"}`, applied at each start.
    """

    def __init__(self, path: Path | str, settings: Mapping[str, object] | None = None) -> None:
        programs = find_programs()
        self.path = Path(path).absolute()
        self.bin = programs.bin
        self.settings: dict[str, object] = {**_DEFAULT_SETTINGS, **(settings or {})}
        self._data_directory = self.path / "data"
        self._connection_info_path = self.path / "access.json"
        self._postmaster = Postmaster(programs, self._data_directory, self.path / "postgresql.log")
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        """Create the cluster if it does not exist, and return once it accepts connections."""
        with ExitStack() as cleanup:
            try:
                self._lock_directory(cleanup)
                if not self._data_directory.exists():
                    self._initialize_cluster()
                cleanup.callback(self._postmaster.stop)
                self.restart()  # A killed process can have left the server running.
            except OSError as error:
                raise UserError(f"Cannot start a cluster in {self.path}: {error}") from error
            self._cleanup = cleanup.pop_all()

    def stop(self) -> None:
        """Stop the server and unlock the directory. Does nothing if it is not started."""
        self._cleanup.close()

    def restart(self) -> None:
        """Restart the server of a started cluster, keeping the directory locked."""
        self._postmaster.stop()
        connection_info = self._read_connection_info()
        if not is_port_free(connection_info.port):
            connection_info.port = find_free_port()
            write_private_json(self._connection_info_path, asdict(connection_info))
        self._postmaster.start({**self.settings, "port": connection_info.port})

    def get_url(self, role: str = _SUPERUSER, database: str = "postgres") -> str:
        """Return the URL for postgres, slotkeeper_owner or slotkeeper_server, with its password."""
        connection_info = self._read_connection_info()
        password = connection_info.passwords[role]
        return f"postgresql://{role}:{password}@{HOST}:{connection_info.port}/{quote(database, safe='')}"

    def create_database(self, name: str) -> None:
        """Create the database if it is absent, and bootstrap it for `migrate`."""
        with psycopg.connect(self.get_url(), autocommit=True) as admin:
            if not admin.execute("select true from pg_database where datname = %s", [name]).fetchone():
                admin.execute(sql.SQL("create database {}").format(sql.Identifier(name)))
        passwords = self._read_connection_info().passwords
        with psycopg.connect(self.get_url(database=name)) as admin:
            admin.execute(read_bootstrap_sql())
            for role in _LOGIN_ROLES:
                admin.execute(
                    sql.SQL("alter role {} password {}").format(sql.Identifier(role), passwords[role])
                )

    def _lock_directory(self, cleanup: ExitStack) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock_file = cleanup.enter_context((self.path / "lock").open("a"))
        if not try_lock(lock_file.fileno()):
            raise UserError(f"{self.path} is in use by another process. Stop it, or use another directory.")

    def _initialize_cluster(self) -> None:
        passwords = {role: secrets.token_hex(24) for role in (_SUPERUSER, *_LOGIN_ROLES)}
        write_private_json(self._connection_info_path, asdict(_ConnectionInfo(find_free_port(), passwords)))
        self._postmaster.initialize(passwords[_SUPERUSER], sync=self.settings.get("fsync") != "off")

    def _read_connection_info(self) -> _ConnectionInfo:
        return _ConnectionInfo(**json.loads(self._connection_info_path.read_bytes()))
