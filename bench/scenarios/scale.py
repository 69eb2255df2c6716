from bench.databases import create_scratch_database
from bench.environment import POSTGRESQL_SETTINGS, Environment
from bench.report import Row, log_progress
from bench.scale import commands, jobs, operations, pages, routeless_functions
from bench.scale.comparison import MAX_RELATIVE_COST, Comparison, Costs, compare_costs, format_comparisons
from bench.scale.costs import Call, Cost, open_cost_meter
from bench.scale.tenant import Tenant, insert_history, start_tenant
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.errors import UserError
from support.stack import NOW

# The small tenant has a tenth of this, which must still fill the weeks around the current date.
MIN_BOOKINGS = 800_000
REPORTED_CALL_COUNT = 25

# The scenario uses its own cluster, so that pg_stat_statements does not slow the other scenarios.
_SETTINGS = POSTGRESQL_SETTINGS | {
    "shared_preload_libraries": "pg_stat_statements",
    "shared_buffers": "1GB",
    "max_wal_size": "16GB",
    "autovacuum": "off",
}


def _check_coverage(tenant: Tenant, costs: Costs) -> None:
    expected_subjects = {
        *(" ".join(route) for route in operations.get_routes(tenant).values()),
        *(f"{function['schema']}.{function['name']}" for function in tenant.list_functions()),
        *jobs.list_job_kinds(tenant),
    }
    measured_subjects = routeless_functions.MEASURED_BY_COMMAND | {call.subject for call in costs}
    if (
        missing_subjects := expected_subjects
        - measured_subjects
        - routeless_functions.ADMINISTRATOR_FUNCTIONS
        - routeless_functions.LIFECYCLE_SUBJECTS
    ):
        raise UserError(f"bench/scale has no measurement of {', '.join(sorted(missing_subjects))}.")


def _measure_calls(cluster: Cluster, booking_count: int) -> Costs:
    costs: dict[Call, Cost] = {}
    with (
        create_scratch_database(cluster) as database,
        start_tenant(database) as tenant,
        open_cost_meter(database) as measure_call,
    ):
        log_progress(f"  building {booking_count:,} bookings")
        insert_history(database, booking_count)
        tenant.venue.stack.clock.set(NOW)
        # Jobs are last, because they advance the clock.
        for module in (commands, operations, routeless_functions, pages, jobs):
            log_progress(f"  {module.__name__.rpartition('.')[2]}")
            costs |= {call: measure_call(call) for call in module.list_calls(tenant)}
        _check_coverage(tenant, costs)
    return costs


def _build_check_row(label: str, comparisons: list[Comparison]) -> Row:
    return Row(label, "; ".join(map(str, comparisons)) or "none", target="none", is_met=not comparisons)


def run_scenario(environment: Environment) -> list[Row]:
    """Every route, function, job, page and command, on a large tenant and on one a tenth of its size."""
    booking_count = environment.options.bookings
    if booking_count < MIN_BOOKINGS:
        raise UserError(f"The scale scenario requires --bookings of at least {MIN_BOOKINGS}.")
    with Cluster(environment.cluster.path / "scale", _SETTINGS) as cluster:
        small_costs, large_costs = (
            _measure_calls(cluster, size) for size in (booking_count // 10, booking_count)
        )
    comparisons = compare_costs(large_costs, small_costs)
    if environment.options.costs:
        environment.options.costs.write_text(f"{format_comparisons(comparisons)}\n", encoding="utf-8")
    costliest = [comparison for comparison in comparisons if comparison.is_cost_limited][:REPORTED_CALL_COUNT]
    reported = [comparison for comparison in comparisons if comparison in costliest or comparison.is_growing]
    print("\n## The costliest interactive calls, and those that grow with history\n")
    print(format_comparisons(reported))
    return [
        Row(f"Calls measured with {booking_count:,} bookings", str(len(comparisons))),
        _build_check_row(
            "Interactive calls that grow with history",
            [comparison for comparison in comparisons if comparison.is_growing],
        ),
        _build_check_row(
            f"Interactive calls that cost over {MAX_RELATIVE_COST} holds",
            [comparison for comparison in comparisons if comparison.is_expensive],
        ),
    ]
