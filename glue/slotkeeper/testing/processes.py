"""Runs `slotkeeper` commands as child processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypeVar

import httpx2

from slotkeeper.devtools.ports import HOST, find_free_port

COMMAND = [sys.executable, "-m", "slotkeeper"]

Value = TypeVar("Value")


class CommandProcess(subprocess.Popen[bytes]):
    url: str
    """The base URL, if the command is `serve`."""


def wait_until(condition: Callable[[], Value], timeout: float = 20) -> Value:
    """Polls `condition` and returns its first truthy result. Fails after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"The condition was still false after {timeout} s.")
        time.sleep(0.02)
    return value


def build_environment(settings: Mapping[str, str]) -> dict[str, str]:
    """Omits inherited SLOTKEEPER_ variables, which can name a real database or mail server."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SLOTKEEPER_")}
    return {**inherited, **settings}


@contextmanager
def start_command(settings: Mapping[str, str], *arguments: object) -> Iterator[CommandProcess]:
    with CommandProcess([*COMMAND, *map(str, arguments)], env=build_environment(settings)) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()


@contextmanager
def start_server(
    settings: Mapping[str, str], *arguments: object, port: int | None = None
) -> Iterator[CommandProcess]:
    """Starts `slotkeeper serve`, and yields its process once /healthz responds."""
    port = port or find_free_port()

    def is_healthy() -> bool:
        if process.poll() is not None:
            raise AssertionError(f"`slotkeeper serve` exited with status {process.returncode}. See stderr.")
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{process.url}/healthz", trust_env=False, verify=False).is_success
        return False

    with start_command(settings, "serve", "--port", port, *arguments) as process:
        process.url = f"http://{HOST}:{port}"
        wait_until(is_healthy, timeout=60)
        yield process
