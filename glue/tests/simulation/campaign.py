"""Distributes runs among processes, each with its own PostgreSQL cluster."""

import multiprocessing
import signal
import tempfile
import traceback
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import wait

from simulation.crashing import POSTGRESQL_SETTINGS, open_crash_harness
from simulation.search.runner import Search
from simulation.search.sandbox import open_sandbox
from simulation.seeded import open_seeded_harness
from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.testing.databases import PostgresServer

# Background processes could change a query plan or a row's physical position, and so the order of tied rows.
DETERMINISTIC_SETTINGS = {
    "fsync": "off",
    "full_page_writes": "off",
    "autovacuum": "off",
    "bgwriter_lru_maxpages": 0,
    "checkpoint_timeout": "1d",
}


@contextmanager
def start_temporary_server(settings):
    with tempfile.TemporaryDirectory() as directory, Cluster(directory, settings) as cluster:
        cluster.create_database("postgres")
        yield PostgresServer(cluster.get_url(), cluster)


def run_seeds(seeds, operations, kills):
    """Yields a summary of the run for each seed."""
    with (
        start_temporary_server(POSTGRESQL_SETTINGS if kills else DETERMINISTIC_SETTINGS) as postgres,
        postgres.create_database() as template,
    ):
        migrate(template.owner_url)
        for seed in seeds:
            failure = None
            with (
                postgres.create_database(template) as database,
                open_crash_harness(postgres.cluster, database, seed)
                if kills
                else open_seeded_harness(database, seed) as harness,
            ):
                try:
                    harness.run(kills or operations)
                except Exception:  # noqa: BLE001 - any error is a finding, and the next seed may find another.
                    failure = traceback.format_exc(limit=-3)
            yield {
                "seed": seed,
                "failure": failure,
                "operations": harness.operation_count,
                "writes": harness.write_count,
                "fingerprint": harness.fingerprint,
                "tally": {name: {} for name in harness.routes} | dict(harness.outcome_counts),
            }


def search_seeds(seeds, sequence_count, sql_root):
    """Yields each seed with its new findings and its outcome counts."""
    with start_temporary_server(DETERMINISTIC_SETTINGS) as postgres, postgres.create_database() as template:
        migrate(template.owner_url, sql_root)
        known_findings = []
        for seed in seeds:
            with postgres.create_database(template) as database, open_sandbox(database) as sandbox:
                search = Search(sandbox, known_findings)
                findings = list(search.run_seed(seed, sequence_count))
            yield {"seed": seed, "findings": findings, "tally": dict(search.outcome_counts)}


def run_in_parallel(jobs, generate, items):
    """Splits `items` among `jobs` processes, and yields the results of `generate` as they arrive."""
    processes = {}
    try:
        for index in range(min(jobs, len(items))):
            receiver, sender = multiprocessing.Pipe(duplex=False)
            process = multiprocessing.Process(
                target=_send_results, args=[generate, items[index::jobs], sender]
            )
            process.start()
            sender.close()
            processes[receiver] = process
        while processes:
            for receiver in wait(processes):
                try:
                    yield receiver.recv()
                except EOFError:
                    processes[receiver].join()
                    assert processes.pop(receiver).exitcode == 0, (
                        "a child process exited before finishing its runs"
                    )
    finally:
        for process in processes.values():
            process.terminate()
            process.join()


def _send_results(generate, items, sender):
    # On SIGINT the parent sends SIGTERM. Handling both would raise twice and abort the cleanup.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(generate(items)) as results:
        for result in results:
            sender.send(result)
