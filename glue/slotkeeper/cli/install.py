"""The commands that print or apply the packaged SQL: `bootstrap`, `sql`, `pgtap-directory` and `migrate`."""

import sys
from argparse import Namespace

from slotkeeper.db.install_script import build_install_script
from slotkeeper.db.migrate import migrate
from slotkeeper.db.sources import SQL_ROOT, read_bootstrap_sql
from slotkeeper.settings import get_required_variable


def print_bootstrap_sql(options: Namespace) -> None:
    print(read_bootstrap_sql(citus=options.citus), end="")


def print_install_script(_: Namespace) -> None:
    sys.stdout.buffer.write(build_install_script().encode())


def print_pgtap_directory(_: Namespace) -> None:
    print(SQL_ROOT / "tests" / "support")


def run_migrations(_: Namespace) -> None:
    for name in migrate(
        get_required_variable("SLOTKEEPER_MIGRATE_URL", "the database's URL, as slotkeeper_owner")
    ):
        print(f"applied {name}")
    print("The schema, functions and policies are up to date.")
