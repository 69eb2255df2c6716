"""Ensures that PostgreSQL is installed, with the contrib extensions and those named as arguments.

An existing installation is used if it has them. Otherwise root installs Debian's packages, other users get
them unpacked under .tools, and a machine without apt gets conda-forge's server.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.devtools.postgres.programs import MIN_VERSION, find_programs
from slotkeeper.errors import UserError

SCRIPTS_DIRECTORY = Path(__file__).resolve().parent
TOOLS_DIRECTORY = SCRIPTS_DIRECTORY.parent / ".tools"
POSTGRESQL_LINK = TOOLS_DIRECTORY / "postgresql"  # find_programs searches this path first.

CONTRIB_EXTENSIONS = {"btree_gist", "pgcrypto"}
INSTALL_HINTS = {
    "btree_gist": "btree_gist is in PostgreSQL's contrib package.",
    "pgcrypto": "pgcrypto is in PostgreSQL's contrib package.",
    "pgtap": "Install pgTAP (Debian: postgresql-{version}-pgtap), or set SLOTKEEPER_PGTAP to its pgtap.sql.",
    "plpgsql_check": "Install plpgsql_check (Debian: postgresql-{version}-plpgsql-check).",
}


def get_installed_version() -> int | None:
    try:
        return find_programs().version
    except UserError:
        return None


def find_missing_extensions(required_extensions: set[str]) -> set[str]:
    """Queries a temporary cluster, which also verifies that the server starts."""
    with (
        tempfile.TemporaryDirectory() as directory,
        Cluster(directory, {"fsync": "off"}) as cluster,
        psycopg.connect(cluster.get_url()) as connection,
    ):
        return required_extensions - {
            name for (name,) in connection.execute("select name from pg_available_extensions")
        }


def select_debian_version() -> int | None:
    """Prefers the installed version, if Debian has it, so that existing data directories still open."""
    if not shutil.which("apt-get"):
        return None
    listing = subprocess.run(
        [SCRIPTS_DIRECTORY / "debian_packages.sh", "list", "postgresql-"],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    available_versions = {
        int(version) for version in re.findall(r"^postgresql-(\d+)$", listing.stdout, re.MULTILINE)
    }
    if (current_version := get_installed_version()) in available_versions:
        return current_version
    return max((version for version in available_versions if version >= MIN_VERSION), default=None)


def install_from_debian(version: int, extensions: set[str]) -> Path:
    suffixes = [name.replace("_", "-") for name in sorted(extensions - CONTRIB_EXTENSIONS)]
    packages = [f"postgresql-{version}", f"postgresql-client-{version}"]
    packages += [f"postgresql-{version}-{suffix}" for suffix in suffixes]
    bin_directory = f"usr/lib/postgresql/{version}/bin"
    print("Installing", *packages, flush=True)
    if os.geteuid() == 0:
        subprocess.run([SCRIPTS_DIRECTORY / "debian_packages.sh", "install", *packages], check=True)
        return Path("/", bin_directory)
    root = TOOLS_DIRECTORY / "debian"
    subprocess.run([SCRIPTS_DIRECTORY / "debian_packages.sh", "unpack", root, *packages], check=True)
    return write_launchers(root, root / bin_directory)


def write_launchers(root: Path, bin_directory: Path) -> Path:
    """Writes a wrapper for each unpacked program that sets LD_LIBRARY_PATH to the unpacked libraries."""
    libraries = [*root.glob("usr/lib/*-linux-*"), *root.glob("lib/*-linux-*")]
    environment = f"LD_LIBRARY_PATH={shlex.quote(':'.join(map(str, libraries)))}" if libraries else ""
    launchers = root / "launchers"
    launchers.mkdir(exist_ok=True)
    for program in bin_directory.iterdir():
        launcher = launchers / program.name
        launcher.write_text(
            f'#!/bin/sh\n{environment} exec {shlex.quote(str(program))} "$@"\n', encoding="utf-8"
        )
        launcher.chmod(0o755)
    return launchers


def install_from_conda_forge() -> Path:
    prefix = TOOLS_DIRECTORY / "conda"
    print("Installing postgresql from conda-forge", flush=True)
    command = ["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
    subprocess.run([*command, f"--prefix={prefix}", f"postgresql>={MIN_VERSION}"], check=True)
    return prefix / "bin"


def install_postgresql(extensions: set[str]) -> None:
    if version := select_debian_version():
        bin_directory = install_from_debian(version, extensions)
    elif shutil.which("micromamba") and not get_installed_version():
        bin_directory = install_from_conda_forge()
    else:
        return
    TOOLS_DIRECTORY.mkdir(exist_ok=True)
    POSTGRESQL_LINK.unlink(missing_ok=True)
    POSTGRESQL_LINK.symlink_to(bin_directory)


def main(extension_names: list[str]) -> None:
    required_extensions = CONTRIB_EXTENSIONS | set(extension_names)
    if os.environ.get("SLOTKEEPER_PGTAP"):
        required_extensions.discard("pgtap")
    if get_installed_version() and not find_missing_extensions(required_extensions):
        return
    if not os.environ.get("SLOTKEEPER_PG_BIN"):
        try:
            install_postgresql(required_extensions)
        except subprocess.CalledProcessError as error:
            print(f"The installation failed: {error}", file=sys.stderr)

    programs = find_programs()
    if missing := sorted(find_missing_extensions(required_extensions)):
        hints = [INSTALL_HINTS[name].format(version=programs.version) for name in missing]
        raise UserError("\n".join([f"The PostgreSQL in {programs.bin} lacks {', '.join(missing)}.", *hints]))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except UserError as error:
        sys.exit(str(error))
