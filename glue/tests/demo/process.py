"""Runs `slotkeeper demo` as a child process, and shell scripts against it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2

from slotkeeper.devtools.postgres.programs import find_programs
from support.processes import COMMAND, wait_until
from support.stack import build_auth_headers, expect_json


class DemoProcess:
    def __init__(self, directory, process, log_path):
        self.data_directory = directory / ".slotkeeper-demo"
        self.process = process
        self.log_path = log_path

    @property
    def output(self):
        return self.log_path.read_text()

    @property
    def manifest(self):
        return json.loads((self.data_directory / "demo.json").read_text())

    def wait_until_ready(self):
        def is_ready():
            assert self.process.poll() is None, self.output
            return "is running at" in self.output and (self.data_directory / "demo.json").exists()

        wait_until(is_ready, timeout=90)
        return self

    def get(self, tenant, path):
        """Sends a GET request as the tenant's owner, and returns the JSON body."""
        manifest = self.manifest
        headers = build_auth_headers(manifest["tenants"][tenant]["owner_key"])
        return expect_json(
            httpx2.get(f"{manifest['url']}/v1/{tenant}{path}", headers=headers, trust_env=False)
        )

    def run_sample_commands(self):
        """Runs the printed commands, and returns the booking that they show."""
        commands = "\n".join(line for line in self.output.splitlines() if line.startswith("  "))
        return json.loads(run_bash(commands, self.data_directory.parent))


@contextmanager
def start_demo(directory, *arguments):
    log_path = directory / "demo.log"
    with (
        log_path.open("w") as output,
        subprocess.Popen(
            [*COMMAND, "demo", "--port=0", *map(str, arguments)], cwd=directory, stdout=output, stderr=output
        ) as process,
    ):
        try:
            yield DemoProcess(directory, process, log_path)
        finally:
            process.terminate()


def run_bash(script, directory, **variables):
    """Returns the script's stdout. Asserts that every command in it succeeds."""
    path = os.pathsep.join([str(Path(sys.executable).parent), str(find_programs().bin), os.environ["PATH"]])
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=directory,
        env=os.environ | {"PATH": path, "no_proxy": "127.0.0.1"} | variables,
        capture_output=True,
        text=True,
        timeout=90,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
