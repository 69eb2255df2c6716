"""The HTTP reference."""

from collections.abc import Iterator

from reference.markdown import format_default, format_table, format_type, get_qualified_name
from reference.modules import format_function_link
from slotkeeper.api.openapi import build_openapi, describe_roles
from slotkeeper.db.catalogue import Catalogue, Function

_TYPES_PAGE = "sql/types.md"


def render_routes(catalogue: Catalogue) -> Iterator[str]:
    yield (
        "Paths are under `/v1/{tenant}`, except those of [the platform API](../guides/platform.md). "
        "[The HTTP tutorial](../tutorials/http.md) explains the conventions, "
        "and [Roles](roles.md) explains the roles that each route lists."
    )
    functions = {function["name"]: function for function in catalogue["functions"] if function["method"]}
    for path, operations in build_openapi(catalogue)["paths"].items():
        for method, operation in sorted(operations.items()):
            yield f"## {method.upper()} {path.removeprefix('/v1/{tenant}')}"
            operation_id = operation["operationId"]
            if function := functions.get(operation_id):
                yield from _render_route(function, catalogue)
            elif function := functions.get(operation_id.removesuffix("_csv")):
                yield f"Returns the rows of `GET {function['path']}` as CSV. It has the same parameters."
                yield describe_roles(function)
            else:
                yield operation["description"]


def _render_route(function: Function, catalogue: Catalogue) -> Iterator[str]:
    yield function["description"]
    function_link = format_function_link(function, get_qualified_name(function))
    yield f"{describe_roles(function)} SQL function: {function_link}."
    if arguments := [argument for argument in function["arguments"] if argument["source"] != "server"]:
        yield format_table(
            ["Field", "In", "Type", "Default", "Description"],
            (
                [
                    f"`{argument['name']}`",
                    argument["source"],
                    format_type(argument["type"], catalogue, _TYPES_PAGE),
                    format_default(argument),
                    argument["meaning"],
                ]
                for argument in arguments
            ),
        )
    wrapper = f"an object whose `{function['list_key']}` is an array of " if function["list_key"] else ""
    result_type = format_type(function["result"], catalogue, _TYPES_PAGE)
    yield f"Responds with status {function['status']} and {wrapper}{result_type}."
    if function["cursor_field"]:
        yield "The object's `next` is the cursor of the next page, or null on the last page."
