"""Finds PostgreSQL's server programs on this machine, and the account that runs them."""

import os
import pwd
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from slotkeeper.db.sources import REPOSITORY_ROOT
from slotkeeper.errors import UserError

MIN_VERSION = 15

_REQUIRED_PROGRAMS = ("postgres", "initdb", "pg_ctl", "psql")
_PACKAGE_DIRECTORY_PATTERNS = (
    "usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "usr/pgsql-*/bin",  # Red Hat
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)


@dataclass(frozen=True)
class Installation:
    """One installation of PostgreSQL."""

    bin: Path
    version: int


def find_programs() -> Installation:
    """Return the first complete installation, from OLDEST_VERSION, that the server's account can run."""
    configured_path = os.environ.get("SLOTKEEPER_PG_BIN")
    for directory in [Path(configured_path).absolute()] if configured_path else _list_candidate_directories():
        version = _detect_version(directory)
        if version >= MIN_VERSION:
            return Installation(directory.resolve(), version)

    location = f"in SLOTKEEPER_PG_BIN ({configured_path})" if configured_path else "on this machine"
    account = get_server_account()
    account_clause = f" that the user {account.pw_name} can run" if account else ""
    raise UserError(
        f"There is no PostgreSQL server, version {MIN_VERSION} or newer, {location}{account_clause}. "
        "Install one:\n"
        "  Debian, Ubuntu   sudo apt-get install postgresql\n"
        "  Homebrew         brew install postgresql@18\n"
        "  conda-forge      micromamba install -c conda-forge postgresql\n"
        "If it is installed elsewhere, set SLOTKEEPER_PG_BIN to the directory that contains initdb."
    )


def get_server_account() -> pwd.struct_passwd | None:
    """Return the account to use instead of root, which PostgreSQL rejects. None if the user is not root."""
    if os.geteuid() != 0:
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")


def run_as_server(
    command: Sequence[str | Path],
    *,
    output: IO[bytes] | int = subprocess.PIPE,
    data_directory: str = "",
    pass_fds: Sequence[int] = (),
) -> subprocess.CompletedProcess[bytes]:
    """Run a server program on `data_directory`, without the caller's PG* variables and locale."""
    account = get_server_account()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        cwd="/",
        env=environment | {"PGDATA": data_directory, "LC_ALL": "C"},
        pass_fds=pass_fds,
        user=account.pw_uid if account else None,
        group=account.pw_gid if account else None,
        extra_groups=[] if account else None,
        check=False,
    )


def _list_candidate_directories() -> Iterator[Path]:
    if REPOSITORY_ROOT:
        yield REPOSITORY_ROOT / ".tools" / "postgresql"  # make installs it there if it finds no other.
    if initdb := shutil.which("initdb"):
        yield Path(initdb).resolve().parent
    if pg_config := shutil.which("pg_config"):
        result = subprocess.run([pg_config, "--bindir"], capture_output=True, text=True, check=False)
        if result.returncode == 0:
            yield Path(result.stdout.strip())
    for pattern in _PACKAGE_DIRECTORY_PATTERNS:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _detect_version(directory: Path) -> int:
    """Return the major version in `directory`, or 0 if a program is missing or fails to run."""
    if not all(os.access(directory / name, os.X_OK) for name in _REQUIRED_PROGRAMS):
        return 0
    try:
        result = run_as_server([directory.resolve() / "postgres", "--version"])
    except OSError:
        return 0
    match = re.search(rb"\(PostgreSQL\) (\d+)", result.stdout)
    return int(match[1]) if match else 0
