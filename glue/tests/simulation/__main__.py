"""The command line of `make simulate`."""

import argparse
import json
import secrets
import signal
import sys
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from simulation.campaign import run_in_parallel, run_seeds, search_seeds
from simulation.guards import GUARDS, run_without_guards
from simulation.search.runner import select_shortest
from slotkeeper.db.sources import SQL_ROOT


def parse_options():
    parser = argparse.ArgumentParser(prog="make simulate", description="See docs/reference/reliability.md.")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="seed of the first run")
    parser.add_argument(
        "--runs", type=int, default=1, help="number of runs, each with the next seed and a new database"
    )
    parser.add_argument(
        "--operations", type=int, default=5000, help="operations per run; ignored with --kills"
    )
    parser.add_argument("--jobs", type=int, default=1, help="number of concurrent runs")
    parser.add_argument(
        "--record", type=Path, help="append each run to this file, and skip the seeds already in it"
    )
    parser.add_argument("--sequences", type=int, default=100, help="sequences per seed of the search")
    parser.add_argument("--sql", type=Path, help="run the search against this sql/ tree")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--search", action="store_true", help="search short sequences of changes and refunds")
    mode.add_argument("--kills", type=int, help="run real processes, and kill this many per run")
    mode.add_argument(
        "--without",
        nargs="*",
        choices=GUARDS,
        metavar="GUARD",
        help="remove the named guards one at a time; default: all",
    )
    options = parser.parse_args()
    for name in ("runs", "operations", "sequences", "jobs", "kills"):
        if (value := getattr(options, name)) is not None and value < 1:
            parser.error(f"--{name} must be at least 1")
    if options.sql and not options.search:
        parser.error("--sql requires --search")
    if options.sql and not (options.sql / "functions").is_dir():
        parser.error(f"--sql must name an sql/ tree, and {options.sql} has no functions directory")
    if options.record and options.search:
        parser.error("--record cannot be used with --search")
    options.seeds = range(options.seed, options.seed + options.runs)
    options.size = f"--kills {options.kills}" if options.kills else f"--operations {options.operations}"
    return options


def format_totals(runs):
    operation_count, write_count = (sum(run[field] for run in runs) for field in ("operations", "writes"))
    failure_count = sum(bool(run["failure"]) for run in runs)
    return (
        f"{len(runs)} runs, {operation_count:,} operations, {write_count:,} of them POST, "
        f"{failure_count} failed"
    )


def print_outcome_counts(runs):
    outcome_counts = defaultdict(Counter)
    for run in runs:
        for label, outcomes in run["tally"].items():
            outcome_counts[label].update(outcomes)
    print(f"\n{'':40}{'succeeded':>10}{'rejected':>9}  most frequent errors")
    for label, outcomes in sorted(outcome_counts.items()):
        success_count = outcomes.pop("ok", 0)
        error_codes = ", ".join(code for code, _ in outcomes.most_common(3))
        print(f"{label:40}{success_count:10}{outcomes.total():9}  {error_codes}")


def read_recorded_runs(options):
    lines = options.record.read_text().splitlines() if options.record and options.record.exists() else []
    return [
        run for run in map(json.loads, lines) if run["size"] == options.size and run["seed"] in options.seeds
    ]


def run_simulation(options):
    runs = read_recorded_runs(options)
    seeds = sorted(set(options.seeds) - {run["seed"] for run in runs})
    generate = partial(run_seeds, operations=options.operations, kills=options.kills)
    try:
        with closing(run_in_parallel(options.jobs, generate, seeds)) as results:
            for run in results:
                runs.append(run)
                if options.record:
                    with options.record.open("a") as record:
                        print(json.dumps(run | {"size": options.size}), file=record)
                trace = f", trace {run['fingerprint']}" if run["fingerprint"] else ""
                status = "FAILED" if run["failure"] else "passed"
                print(
                    f"{run['failure'] or ''}seed {run['seed']} {status}{trace}. "
                    f"So far {format_totals(runs)}.",
                    flush=True,
                )
    finally:
        print_outcome_counts(runs)
        print(f"\n{format_totals(runs)}.")
        for run in runs:
            if run["failure"]:
                print(f'Reproduce: make simulate ARGS="--seed {run["seed"]} {options.size}"')
    return any(run["failure"] for run in runs)


def run_search(options):
    generate = partial(search_seeds, sequence_count=options.sequences, sql_root=options.sql or SQL_ROOT)
    runs, findings = [], []
    try:
        with closing(run_in_parallel(options.jobs, generate, options.seeds)) as results:
            for run in results:
                runs.append(run)
                findings += run["findings"]
                print(f"seed {run['seed']}: {len(run['findings'])} new findings", flush=True)
    finally:
        print_outcome_counts(runs)
        sql_option = f" --sql {options.sql}" if options.sql else ""
        findings = select_shortest(findings)
        for finding in findings:
            print(f"\n{finding}")
            arguments = f"--search --seed {finding.seed} --sequences {options.sequences}{sql_option}"
            print(f'  Reproduce: make simulate ARGS="{arguments}"')
        step_count = sum(outcomes.total() for run in runs for outcomes in run["tally"].values())
        print(
            f"\n{len(runs) * options.sequences:,} sequences, {step_count:,} steps, {len(findings)} findings."
        )
    return bool(findings)


def remove_guards(options):
    generate = partial(
        run_without_guards,
        seeds=options.seeds,
        operations=options.operations,
        sequence_count=options.sequences,
    )
    has_undetected_guard = False
    with closing(run_in_parallel(options.jobs, generate, options.without or list(GUARDS))) as results:
        for guard, seed, finding in results:
            has_undetected_guard |= not finding
            print(
                f"{guard}: " + (f"caught by seed {seed}: {finding[:110]}" if finding else "NOT CAUGHT"),
                flush=True,
            )
    return has_undetected_guard


def main():
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.search:
            return run_search(options)
        return run_simulation(options) if options.without is None else remove_guards(options)
    except KeyboardInterrupt:
        return "Interrupted."


if __name__ == "__main__":
    sys.exit(main())
