"""Runs a pgTAP file. psql exits 0 even if assertions fail, so the result is parsed from the TAP output."""

import json
import os
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psycopg

from slotkeeper.db.sources import SQL_ROOT
from slotkeeper.devtools.postgres.programs import find_programs

PGTAP_FILES = sorted((SQL_ROOT / "tests").glob("*/*.sql"))

# The profiler counts in the session's memory, so its counts outlast the file's rollback.
START_PROFILER_SQL = """
    create extension if not exists plpgsql_check; load 'plpgsql_check'; set plpgsql_check.profiler = on
"""
READ_PROFILE_SQL = """
    select 'profile ' || jsonb_agg(jsonb_build_array(name, s.stmtid, s.lineno, s.exec_stmts > 0))::text
    from pg_proc p
    join pg_language l on l.oid = p.prolang and l.lanname = 'plpgsql'
    join unnest('{%s}'::text[]) name on name = p.pronamespace::regnamespace || '.' || p.proname
    cross join plpgsql_profiler_function_statements_tb(p.oid::regprocedure) s
    where s.lineno > 0
"""

# For each statement: its function, its number, its line, and whether it ran.
Profile = list[tuple[str, int, int, bool]]


class PgtapResult(NamedTuple):
    problems: list[str]
    profile: Profile


def install_pgtap(url: str) -> None:
    """Install the extension, or on a server without it the SQL file that SLOTKEEPER_PGTAP names."""
    script = os.environ.get("SLOTKEEPER_PGTAP")
    with psycopg.connect(url) as admin:
        admin.execute(Path(script).read_bytes() if script else "create extension pgtap")


def run_pgtap(url: str, path: Path, profiled: Sequence[str] = ()) -> PgtapResult:
    """Return the file's failures, and the statement profile of the functions named in `profiled`."""
    commands = [f"--file={path}"]
    if profiled:
        commands = [
            f"--command={START_PROFILER_SQL}",
            *commands,
            f"--command={READ_PROFILE_SQL % ','.join(profiled)}",
        ]
    options = ["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]
    result = subprocess.run(
        [_find_psql(), *options, *commands, f"--dbname={url}"],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PGCLIENTENCODING": "UTF8"},
        timeout=120,
        check=False,
    )
    # Each failed assertion is matched together with its diagnostic lines.
    problems = re.findall(
        r"^(?:not ok \d+(?!\d|.*# TODO)|Bail out!).*(?:\n#.*)*", result.stdout, re.MULTILINE
    )
    if result.returncode:
        return PgtapResult([*problems, result.stderr.strip()], [])

    planned_counts = [int(count) for count in re.findall(r"^1\.\.(\d+)", result.stdout, re.MULTILINE)]
    run_count = len(re.findall(r"^(?:not )?ok \d+", result.stdout, re.MULTILINE))
    if planned_counts != [run_count] or not run_count:
        problems.append(f"planned {planned_counts or 'nothing'}, ran {run_count}")
    profile = json.loads(result.stdout.rpartition("\nprofile ")[2]) if profiled else []
    return PgtapResult(problems, profile)


@cache
def _find_psql() -> Path:
    return find_programs().bin / "psql"
