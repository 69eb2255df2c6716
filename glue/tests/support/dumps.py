"""Schema dumps, for comparing databases."""

import re
import subprocess

from slotkeeper.devtools.postgres.programs import find_programs


def dump_schema(database, *options):
    """Tables, types, functions, policies, owners and grants, as lines."""
    command = [find_programs().bin / "pg_dump", "--schema-only", "--schema=booking*", *options]
    dump = subprocess.run([*command, database.owner_url], capture_output=True, text=True, check=True).stdout
    assert "CREATE POLICY" in dump
    # A restore changes the parentheses around the ANDs that BETWEEN expands to.
    dump = re.sub(r" CHECK .*", lambda check: re.sub(r"[()]", "", check[0]), dump)
    return [line for line in dump.splitlines() if not line.startswith(("\\restrict", "\\unrestrict"))]
