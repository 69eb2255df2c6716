"""The modules of sql/functions, each of which has one page in the SQL reference."""

from reference.markdown import format_anchor, get_qualified_name
from slotkeeper.db.catalogue import Function
from slotkeeper.db.sources import index_function_modules


def get_module(function: Function) -> str:
    return index_function_modules()[function["name"]]


def format_function_link(function: Function, label: str) -> str:
    """Returns a link to the section of `function`, for a page directly in docs/reference."""
    return f"[`{label}`](sql/{get_module(function)}.md#{format_anchor(get_qualified_name(function))})"
