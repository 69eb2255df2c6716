"""Runs a `slotkeeper` command as a child process that exits when the demo does.

Its standard input is a pipe that only the demo holds open, so it reads EOF even if the demo is killed.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from slotkeeper.cli import main
from slotkeeper.errors import UserError

SHUTDOWN_TIMEOUT_SECONDS = 25


class ChildProcess:
    def __init__(self, name: str, arguments: list[str], settings: Mapping[str, str]) -> None:
        self._name = name
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *arguments],
            stdin=subprocess.PIPE,
            env={**os.environ, **settings},
            start_new_session=True,  # Only the demo receives Ctrl-C, and it stops its children in order.
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=SHUTDOWN_TIMEOUT_SECONDS)
        if self._process.returncode != 0:
            with suppress(ProcessLookupError):  # A killed server's web processes may still be running.
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def raise_if_exited(self) -> None:
        if (status := self._process.poll()) is not None:
            cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise UserError(f"The demo has stopped, because its {self._name} {cause}.")


def _terminate_on_parent_exit() -> None:
    os.read(sys.stdin.fileno(), 1)
    deadline = time.monotonic() + SHUTDOWN_TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        os.kill(os.getpid(), signal.SIGTERM)  # Repeated, because a server that is starting can miss one.
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_terminate_on_parent_exit, daemon=True).start()
    main()
