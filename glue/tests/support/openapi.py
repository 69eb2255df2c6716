"""Builds a valid request for every operation in the OpenAPI document, so new routes are tested too."""

import csv
import json
import pkgutil
from dataclasses import dataclass, field
from functools import reduce
from importlib import import_module
from urllib.parse import quote
from uuid import uuid4

import vobject
from jsonschema import Draft202012Validator

from support import examples
from support.stack import AMARA, NOW, START, build_auth_headers, merge_patch

PREFIX = "/v1/{tenant}"
# A required field that support/examples leaves out is looked up by name and kind, then name, then kind.
DEFAULTS_BY_NAME = {
    "service": "shoot",
    "location": "main",
    "customer": AMARA,
    "role": "manager",
    ("from", "date-time"): NOW,
    ("to", "date-time"): "2027-03-06T00:00:00Z",
    ("from", "date"): NOW[:10],
    **AMARA,
}
DEFAULTS_BY_KIND = {
    "date-time": START,
    "date": START[:10],
    "time-local": "10:00",
    "uuid": str(uuid4()),
    "string": "text",
    "integer": 1,
    "boolean": True,
    "array": [],
    "object": {},
}
_MODULES = [
    import_module(f"{examples.__name__}.{module.name}") for module in pkgutil.iter_modules(examples.__path__)
]
VENUE = reduce(merge_patch, (getattr(module, "VENUE", {}) for module in _MODULES))


def get_schema_kind(schema):
    return schema.get("format") if schema.get("format") in DEFAULTS_BY_KIND else schema["type"]


@dataclass
class Operation:
    method: str
    template: str
    entry: dict
    token: str | None
    # The schema and the example of each input, by location and name. A nested name has dots.
    inputs: dict = field(default_factory=dict)
    example: dict = field(default_factory=lambda: {"path": {}, "query": {}, "body": {}})

    def __str__(self):
        return f"{self.method} {self.template}"

    def send(self, venue, *changes, content=None, headers=None):
        """Send the example. Each change is a (location, name, value) that overrides one of its inputs."""
        request = json.loads(json.dumps(self.example))
        for location, name, value in changes:
            *parents, field_name = name.split(".")
            target = request[location]
            for parent in parents:
                target = target.setdefault(parent, {})
            target[field_name] = value
        if self.method == "POST" and content is None:
            content = json.dumps(request["body"])
        path = self.template.format(
            **{name: quote(str(value), safe="") for name, value in request["path"].items()}
        )
        return venue.stack.http.request(
            self.method,
            venue.url + path,
            params=request["query"],
            content=content,
            headers=build_auth_headers(self.token) | (headers or {}),
        )


def _resolve_schema(document, schema):
    schema = schema.get("anyOf", [schema])[0]
    return (
        document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    )


def _list_declared_inputs(entry):
    for parameter in entry["parameters"]:
        if parameter["in"] != "header" and parameter["name"] != "tenant":
            yield parameter["in"], parameter["name"], parameter["schema"], parameter["required"]
    if "requestBody" in entry:
        body = entry["requestBody"]["content"]["application/json"]["schema"]
        for name, schema in body["properties"].items():
            yield "body", name, schema, name in body["required"] or name == "customer"


def build_operation(venue, document, method, template):
    """Build the operation's example request, and create the records that it refers to."""
    entry = document["paths"][PREFIX + template][method.lower()]
    factory = examples.EXAMPLES.get(entry["operationId"].removesuffix("_csv"))
    arguments = dict(factory(venue)) if factory else {}
    operation = Operation(method, template, entry, arguments.pop("token", venue.owner_key))
    for location, name, declaration, is_required in _list_declared_inputs(entry):
        schema = operation.inputs[location, name] = _resolve_schema(document, declaration)
        for nested_name, nested_schema in schema.get("properties", {}).items():
            operation.inputs[location, f"{name}.{nested_name}"] = _resolve_schema(document, nested_schema)
        if name in arguments:
            operation.example[location][name] = arguments.pop(name)
        elif is_required:
            kind = get_schema_kind(schema)
            operation.example[location][name] = DEFAULTS_BY_NAME.get(
                (name, kind), DEFAULTS_BY_NAME.get(name, DEFAULTS_BY_KIND[kind])
            )
    assert not arguments, f"{operation} has no inputs named {sorted(arguments)}"
    return operation


def list_operations(venue, document):
    """Return every operation of a tenant except the Stripe webhook, the live stream and the ICS feed."""
    return [
        build_operation(venue, document, method.upper(), path.removeprefix(PREFIX))
        for path, methods in document["paths"].items()
        for method, entry in methods.items()
        if path.startswith(PREFIX) and entry["operationId"] not in ("stripe_webhook", "live", "get_feed_ics")
    ]


def _close_enums(schema):
    """Returns `schema` without the string alternative of each extensible enum."""
    if isinstance(schema, list):
        is_enum = any(isinstance(item, dict) and "enum" in item for item in schema)
        return [_close_enums(item) for item in schema if not (is_enum and item == {"type": "string"})]
    if isinstance(schema, dict):
        return {key: _close_enums(value) for key, value in schema.items()}
    return schema


def list_schema_errors(document, schema, value):
    """Validates `value`. An extensible enum accepts only its declared values, so an omitted one is found."""
    validator = Draft202012Validator(
        _close_enums(schema | {"components": document["components"]}),
        format_checker=Draft202012Validator.FORMAT_CHECKER,
    )
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(value)]


def assert_matches_schema(document, operation, response):
    responses = operation.entry["responses"]
    declaration = responses[str(response.status_code) if response.is_success else "default"]
    media_type = response.headers["content-type"].partition(";")[0]
    schema = declaration["content"][media_type]["schema"]
    if media_type == "text/csv":
        header, *rows = csv.reader(response.text.splitlines())
        assert all(len(row) == len(header) for row in rows), str(operation)
        return
    if media_type.startswith("image/"):
        return
    if media_type == "text/calendar":
        assert vobject.readOne(response.text).version.value == "2.0", str(operation)
        return
    errors = list_schema_errors(document, schema, response.json())
    assert not errors, f"{operation}: {errors}"
