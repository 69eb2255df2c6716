"""The commands that read or write a tenant, measured from the start of Python to its exit."""

import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bench.scale.cases import format_timestamp
from bench.scale.costs import Call, wrap_as_trial
from bench.scale.tenant import Tenant
from slotkeeper.errors import UserError
from support import processes

IMPORT_ROW_COUNT = 500


def _format_toml(value: object) -> str:
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{json.dumps(key)} = {_format_toml(item)}" for key, item in value.items()) + "}"
        )
    return f"[{', '.join(map(_format_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def _format_booking_cells(number: int) -> str:
    day, site = divmod(number, 25)
    return f"court,site{site + 3:02}-court04,{format_timestamp(day + 2, 8)[:16].replace('T', ' ')},0"


_IMPORTS: dict[str, tuple[str, Callable[[int], str]]] = {
    "customers": ("phone", lambda number: f"+1 556 {number:07}"),
    "credits": ("amount", lambda _: "12.50"),
    "bookings": ("service,resource,starts_at,paid", _format_booking_cells),
}


def build_import_rows(kind: str, row_count: int) -> list[list[str]]:
    """Returns a header row, and `row_count` rows for new customers."""
    columns, format_cells = _IMPORTS[kind]
    lines = (
        f"name,email,{columns}",
        *(f"New {n},new{n}@example.com,{format_cells(n)}" for n in range(row_count)),
    )
    return [line.split(",") for line in lines]


def list_calls(tenant: Tenant) -> Iterator[Call]:
    venue, stack = tenant.venue, tenant.venue.stack
    settings = stack.settings | {"SLOTKEEPER_MIGRATE_URL": tenant.database.get_url("slotkeeper_owner")}

    def run_checked(*arguments: object) -> None:
        if (result := processes.run_command(settings, *arguments)).returncode:
            raise UserError(f"slotkeeper {arguments[0]} failed:\n{result.stdout[:2000]}{result.stderr}")

    def build_call(name: str, *arguments: object, case: str = "", is_bulk: bool = False) -> Call:
        return Call(
            "command",
            f"slotkeeper {name}",
            wrap_as_trial(partial(run_checked, name, *arguments)),
            case,
            is_bulk,
        )

    @contextmanager
    def prepare_export() -> Iterator[Callable[[], None]]:
        with tempfile.TemporaryDirectory(dir=tenant.database.cluster.path) as directory:
            yield partial(run_checked, "tenant", "export", venue.code, Path(directory, "chain.zip"))

    yield build_call("doctor")  # First, because no worker runs and doctor reports overdue jobs.
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "venue.toml")
        changed_definition = venue.definition | {"slack": {}, "add_ons": {"towel": {"price": "2.00"}}}
        path.write_text(
            "".join(f"{key} = {_format_toml(item)}\n" for key, item in changed_definition.items()),
            encoding="utf-8",
        )
        yield build_call("setup", path, "--dry-run", case="a new add-on")
        for kind in _IMPORTS:
            path = Path(directory, f"{kind}.csv")
            path.write_text(
                "\n".join(map(",".join, build_import_rows(kind, IMPORT_ROW_COUNT))), encoding="utf-8"
            )
            yield build_call(
                "import", kind, path, "--tenant", venue.code, "--dry-run", case=f"{IMPORT_ROW_COUNT} {kind}"
            )
    yield build_call("check", is_bulk=True)
    yield Call("command", "slotkeeper tenant export", prepare_export, is_bulk=True)
