"""Starts child processes, and measures their CPU time."""

import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from slotkeeper.errors import UserError

HOST = "127.0.0.1"
ROOT = Path(__file__).resolve().parent.parent


@contextmanager
def start_process(
    command: Sequence[object],
    settings: Mapping[str, str],
    log_directory: Path,
    ready_message: str,
    ready_count: int = 1,
) -> Iterator[psutil.Process]:
    """Yields once `ready_message` is logged `ready_count` times. Drops inherited SLOTKEEPER_ variables."""
    inherited_variables = {
        name: value for name, value in os.environ.items() if not name.startswith("SLOTKEEPER_")
    }
    arguments = list(map(str, command))
    with (
        tempfile.NamedTemporaryFile(dir=log_directory, suffix=".log", delete=False) as log,
        subprocess.Popen(
            arguments, env={**inherited_variables, **settings}, stdout=log, stderr=log
        ) as process,
    ):
        try:
            deadline = time.monotonic() + 20
            while (output := Path(log.name).read_text(encoding="utf-8")).count(ready_message) < ready_count:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise UserError(f"{' '.join(arguments)} did not start:\n{output}")
                time.sleep(0.02)
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()


def list_process_trees(roots: Iterable[psutil.Process]) -> list[psutil.Process]:
    return [process for root in roots for process in (root, *root.children(recursive=True))]


def _sum_cpu_seconds(roots: Iterable[psutil.Process]) -> float:
    total = 0.0
    for process in list_process_trees(roots):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


class CpuMeter:
    """Measures CPU time since construction: of PostgreSQL, of the web processes, and of exited clients."""

    def __init__(self, postmaster: psutil.Process, web_processes: Sequence[psutil.Process]) -> None:
        self._groups = [[postmaster], web_processes]
        self._initial_seconds = self._read_cpu_seconds()

    def get_microseconds_per_request(self, request_count: int) -> tuple[float, ...]:
        return tuple(
            (after - before) * 1e6 / request_count
            for before, after in zip(self._initial_seconds, self._read_cpu_seconds(), strict=True)
        )

    def _read_cpu_seconds(self) -> list[float]:
        client_usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return [*map(_sum_cpu_seconds, self._groups), client_usage.ru_utime + client_usage.ru_stime]
