from bench.databases import Database
from bench.environment import Environment
from bench.measurement import measure_interleaved, start_warm_server
from bench.report import Row, build_ratio_row
from bench.scenarios.holds import HOLD_LOAD
from bench.scenarios.reads import READ_LOAD
from bench.systems import Slotkeeper
from slotkeeper.errors import UserError


def run_scenario(environment: Environment) -> list[Row]:
    """Holds and uncached reads with many past bookings, against none."""
    booking_count, workers = environment.options.bookings, environment.options.workers or 2
    with_history = Slotkeeper(
        "with history", Database(environment.cluster, "history"), environment.log_directory, booking_count
    )
    without_history = Slotkeeper(
        "without history", environment.slotkeeper.database, environment.log_directory
    )
    with (
        start_warm_server(environment, with_history, HOLD_LOAD, workers) as first,
        start_warm_server(environment, without_history, HOLD_LOAD, workers) as second,
    ):
        rows = [
            build_ratio_row(
                f"{name} with {booking_count:,} past bookings",
                measure_interleaved(environment, [first, second], load),
                0.8,
            )
            for name, load in (("Holds", HOLD_LOAD), ("Reads", READ_LOAD))
        ]
    if (
        actual_count := with_history.database.fetch_value("select count(*) from booking_data.bookings")
    ) != booking_count:
        raise UserError(f"There are {actual_count} past bookings, expected {booking_count}.")
    return rows
