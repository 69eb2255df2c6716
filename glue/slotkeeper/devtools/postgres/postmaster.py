"""The server process of one data directory: initdb, start and stop.

The server inherits a locked file descriptor of its data directory, for two reasons:

- The lock is held until the server's last process exits. This distinguishes a running server from a stale
  pid file, whose pid may have been reused by an unrelated process.
- Under root the server runs as another account, which may lack search permission on a parent directory such
  as /root. It opens the directory through the descriptor, so no permission has to change.
"""

import fcntl
import os
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from slotkeeper.devtools.files import try_lock
from slotkeeper.devtools.ports import is_port_free
from slotkeeper.devtools.postgres.programs import Installation, get_server_account, run_as_server
from slotkeeper.errors import UserError

_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_TIMEOUT_SECONDS = 120


class Postmaster:
    """Controls the server of `data_directory`. The caller must hold exclusive access to that directory."""

    def __init__(self, installation: Installation, data_directory: Path, log_path: Path) -> None:
        self._installation = installation
        self._data_directory = data_directory
        self._log_path = log_path

    def initialize(self, password: str, *, sync: bool) -> None:
        """Create the data directory atomically."""
        for stale_directory in self._data_directory.parent.glob("initdb-*"):
            shutil.rmtree(stale_directory, ignore_errors=True)
        staging_directory = Path(tempfile.mkdtemp(prefix="initdb-", dir=self._data_directory.parent))
        with (
            _open_directory(staging_directory) as directory_fd,
            tempfile.TemporaryFile(buffering=0) as password_file,
        ):
            password_file.write(password.encode())
            password_file.seek(0)
            if account := get_server_account():
                for descriptor in (directory_fd, password_file.fileno()):
                    os.fchown(descriptor, account.pw_uid, account.pw_gid)
            arguments = [
                "--username=postgres",
                "--auth=scram-sha-256",
                f"--pwfile=/dev/fd/{password_file.fileno()}",
                "--encoding=UTF8",
                f"--locale={_LOCALE}",
                "--no-instructions",
                *([] if sync else ["--no-sync"]),
            ]
            self._run_program("initdb", arguments, staging_directory, directory_fd, password_file.fileno())
        staging_directory.rename(self._data_directory)

    def start(self, settings: Mapping[str, object]) -> None:
        """Start the server, and return once it accepts connections."""
        data_version = (self._data_directory / "PG_VERSION").read_text(encoding="ascii").strip()
        if data_version != str(self._installation.version):
            raise UserError(
                f"{self._data_directory} was created by PostgreSQL {data_version}, but "
                f"{self._installation.bin} has version {self._installation.version}. "
                f"Set SLOTKEEPER_PG_BIN to the bin directory of version {data_version}."
            )
        options = shlex.join(f"--{name}={value}" for name, value in settings.items())
        with _open_directory(self._data_directory) as directory_fd:
            fcntl.flock(directory_fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._remove_stale_pid_file()
            self._run_program(
                "pg_ctl",
                ["start", f"--timeout={_TIMEOUT_SECONDS}", "-o", options],
                self._data_directory,
                directory_fd,
            )

    def stop(self) -> None:
        """Stop the server if it runs, and return once its last process has exited."""
        with _open_directory(self._data_directory) as directory_fd:
            if try_lock(directory_fd):
                return
            # pg_ctl fails harmlessly if the postmaster is dead and its children are still exiting.
            run_as_server(
                [self._installation.bin / "pg_ctl", "stop", "--mode=fast", "--no-wait"],
                data_directory=_get_server_path(self._data_directory, directory_fd),
                pass_fds=[directory_fd],
            )
            deadline = time.monotonic() + _TIMEOUT_SECONDS
            while not try_lock(directory_fd):
                if time.monotonic() > deadline:
                    raise UserError(
                        f"PostgreSQL in {self._data_directory} did not stop; see {self._log_path}."
                    )
                time.sleep(0.02)

    def _remove_stale_pid_file(self) -> None:
        pid_file = self._data_directory / "postmaster.pid"
        if not pid_file.exists():
            return
        # A server started manually holds no lock. Detect it by a live pid whose port is in use.
        match pid_file.read_text(encoding="utf-8").splitlines():
            case [pid, _, _, port, *_] if _is_process_alive(int(pid)) and not is_port_free(int(port)):
                raise UserError(
                    f"{self._data_directory} is in use by a PostgreSQL server (process {pid}). Stop it first."
                )
        pid_file.unlink()

    def _run_program(
        self, program: str, arguments: Sequence[str], data_directory: Path, directory_fd: int, *other_fds: int
    ) -> None:
        with self._log_path.open("ab") as log:
            log_offset = log.tell()
            result = run_as_server(
                [self._installation.bin / program, *arguments],
                output=log,
                data_directory=_get_server_path(data_directory, directory_fd),
                pass_fds=[directory_fd, *other_fds],
            )
        if result.returncode:
            output = self._log_path.read_bytes()[log_offset:].decode(errors="replace").strip()
            raise UserError(f"{program} failed for {self._data_directory}:\n{output}")


@contextmanager
def _open_directory(directory: Path) -> Iterator[int]:
    descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _get_server_path(directory: Path, descriptor: int) -> str:
    return (
        f"/proc/self/fd/{descriptor}" if get_server_account() and sys.platform == "linux" else str(directory)
    )


def _is_process_alive(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except (ProcessLookupError, PermissionError):
        return False
    return True
