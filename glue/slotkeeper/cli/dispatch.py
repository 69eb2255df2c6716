"""Runs a command against the database that has its tenant, or against every database."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager

from slotkeeper.errors import TenantMovedError, UserError
from slotkeeper.settings import MAIN_DATABASE, get_database_urls, get_url_variable_name

_URL_KINDS = ("DATABASE", "LISTEN", "MIGRATE")


@contextmanager
def _select_database(database_name: str) -> Iterator[None]:
    """Commands read only the unsuffixed URL variables, so this points those at `database_name`."""
    original_environment = dict(os.environ)
    for kind in _URL_KINDS:
        os.environ[get_url_variable_name(kind, MAIN_DATABASE)] = original_environment.get(
            get_url_variable_name(kind, database_name), ""
        )
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(original_environment)


def _run_following_redirects(options: argparse.Namespace) -> None:
    database_name = MAIN_DATABASE
    for _ in range(len(get_database_urls("DATABASE")) + 1):
        try:
            with _select_database(database_name):
                options.handler(options)
        except TenantMovedError as error:
            database_name = error.database
            if database_name not in get_database_urls("DATABASE"):
                raise UserError(
                    f"{error}. Set {get_url_variable_name('DATABASE', database_name)}."
                ) from error
        else:
            return
    raise UserError(
        "The tenant's redirects between databases form a loop. Run `slotkeeper tenant move` again."
    )


def _run_on_databases(options: argparse.Namespace, database_names: list[str]) -> None:
    failures = []
    for database_name in database_names:
        print(f"Database {database_name}:")
        try:
            with _select_database(database_name):
                options.handler(options)
        except UserError as error:
            failures.append(f"{database_name}: {error}")
    if failures:
        raise UserError("\n".join(failures))


def dispatch_command(options: argparse.Namespace) -> None:
    """A command that sets `all_databases` runs on every database, unless `--tenant` names tenants."""
    tenants = getattr(options, "tenant", None)
    database_names = sorted(
        {*get_database_urls("DATABASE"), *get_database_urls("MIGRATE")},
        key=lambda database_name: database_name != MAIN_DATABASE,
    )
    if isinstance(tenants, list) and len(database_names) > 1:
        for tenant in tenants:
            _run_following_redirects(argparse.Namespace(**vars(options) | {"tenant": [tenant]}))
    elif getattr(options, "all_databases", False) and len(database_names) > 1:
        _run_on_databases(options, database_names)
    else:
        _run_following_redirects(options)
