"""Markdown formatting that several pages share."""

import re
from collections.abc import Iterable, Sequence

from slotkeeper.db.catalogue import Argument, Catalogue, Function


def format_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def format_row(cells: Sequence[object]) -> str:
        texts = ("" if cell is None else " ".join(str(cell).split()).replace("|", r"\|") for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([format_row(headings), "|---" * len(headings) + "|", *map(format_row, rows)])


def format_type(sql_type: str, catalogue: Catalogue, types_page: str) -> str:
    """Links a composite type to its section of `types_page`, which is relative to the current page."""
    name = sql_type.removesuffix("[]")
    if any(composite["name"] == name for composite in catalogue["types"]):
        return f"[`{sql_type}`]({types_page}#{format_anchor(name)})"
    abbreviation = sql_type.replace("timestamp with time zone", "timestamptz")
    return f"`{abbreviation.replace('time without time zone', 'time')}`"


def format_default(argument: Argument) -> str:
    expression = argument["fallback"]
    if expression is None:
        return "required"
    return f"`{re.sub(r'::.*', '', expression).replace('NULL', 'null')}`"


def format_anchor(qualified_name: str) -> str:
    return qualified_name.replace(".", "")


def get_qualified_name(function: Function) -> str:
    return f"{function['schema']}.{function['name']}"
