"""Runs the examples in docs/examples with psql, and captures their output."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import psycopg

from slotkeeper.devtools.postgres.programs import find_programs

_HEADER = re.compile(r"^-- (booking(?:_ops)?\.\w+)\n", re.MULTILINE)
_OUTPUT_SEPARATOR = "=== example ==="
# Every example starts its ids here, above those of setup.sql, so that adding one changes no other output.
_FIRST_EXAMPLE_ID = 0x1000


@dataclass(frozen=True)
class Example:
    source: str
    output: str


def run_examples(directory: Path, *, admin_url: str) -> dict[str, Example]:
    """Returns each example by qualified function name. The database must be migrated and disposable."""
    with psycopg.connect(admin_url) as connection:
        connection.execute(Path(__file__).with_name("deterministic.sql").read_bytes())

    sources = read_example_sources(directory)
    # The session is a superuser's, so that an example of an administrator-only function can switch roles.
    script = ["set role slotkeeper_server;", (directory / "setup.sql").read_text(encoding="utf-8")]
    for name, source in sources.items():
        script += [
            rf"\echo {_OUTPUT_SEPARATOR}",
            rf"\warn Running the example of {name}",
            rf"select setval('public.example_counter', {_FIRST_EXAMPLE_ID}) \gset",
            f"begin;\n{source}\nrollback;",
        ]
    _setup_output, *outputs = _run_psql(admin_url, "\n".join(script)).split(f"{_OUTPUT_SEPARATOR}\n")
    return {
        name: Example(source, _trim_output(output))
        for (name, source), output in zip(sources.items(), outputs, strict=True)
    }


def read_example_sources(directory: Path) -> dict[str, str]:
    """An example runs from a line such as `-- booking.get_hold` to the next such line or the end of file."""
    sources: dict[str, str] = {}
    for path in sorted(directory.glob("*.sql")):
        _preamble, *parts = _HEADER.split(path.read_text(encoding="utf-8"))
        for name, source in zip(parts[::2], parts[1::2], strict=True):
            if name in sources:
                raise ValueError(f"{path} has a second example for {name}.")
            if f"{name}(" not in source:
                raise ValueError(f"The example for {name} in {path} does not call that function.")
            sources[name] = source.strip()
    return sources


def _trim_output(output: str) -> str:
    """Removes trailing spaces, and the `--` line that psql prints for a query with no columns."""
    return re.sub(r" +$|^--\n+", "", output, flags=re.MULTILINE).strip("\n")


def _run_psql(url: str, script: str) -> str:
    options = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--pset=footer=off"]
    result = subprocess.run(
        [find_programs().bin / "psql", *options, url],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PGTZ": "UTC", "PGDATESTYLE": "ISO", "PGCLIENTENCODING": "UTF8"},
        check=False,
    )
    if result.returncode != 0:
        error = result.stderr[max(result.stderr.rfind("Running the example of"), 0) :]
        raise RuntimeError(f"psql failed on docs/examples:\n{error}")
    return result.stdout
