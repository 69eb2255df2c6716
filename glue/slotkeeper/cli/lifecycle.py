"""`slotkeeper tenant create`, `list`, `suspend`, `resume` and `delete`. They connect as the server."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Awaitable, Callable
from typing import TypeVar

import psycopg

from slotkeeper.cli.venue_file import read_venue_file
from slotkeeper.db import tenants
from slotkeeper.db.problems import format_error_reason, parse_problem
from slotkeeper.db.router import DatabaseRouter
from slotkeeper.errors import UserError
from slotkeeper.settings import Settings, get_database_urls

PROGRESS_INTERVAL_SECONDS = 10

Result = TypeVar("Result")


def _run_with_databases(action: Callable[[DatabaseRouter], Awaitable[Result]]) -> Result:
    async def run_action() -> Result:
        async with DatabaseRouter(get_database_urls("DATABASE"), pool_size=1) as databases:
            return await action(databases)

    Settings.from_environment()  # Reports a missing database URL.
    try:
        return asyncio.run(run_action())
    except tenants.TenantExistsError as error:
        raise UserError("Another database already has a tenant with this code.") from error
    except psycopg.Error as error:
        problem = parse_problem(error)
        raise UserError(problem["detail"] if problem else format_error_reason(error)) from error


def run_create(options: Namespace) -> None:
    venue = json.loads(read_venue_file(options.venue))
    public_url = Settings.from_environment().public_url
    result = _run_with_databases(lambda databases: tenants.create_tenant(databases, venue, public_url))
    print(f"{result['code']} is created. Its owner key is shown only once:\n{result['owner_key']}")


def run_list(_: Namespace) -> None:
    async def print_tenants(databases: DatabaseRouter) -> None:
        cursor = ""
        while cursor is not None:
            page = await tenants.list_tenants(databases, cursor)
            for tenant in page["items"]:
                name = "".join(filter(str.isprintable, tenant["name"]))
                print(tenant["code"], tenant["status"], name, sep="\t")
            cursor = page["next"]

    _run_with_databases(print_tenants)


def run_suspend(options: Namespace) -> None:
    _run_with_databases(lambda databases: tenants.suspend_tenant(databases, options.code))
    print(f"{options.code} is suspended.")


def run_resume(options: Namespace) -> None:
    _run_with_databases(lambda databases: tenants.resume_tenant(databases, options.code))
    print(f"{options.code} is active.")


def run_delete(options: Namespace) -> None:
    async def delete_tenant(databases: DatabaseRouter) -> None:
        while not await tenants.delete_tenant(databases, options.code, PROGRESS_INTERVAL_SECONDS):
            print("The deletion is removing rows, or waiting for older transactions to end.", flush=True)

    _run_with_databases(delete_tenant)
    print(f"{options.code} is deleted.")
