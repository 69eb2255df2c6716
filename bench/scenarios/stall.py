import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from bench import wrk
from bench.environment import Environment
from bench.measurement import Load, measure_load, run_load, start_warm_server
from bench.report import Measurement, Row, build_ratio_row, calculate_median, log_progress
from bench.systems import Server, System
from bench.venue import TENANT_COUNT, format_tenant_code, get_slot
from slotkeeper.errors import UserError

BLOCKED_REQUEST_COUNT = 200
# From docs/guides/live.md. A request can wait for the tenant's concurrency limit, and then for two locks.
MAX_RESPONSE_SECONDS = 10
STALLED_TENANT = format_tenant_code(1)


def _encode_other_tenant_hold(system: System, number: int) -> bytes:
    return system.build_hold_request(get_slot(number + number // (TENANT_COUNT - 1) + 1), number).encode()


OTHER_TENANTS_LOAD = Load(_encode_other_tenant_hold, (201,), max_rate=8000)


def _measure_stalled(environment: Environment, server: Server) -> tuple[Measurement, wrk.Summary]:
    system = server.system
    requests = (
        system.build_hold_request(get_slot(number * TENANT_COUNT), number).encode()
        for number in range(10 * BLOCKED_REQUEST_COUNT)
    )
    seconds = max(environment.options.seconds + 2, MAX_RESPONSE_SECONDS)
    with (
        environment.activate(system),
        wrk.prepare_run(server.port, requests, seconds, BLOCKED_REQUEST_COUNT) as send_blocked_requests,
        system.database.connect() as blocker,
        blocker.transaction(),
        ThreadPoolExecutor() as threads,
    ):
        blocker.execute(
            "select from booking_data.resources where tenant = %s for no key update", [STALLED_TENANT]
        )
        future = threads.submit(send_blocked_requests)
        time.sleep(0.3)  # Lets the blocked requests connect and queue.
        measurement, created_count = run_load(
            environment, server, OTHER_TENANTS_LOAD, environment.options.seconds
        )
        summary = future.result()
        if not created_count <= (stored_count := system.count_holds()) <= created_count + wrk.CONNECTIONS:
            raise UserError(f"The other tenants created {created_count} holds and stored {stored_count}.")
    log_progress(f"  stalled: {measurement}; blocked requests: {summary.statuses}")
    return measurement, summary


def run_scenario(environment: Environment) -> list[Row]:
    """Other tenants' holds, while 200 requests wait on one tenant's stalled lock."""
    baseline_runs, stalled_runs, summaries = [], [], []
    with start_warm_server(
        environment, environment.slotkeeper, OTHER_TENANTS_LOAD, environment.options.workers or 2
    ) as server:
        for _ in range(environment.options.runs):
            baseline_runs.append(measure_load(environment, server, OTHER_TENANTS_LOAD))
            measurement, summary = _measure_stalled(environment, server)
            stalled_runs.append(measurement)
            summaries.append(summary)

    statuses = sum((Counter(summary.statuses) for summary in summaries), Counter[int]())
    max_seconds = max(summary.max_ms for summary in summaries) / 1000
    is_every_response_retryable = all(
        BLOCKED_REQUEST_COUNT <= summary.count == summary.retry_after_count == summary.statuses.get(503)
        and not summary.socket_errors
        for summary in summaries
    )
    counts = ", ".join(f"{count:,} x {status}" for status, count in sorted(statuses.items()))
    measurements = {"stalled": calculate_median(stalled_runs), "no stall": calculate_median(baseline_runs)}
    return [
        build_ratio_row(
            f"Other tenants' holds, while {BLOCKED_REQUEST_COUNT} requests wait on a lock", measurements, 0.8
        ),
        Row(
            "The blocked requests",
            f"{counts}; the slowest took {max_seconds:.1f} s" if statuses else "no response",
            target=f"503 with Retry-After, within {MAX_RESPONSE_SECONDS} s",
            is_met=is_every_response_retryable and max_seconds <= MAX_RESPONSE_SECONDS,
        ),
    ]
