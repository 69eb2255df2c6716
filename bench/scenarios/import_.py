import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from bench.databases import Database, create_scratch_database
from bench.environment import Environment
from bench.report import Row
from bench.venue import (
    HOURS_PER_DAY,
    OPENING_HOUR,
    RESOURCES_PER_TENANT,
    SERVICE,
    TOMORROW,
    build_venue_definition,
    format_resource_code,
    format_tenant_code,
)
from slotkeeper.errors import UserError


def _format_booking_cells(number: int) -> str:
    day, hour = divmod(number // RESOURCES_PER_TENANT, HOURS_PER_DAY)
    start = TOMORROW + timedelta(days=day, hours=OPENING_HOUR + hour)
    return f"{SERVICE},{format_resource_code(number % RESOURCES_PER_TENANT + 1)},{start:%Y-%m-%d %H:%M},15.00"


# By kind: the table that gains one row per line, the columns after name and email, and a function that
# formats their cells.
KINDS: dict[str, tuple[str, str, Callable[[int], str]]] = {
    "customers": ("customers", "phone", lambda number: f"+1 555 {number:07}"),
    "credits": ("credit_lots", "amount", lambda _: "12.50"),
    "bookings": ("bookings", "service,resource,starts_at,paid", _format_booking_cells),
}


def _write_csv(path: Path, kind: str, row_count: int) -> None:
    _, columns, format_cells = KINDS[kind]
    with path.open("w", encoding="utf-8") as file:
        file.write(f"name,email,{columns}\n")
        file.writelines(f"Person {n},p{n}@example.com,{format_cells(n)}\n" for n in range(row_count))


def _measure_import(
    environment: Environment, database: Database, kind: str, row_count: int
) -> tuple[float, str]:
    days = environment.options.rows // (RESOURCES_PER_TENANT * HOURS_PER_DAY) + 2
    database.fetch_value("select booking_ops.apply_venue(%s)", json.dumps(build_venue_definition(1, days)))
    path = environment.log_directory / "import.csv"
    _write_csv(path, kind, row_count)

    started_at = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-m", "slotkeeper", "import", kind, str(path), "--tenant", format_tenant_code(1)],
        env=os.environ | {"SLOTKEEPER_DATABASE_URL": database.get_url("slotkeeper_server")},
        stdout=subprocess.DEVNULL,
    ) as command:
        peak_kib = 0
        # VmHWM is the child's peak RSS. The value from wait4 would include this process's size at fork.
        while command.poll() is None:
            for line in Path(f"/proc/{command.pid}/status").read_text(encoding="utf-8").splitlines():
                if line.startswith("VmHWM:"):
                    peak_kib = int(line.split()[1])
            time.sleep(0.02)
    seconds = time.monotonic() - started_at

    with database.connect() as admin:
        [(imported_count,)] = admin.execute(f"select count(*) from booking_data.{KINDS[kind][0]}".encode())
    if imported_count != row_count:
        raise UserError(f"{imported_count} {kind} were imported, expected {row_count}.")
    return seconds, f"{row_count:,} rows: {seconds:.1f} s, peak {peak_kib / 1024:.0f} MiB in the command"


def run_scenario(environment: Environment) -> list[Row]:
    """slotkeeper import of many rows against a tenth as many, for each kind, once."""
    rows = []
    for kind in KINDS:
        with create_scratch_database(environment.cluster) as database:
            small_seconds, baseline = _measure_import(
                environment, database, kind, environment.options.rows // 10
            )
        with create_scratch_database(environment.cluster) as database:
            large_seconds, result = _measure_import(environment, database, kind, environment.options.rows)
        ratio = large_seconds / small_seconds
        rows.append(Row(f"Import of {kind}", result, baseline, ratio, "at most 12x the time", ratio <= 12))
    return rows
