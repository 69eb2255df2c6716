"""`slotkeeper export-venue`."""

import io
import sys
from argparse import Namespace
from typing import Any

import tomli_w

from slotkeeper.cli.database import connect_as_server

_HEADER = "# Keep `version`. `slotkeeper setup` uses it to detect edits that were made after this export.\n"


def format_venue_file(venue: dict[str, Any], keys: list[tuple[str, str, str, Any]]) -> str:
    """Returns TOML with keys in the order of `keys`, the rows of venue_keys, and without default values."""
    sections: dict[str, dict[str, tuple[str, Any]]] = {}
    for section, key, kind, default in keys:
        sections.setdefault(section, {})[key] = (kind, default)

    def format_table(table: dict[str, Any], section: str) -> dict[str, Any]:
        return {
            key: [format_table(item, kind) for item in table[key]] if kind in sections else table[key]
            for key, (kind, default) in sections[section].items()
            if table.get(key, default) != default
        }

    document = {"version": venue["version"], "tenant": format_table(venue["tenant"], "tenant")}
    for section in sections:
        if section != "tenant" and (entries := venue.get(section)):
            document[section] = {code: format_table(entries[code], section) for code in sorted(entries)}
    return _HEADER + tomli_w.dumps(document)


def run_export_venue(options: Namespace) -> None:
    with connect_as_server() as connection:
        [(venue,)] = connection.execute("select booking_ops.export_venue(%s)", [options.tenant])
        keys = connection.execute(
            "select section, key, kind, fallback from booking_ops.venue_keys()"
        ).fetchall()
    # TOML is UTF-8 in every locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(format_venue_file(venue, keys))
