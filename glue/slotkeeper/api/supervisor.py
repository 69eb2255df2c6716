"""Runs several web processes on one listening socket.

uvicorn's `workers` option keeps the parent's copy of the socket open during shutdown, so the kernel would
accept connections that no process serves.
"""

import multiprocessing
import signal
import socket
from contextlib import suppress
from multiprocessing.process import BaseProcess
from queue import Empty, SimpleQueue

import uvicorn

from slotkeeper.errors import UserError

POLL_SECONDS = 0.1
# uvicorn's exit status if the application fails to start.
STARTUP_FAILURE = 3


def run_web_process(config: uvicorn.Config, listener: socket.socket | None = None) -> None:
    """Serves in the current process until SIGINT or SIGTERM."""
    config.configure_logging()
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run([listener] if listener else None)


def supervise_web_processes(config: uvicorn.Config, process_count: int) -> None:
    """Replaces each process that exits, until SIGINT or SIGTERM. SIGHUP restarts the processes."""
    signals: SimpleQueue[int] = SimpleQueue()
    for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(signal_number, lambda number, _frame: signals.put(number))

    processes: list[BaseProcess] = []
    try:
        with config.bind_socket() as listener:
            while True:
                processes = [process for process in processes if _is_running(process)]
                while len(processes) < process_count:
                    processes.append(_start_process(config, listener))
                with suppress(Empty):
                    if signals.get(timeout=POLL_SECONDS) != signal.SIGHUP:
                        return
                    _terminate_processes(processes)
    finally:
        _terminate_processes(processes)
        for process in processes:
            process.join()


def _start_process(config: uvicorn.Config, listener: socket.socket) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=run_web_process, args=(config, listener))
    process.start()
    return process


def _is_running(process: BaseProcess) -> bool:
    if process.exitcode == STARTUP_FAILURE:
        raise UserError(f"Web process {process.pid} failed to start. The log has the cause.")
    return process.is_alive()


def _terminate_processes(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
