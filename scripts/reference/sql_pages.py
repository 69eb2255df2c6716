"""The SQL reference: an index, one page for each module, and a page of types."""

from collections.abc import Iterator, Mapping, Sequence

from reference.examples import Example
from reference.markdown import format_default, format_table, format_type, get_qualified_name
from reference.modules import format_function_link
from slotkeeper.api.openapi import describe_roles
from slotkeeper.db.catalogue import Catalogue, Function

_INDEX_INTRODUCTION = """\
Functions in the `booking` schema are the public API. Each takes the code of a tenant and a credential, and
[Roles](roles.md) shows which credentials it accepts. Functions in `booking_ops` do not authorize the
caller: they are for the server, the worker and database administrators. [Types](sql/types.md) describes the
results, and [the SQL tutorial](../tutorials/sql.md) explains transactions, errors and grants.

Each function has an example with its output from psql. The examples run as `slotkeeper_server` at 09:00 UTC
on Monday 1 March 2027, with sequential ids and fixed secrets. Each starts from the tenant that
[setup.sql](../examples/setup.sql) creates, which also sets variables such as `:'owner_key'`."""


def render_index(functions_by_module: Mapping[str, Sequence[Function]]) -> Iterator[str]:
    def format_links(functions: Sequence[Function], schema: str) -> str:
        return ", ".join(
            format_function_link(function, function["name"])
            for function in functions
            if function["schema"] == schema
        )

    yield _INDEX_INTRODUCTION
    yield format_table(
        ["Module", "`booking`", "`booking_ops`"],
        (
            [
                f"[{module}](sql/{module}.md)",
                format_links(functions, "booking"),
                format_links(functions, "booking_ops"),
            ]
            for module, functions in functions_by_module.items()
        ),
    )


def render_module(
    functions: Sequence[Function], catalogue: Catalogue, examples: Mapping[str, Example]
) -> Iterator[str]:
    yield "[The SQL reference](../sql.md) lists all modules, and explains how the examples are run."
    for function in functions:
        yield from _render_function(function, catalogue, examples[get_qualified_name(function)])


def render_types(catalogue: Catalogue) -> Iterator[str]:
    yield (
        "These composite types are the results of [the SQL functions](../sql.md). Over HTTP, each is a JSON "
        "object with the same fields. A minor unit is the smallest unit of a currency, such as a cent."
    )
    for composite in catalogue["types"]:
        yield f"## {composite['name']}"
        yield composite["description"] or ""
        yield format_table(
            ["Field", "Type", "Nullable", "Description"],
            (
                [
                    f"`{field['name']}`",
                    format_type(field["type"], catalogue, ""),
                    "yes" if field["is_nullable"] else "no",
                    field["meaning"],
                ]
                for field in composite["fields"]
            ),
        )


def _render_function(function: Function, catalogue: Catalogue, example: Example) -> Iterator[str]:
    yield f"## {get_qualified_name(function)}"
    yield function["description"]
    if function["schema"] == "booking":
        route = f" Route: `{function['method']} {function['path']}`." if function["method"] else ""
        yield describe_roles(function) + route
    if arguments := function["arguments"]:
        yield format_table(
            ["Argument", "Type", "Default", "Description"],
            (
                [
                    f"`{argument['name']}`",
                    format_type(argument["type"], catalogue, "types.md"),
                    format_default(argument),
                    argument["meaning"],
                ]
                for argument in arguments
            ),
        )
    row_type = function["returns"].removeprefix("SETOF ")
    quantifier = "" if row_type == function["returns"] else "rows of "
    yield f"Returns {quantifier}{format_type(row_type, catalogue, 'types.md')}."
    yield f"```sql\n{example.source}\n```"
    yield f"```text\n{example.output}\n```"
