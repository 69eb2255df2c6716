import json
import statistics
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from bench.databases import create_scratch_database
from bench.environment import Environment
from bench.report import Row
from bench.venue import OPENING_HOUR, TOMORROW
from support.large_venue import EDITS, build_large_venue

SAMPLE_COUNT = 20


def _measure_median(run_sample: Callable[[int], Any]) -> float:
    durations = []
    for number in range(SAMPLE_COUNT):
        started_at = time.perf_counter()
        run_sample(number)
        durations.append(time.perf_counter() - started_at)
    return statistics.median(durations)


def run_scenario(environment: Environment) -> list[Row]:
    """Small edits of a venue with 30 locations and 180 courts, and holds, in SQL on one connection."""
    with (
        create_scratch_database(environment.cluster) as database,
        database.connect("slotkeeper_server") as connection,
    ):
        [(report,)] = connection.execute(
            "select booking_ops.apply_venue(%s)", [json.dumps(build_large_venue("chain"))]
        )
        owner_key, version = report["owner_key"], 1

        def create_hold(number: int) -> None:
            connection.execute(
                "select booking.create_hold('chain', %s, 'tennis', %s, ('Ada', 'ada@example.com', null), %s)",
                [owner_key, TOMORROW + timedelta(days=number, hours=OPENING_HOUR + 2), "court-0-0"],
            )

        def measure_edit(build_patch: Callable[[int], dict[str, Any]]) -> float:
            def edit_venue(number: int) -> None:
                nonlocal version
                [(version,)] = connection.execute(
                    "select version from booking.edit_venue('chain', %s, %s, %s)",
                    [owner_key, version, json.dumps(build_patch(number))],
                )

            return _measure_median(edit_venue)

        hold_seconds = _measure_median(create_hold)
        edit_seconds = {name: measure_edit(build_patch) for name, build_patch in EDITS.items()}
    return [
        Row(
            f"Editing {name}, 30 locations and 180 courts",
            f"{seconds * 1000:.1f} ms, {seconds / hold_seconds:.1f} holds",
        )
        for name, seconds in edit_seconds.items()
    ]
