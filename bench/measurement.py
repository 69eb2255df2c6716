"""Measures and checks a load, and compares two systems under it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache

from bench import wrk
from bench.environment import Environment
from bench.report import Measurement, calculate_median, log_progress
from bench.systems import Server, System
from slotkeeper.errors import UserError


@dataclass(frozen=True)
class Load:
    build_request: Callable[[System, int], bytes]
    statuses: tuple[int, ...]
    max_rate: int = 12_000  # Requests to prepare per second of the run.
    expected_hold_count: int | None = None
    warmup_load: "Load | None" = None  # Runs untimed between the reset and the run.


@lru_cache(maxsize=8)
def build_requests(load: Load, system: System, seconds: int) -> list[bytes]:
    """Cached, so every run of a load sends the same requests."""
    return [load.build_request(system, number) for number in range(load.max_rate * seconds)]


def check_hold_count(system: System, created_count: int, in_flight_count: int = 0) -> None:
    """A request in flight at the end of a run may have stored a hold that `created_count` omits."""
    system.wait_until_idle()
    if not created_count <= (stored_count := system.count_holds()) <= created_count + in_flight_count:
        raise UserError(f"{system.name} acknowledged {created_count} holds and stored {stored_count}.")


def run_load(environment: Environment, server: Server, load: Load, seconds: int) -> tuple[Measurement, int]:
    """Runs wrk and checks the statuses. Returns the measurement and the number of holds created."""
    with wrk.prepare_run(server.port, build_requests(load, server.system, seconds), seconds) as run_wrk:
        meter = environment.start_cpu_meter(server)
        summary = run_wrk()
    summary.check_statuses(*load.statuses)
    if summary.is_exhausted:
        raise UserError(f"wrk exhausted its requests. Raise max_rate from {load.max_rate}.")
    cpu_microseconds = meter.get_microseconds_per_request(summary.count)
    measurement = Measurement(
        summary.count / summary.seconds, cpu_microseconds, summary.p99_ms, server.workers
    )
    return measurement, summary.statuses.get(201, 0)


def measure_load(
    environment: Environment, server: Server, load: Load, seconds: int | None = None
) -> Measurement:
    system = server.system
    with environment.activate(system):
        if load.warmup_load:
            run_load(environment, server, load.warmup_load, 1)
        measurement, created_count = run_load(
            environment, server, load, seconds or environment.options.seconds
        )
        if load.expected_hold_count is not None and created_count != load.expected_hold_count:
            raise UserError(
                f"{system.name} created {created_count} holds, expected {load.expected_hold_count}."
            )
        check_hold_count(system, created_count, wrk.CONNECTIONS if load.expected_hold_count is None else 0)
    log_progress(f"  {system.name} x{server.workers}{'' if seconds is None else ' (trial)'}: {measurement}")
    return measurement


@contextmanager
def start_warm_server(environment: Environment, system: System, load: Load, workers: int) -> Iterator[Server]:
    """Yields a server after a one-second run has filled its pool and prepared its statements."""
    with system.start_server(workers) as server:
        with environment.activate(system):
            run_load(environment, server, load, 1)
        yield server


@contextmanager
def start_fastest_server(environment: Environment, system: System, load: Load) -> Iterator[Server]:
    with ExitStack() as first_scope, ExitStack() as second_scope:
        if environment.options.workers:
            yield first_scope.enter_context(
                start_warm_server(environment, system, load, environment.options.workers)
            )
            return
        trials = []
        for workers, scope in ((1, first_scope), (2, second_scope)):
            server = scope.enter_context(start_warm_server(environment, system, load, workers))
            trials.append((measure_load(environment, server, load, 1).rate, server, scope))
        (_, _, slower_scope), (_, faster_server, _) = sorted(trials, key=lambda trial: trial[0])
        slower_scope.close()
        yield faster_server


def measure_interleaved(
    environment: Environment, servers: Sequence[Server], load: Load
) -> dict[str, Measurement]:
    rounds = [
        [measure_load(environment, server, load) for server in servers]
        for _ in range(environment.options.runs)
    ]
    return {
        server.system.name: calculate_median([results[index] for results in rounds])
        for index, server in enumerate(servers)
    }


def compare_with_yardstick(environment: Environment, load: Load) -> dict[str, Measurement]:
    with (
        start_fastest_server(environment, environment.slotkeeper, load) as slotkeeper_server,
        start_fastest_server(environment, environment.yardstick, load) as yardstick_server,
    ):
        return measure_interleaved(environment, [slotkeeper_server, yardstick_server], load)
