"""The result of `booking_ops.describe_api`: the database's public functions, types and errors."""

from typing import Any, TypedDict

from slotkeeper.db.connect import connect


class Argument(TypedDict):
    name: str
    type: str
    fallback: str | None
    source: str
    meaning: str | None
    choices: list[str] | None


class Function(TypedDict):
    schema: str
    name: str
    method: str | None
    path: str | None
    status: int | None
    description: str
    result: str
    returns: str
    list_key: str | None
    cursor_field: str | None
    roles: list[str] | None
    needs_all_locations: bool | None
    arguments: list[Argument]


class Field(TypedDict):
    name: str
    type: str
    meaning: str | None
    is_nullable: bool
    choices: list[str] | None
    is_extensible: bool


class Composite(TypedDict):
    name: str
    description: str | None
    fields: list[Field]


class Catalogue(TypedDict):
    functions: list[Function]
    types: list[Composite]
    problems: dict[str, dict[str, Any]]


def read_catalogue(url: str) -> Catalogue:
    with connect(url) as connection:
        catalogue: Catalogue = connection.execute("select booking_ops.describe_api()").fetchall()[0][0]
    return catalogue
