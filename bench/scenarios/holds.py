from bench.environment import Environment
from bench.measurement import Load, compare_with_yardstick
from bench.report import Row, build_ratio_row
from bench.venue import get_slot

HOLD_LOAD = Load(
    lambda system, number: system.build_hold_request(get_slot(number), number).encode(), (201,), max_rate=8000
)


def run_scenario(environment: Environment) -> list[Row]:
    """Holds spread over all slots."""
    measurements = compare_with_yardstick(environment, HOLD_LOAD)
    slotkeeper_p99, yardstick_p99 = (measurement.p99_ms or 0 for measurement in measurements.values())
    return [
        build_ratio_row(
            "Holds, spread over all slots", measurements, 2, "p99 no worse", slotkeeper_p99 <= yardstick_p99
        )
    ]
