from bench.environment import Environment
from bench.measurement import run_load
from bench.processes import list_process_trees
from bench.report import Row
from bench.scenarios.holds import HOLD_LOAD
from bench.scenarios.reads import READ_LOAD

MAX_MB = 250


def run_scenario(environment: Environment) -> list[Row]:
    """PSS of two web processes, their supervisor and a worker, after holds and reads that fill the caches."""
    with (
        environment.slotkeeper.start_server(2) as server,
        environment.activate(environment.slotkeeper) as worker,
    ):
        for load in (HOLD_LOAD, READ_LOAD):
            run_load(environment, server, load, environment.options.seconds)
        web_mb, worker_mb = (
            sum(process.memory_full_info().pss for process in list_process_trees([root])) / 1e6
            for root in (server.process, worker)
        )
    return [
        Row(
            "Memory (PSS), two web processes and a worker",
            f"{web_mb + worker_mb:.0f} MB (web {web_mb:.0f}, worker {worker_mb:.0f})",
            target=f"at most {MAX_MB} MB",
            is_met=web_mb + worker_mb <= MAX_MB,
        )
    ]
