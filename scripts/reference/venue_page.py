"""The tables of keys in the venue file reference."""

import json
from collections.abc import Iterator
from itertools import groupby

from reference.markdown import format_table
from slotkeeper.db.connect import connect


def render_venue_keys(server_url: str) -> Iterator[str]:
    with connect(server_url) as connection:
        keys = connection.execute(
            "select section, key, kind, required, fallback, low, high, meaning from booking_ops.venue_keys()"
        ).fetchall()
    sections = {section for section, *_ in keys}
    for section, entries in groupby(keys, key=lambda entry: entry[0]):
        rows = []
        for _, key, kind, is_required, default, minimum, maximum, description in entries:
            value_type = f"list of [{kind}](#{kind})" if kind in sections else kind
            limits = "" if maximum is None else f", {minimum:,} to {maximum:,}"
            default_text = None if default is None else f"`{json.dumps(default)}`"
            rows.append(
                [f"`{key}`", value_type + limits, "required" if is_required else default_text, description]
            )
        yield f"### {section}"
        yield format_table(["Key", "Value", "Default", "Description"], rows)
