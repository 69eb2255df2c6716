"""Runs the chosen scenarios. Each one's result goes to stdout as it finishes, and progress to stderr."""

import argparse
import signal
import sys
from pathlib import Path

from bench.environment import Options, open_environment
from bench.report import Row, format_report, log_progress
from bench.scenarios import SCENARIOS
from slotkeeper.errors import UserError


def _parse_positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a positive integer")
    return int(text)


def _parse_options() -> Options:
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        epilog="scenarios:\n"
        + "\n".join(f"  {name:12}{run_scenario.__doc__}" for name, run_scenario in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_argument = parser.add_argument
    add_argument("scenarios", nargs="*", default=list(SCENARIOS), metavar="SCENARIO", help="default: all")
    add_argument(
        "--seconds", type=_parse_positive_integer, default=3, metavar="N", help="length of a run; default: 3"
    )
    add_argument(
        "--runs",
        type=_parse_positive_integer,
        default=3,
        metavar="N",
        help="runs to take the median of; default: 3",
    )
    add_argument(
        "--workers",
        type=_parse_positive_integer,
        metavar="N",
        help="web processes; default: the faster of 1 and 2",
    )
    add_argument(
        "--watchers", type=_parse_positive_integer, default=5000, metavar="N", help="for live; default: 5000"
    )
    add_argument(
        "--bookings",
        type=_parse_positive_integer,
        default=1_000_000,
        metavar="N",
        help="for history and scale; default: 1000000",
    )
    add_argument(
        "--jobs", type=_parse_positive_integer, default=100_000, metavar="N", help="for jobs; default: 100000"
    )
    add_argument(
        "--rows",
        type=_parse_positive_integer,
        default=100_000,
        metavar="N",
        help="for import; default: 100000",
    )
    add_argument(
        "--costs", type=Path, metavar="FILE", help="for scale: also write every call's cost to this file"
    )
    add_argument(
        "--data", type=Path, metavar="DIR", help="keep the cluster and the logs here, to reuse the databases"
    )
    options = Options(**vars(parser.parse_intermixed_args()))
    if unknown_names := [name for name in options.scenarios if name not in SCENARIOS]:
        parser.error(f"no scenario is named {unknown_names[0]}; choose from {', '.join(SCENARIOS)}")
    return options


def main() -> None:
    options = _parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    failed_names = []
    with open_environment(options) as environment:
        print(environment.describe_setup(), flush=True)
        for name in options.scenarios:
            log_progress(name)
            try:
                rows = SCENARIOS[name](environment)
            except UserError as error:
                log_progress(f"{name} failed: {error}")
                rows = [Row(name, "failed a check", is_met=False)]
                failed_names.append(name)
            print(f"\n## {name}\n\n{format_report(rows)}", flush=True)
    if failed_names:
        raise UserError(f"These scenarios failed a check: {', '.join(failed_names)}.")


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
