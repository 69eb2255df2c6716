"""Runs `slotkeeper` commands as child processes."""

import subprocess

from slotkeeper.testing.processes import COMMAND, build_environment, start_command, start_server, wait_until

__all__ = ["COMMAND", "build_environment", "run_command", "start_command", "start_server", "wait_until"]


def run_command(settings, *arguments):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=build_environment(settings),
        capture_output=True,
        text=True,
        check=False,
    )
