"""Measures a call's duration, and the number of buffers that PostgreSQL accessed for it."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field

from bench.databases import Database

MAX_SAMPLES = 7  # PostgreSQL can switch to a generic plan at the sixth call.
SAMPLING_BUDGET_SECONDS = 0.6

# A context manager that prepares a call, yields it, and cleans up. Only the call is measured.
Trial = Callable[[], AbstractContextManager[Callable[[], object]]]

_BUFFERS_QUERY = """
    select coalesce(sum(shared_blks_hit + shared_blks_read + temp_blks_read), 0)::bigint
    from pg_stat_statements(false) where userid <> current_user::regrole and dbid = %s
"""


def wrap_as_trial(call: Callable[[], object]) -> Trial:
    return lambda: nullcontext(call)


@dataclass(frozen=True)
class Call:
    kind: str
    subject: str  # The route, function, job kind, page or command.
    trial: Trial = field(compare=False)
    case: str = ""
    is_bulk: bool = False
    max_samples: int = MAX_SAMPLES


@dataclass(frozen=True)
class Cost:
    ms: float
    buffers: int


@contextmanager
def open_cost_meter(database: Database) -> Iterator[Callable[[Call], Cost]]:
    """Yields a function that returns the minimum of several samples. A slow call gets fewer samples."""
    with database.connect() as admin:
        admin.execute("create extension if not exists pg_stat_statements")
        [database_oid] = admin.execute("select oid from pg_database where datname = current_database()")

        def take_sample(trial: Trial) -> Cost:
            with trial() as call:
                admin.execute("select pg_stat_statements_reset(dbid => %s)", database_oid)
                started_at = time.perf_counter()
                call()
                ms = (time.perf_counter() - started_at) * 1000
                return Cost(ms, admin.execute(_BUFFERS_QUERY, database_oid).fetchall()[0][0])

        def measure_call(call: Call) -> Cost:
            costs = [take_sample(call.trial)]
            while (
                len(costs) < call.max_samples
                and sum(cost.ms for cost in costs) < SAMPLING_BUDGET_SECONDS * 1000
            ):
                costs.append(take_sample(call.trial))
            return Cost(min(cost.ms for cost in costs), min(cost.buffers for cost in costs))

        yield measure_call
