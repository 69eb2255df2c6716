import os
import re
import subprocess
from statistics import mean

from bench.environment import Environment
from bench.measurement import check_hold_count
from bench.report import Measurement, Row, calculate_median, log_progress
from bench.venue import (
    HORIZON_DAYS,
    HOURS_PER_DAY,
    OPENING_HOUR,
    RESOURCES_PER_TENANT,
    SERVICE,
    TENANT_COUNT,
    TOMORROW,
    TOTAL_RESOURCES,
    format_tenant_code,
)
from bench.wrk import CONNECTIONS
from slotkeeper.errors import UserError

# Each client takes a distinct sequence of numbers, and maps them to slots as venue.get_slot does.
_SET_VARIABLES = rf"""
\set iteration :iteration + 1
\set n :iteration * {CONNECTIONS} + :client_id
\set tenant :n % {TENANT_COUNT} + 1
\set resource :n / {TENANT_COUNT} % {RESOURCES_PER_TENANT} + 1
\set day :n / {TOTAL_RESOURCES} % {HORIZON_DAYS}
\set hour {OPENING_HOUR} + :n / {TOTAL_RESOURCES * HORIZON_DAYS} % {HOURS_PER_DAY}
\set start {TOMORROW.timestamp():.0f} + :day * 86400 + :hour * 3600
\set from {TOMORROW.timestamp():.0f} + :day % {HORIZON_DAYS - 7} * 86400
\set to :from + 7 * 86400
"""
_HOLD_QUERY = """
select * from booking.create_hold(
  {caller}, to_timestamp(:start), ('Ada', 'ada@example.com', null), 'r' || :resource,
  idempotency_key => 'hold-' || :n
);
"""
_READ_QUERY = (
    "select * from booking.availability({caller}, to_timestamp(:from), to_timestamp(:to), 'r' || :resource);"
)


def _run_pgbench(environment: Environment, query: str) -> Measurement:
    system = environment.slotkeeper
    tenants, keys = ",".join(map(format_tenant_code, system.keys)), ",".join(system.keys.values())
    caller = f"('{{{tenants}}}'::text[])[:tenant], ('{{{keys}}}'::text[])[:tenant], '{SERVICE}'"
    # Sessions spend their first second compiling and planning, and the last may go unreported.
    seconds = environment.options.seconds
    options = [f"--client={CONNECTIONS}", f"--time={seconds + 2}", "--progress=1", "--protocol=prepared"]
    with environment.activate(system):
        meter = environment.start_cpu_meter()
        result = subprocess.run(
            [
                environment.cluster.bin / "pgbench",
                *options,
                "--no-vacuum",
                "--define=iteration=-1",
                "--file=-",
            ],
            input=_SET_VARIABLES + query.format(caller=caller),
            env=os.environ | {"PGDATABASE": system.database.get_url("slotkeeper_server")},
            capture_output=True,
            text=True,
            check=False,
        )
        if result.returncode:
            raise UserError(f"pgbench failed: {result.stderr}")
        call_count = int(re.findall(r"actually processed: (\d+)", result.stdout)[0])
        rates = re.findall(r"([\d.]+) tps", result.stderr)[1 : seconds + 1]
        measurement = Measurement(mean(map(float, rates)), meter.get_microseconds_per_request(call_count))
        check_hold_count(system, call_count if query == _HOLD_QUERY else 0)
    log_progress(f"  pgbench: {measurement}")
    return measurement


def run_scenario(environment: Environment) -> list[Row]:
    """The same holds and reads directly in SQL, with pgbench, as the server's role."""
    rows = []
    for name, query in (("Holds in SQL", _HOLD_QUERY), ("A week's availability in SQL", _READ_QUERY)):
        result = calculate_median([_run_pgbench(environment, query) for _ in range(environment.options.runs)])
        rows.append(Row(name, str(result), measurements={"Slotkeeper": result}))
    return rows
