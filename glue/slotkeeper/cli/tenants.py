"""`slotkeeper tenant move`, `export` and `import`. They use whole tables, so they connect as the owner."""

import argparse
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from slotkeeper.cli.relocation.archive import read_archive, write_archive
from slotkeeper.cli.relocation.move import (
    find_tenant_copies,
    locate_tenant,
    move_tenant,
    reject_deleting_tenant,
    set_tenant_paused,
)
from slotkeeper.db.connect import Connection, connect
from slotkeeper.errors import UserError
from slotkeeper.settings import MAIN_DATABASE, get_database_urls, get_required_variable, get_url_variable_name


@contextmanager
def _connect_databases(*required_names: str) -> Iterator[dict[str, Connection]]:
    for name in (MAIN_DATABASE, *get_database_urls("DATABASE"), *required_names):
        get_required_variable(
            get_url_variable_name("MIGRATE", name), f"the URL of the database {name}, as slotkeeper_owner"
        )
    with ExitStack() as connections:
        yield {
            name: connections.enter_context(connect(url))
            for name, url in get_database_urls("MIGRATE").items()
        }


def run_move(options: argparse.Namespace) -> None:
    target = options.to.lower()
    get_required_variable(
        get_url_variable_name("DATABASE", target), "that database's URL, here and on every server and worker"
    )
    # Raise KeyboardInterrupt on these signals too, so that the pause is reverted. nohup's SIG_IGN stays.
    for signal_number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(signal_number) == signal.SIG_DFL:
            signal.signal(signal_number, signal.default_int_handler)
    with _connect_databases(target) as databases:
        move_tenant(databases, options.code, target, lambda line: print(line, flush=True))


def run_export(options: argparse.Namespace) -> None:
    with _connect_databases() as databases:
        connection = databases[locate_tenant(databases, options.code)[0]]
        reject_deleting_tenant(connection, options.code)
        try:
            # Mode 0600, because the archive contains personal data and the token signing secret.
            file = open(options.file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600))  # noqa: SIM115
        except OSError as error:
            raise UserError(f"Cannot write {options.file}: {error.strerror}.") from error
        try:
            with file:
                write_archive(connection, options.code, file)
        except BaseException:
            options.file.unlink()
            raise
    print(f"{options.code} is exported to {options.file}.")


def run_import(options: argparse.Namespace) -> None:
    try:
        with (
            _connect_databases() as databases,
            options.file.open("rb") as file,
            databases[MAIN_DATABASE].transaction(),
        ):
            tenant = read_archive(databases[MAIN_DATABASE], file)
            if other_databases := sorted(find_tenant_copies(databases, tenant).keys() - {MAIN_DATABASE}):
                raise UserError(f"The database {other_databases[0]} already has a tenant named {tenant}.")
            set_tenant_paused(databases[MAIN_DATABASE], tenant, paused=False)
    except OSError as error:
        raise UserError(f"Cannot read {options.file}: {error.strerror}.") from error
    print(f"{tenant} is loaded and verified.")
