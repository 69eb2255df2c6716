"""Builds the OpenAPI document from the catalogue."""

from importlib.metadata import version
from typing import Any

from slotkeeper.api.csv_routes import has_csv
from slotkeeper.api.platform_openapi import build_platform_paths
from slotkeeper.api.problems import MEDIA_TYPE
from slotkeeper.db.catalogue import Argument, Catalogue, Composite, Function
from slotkeeper.db.sources import index_function_modules

Json = dict[str, Any]

_TEXT = {"type": "string"}
_SCALARS: dict[str, Json] = {
    "text": _TEXT,
    "integer": {"type": "integer", "format": "int32"},
    "bigint": {"type": "integer", "format": "int64"},
    "numeric": {"type": "number"},
    "boolean": {"type": "boolean"},
    "uuid": {"type": "string", "format": "uuid"},
    "date": {"type": "string", "format": "date"},
    "time without time zone": {"type": "string", "format": "time-local"},
    "timestamp without time zone": {"type": "string", "format": "date-time-local"},
    "timestamp with time zone": {"type": "string", "format": "date-time"},
    "jsonb": {"type": "object"},
    "booking.json_value": {"type": ["string", "number", "boolean", "array", "object"], "items": {}},
}
_NEXT_DESCRIPTION = "The value to pass as cursor to get the next page. Null on the last page."
_PROBLEM = {
    "description": "An error, as problem details",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/problem"}}},
}


def _build_enum_schema(choices: list[str] | None, *, is_extensible: bool = False) -> Json | None:
    """An extensible enum accepts any string, so that a generated client can parse values added later."""
    if choices is None:
        return None
    schema = _TEXT | {"enum": choices}
    return {"anyOf": [schema, _TEXT]} if is_extensible else schema


def _build_schema(
    sql_type: str,
    description: str | None = None,
    enum_schema: Json | None = None,
    *,
    is_nullable: bool = False,
) -> Json:
    schema: Json
    if sql_type.endswith("[]"):
        schema = {"type": "array", "items": _build_schema(sql_type[:-2], enum_schema=enum_schema)}
    elif enum_schema:
        schema = enum_schema
    else:
        schema = _SCALARS.get(sql_type) or {
            "$ref": f"#/components/schemas/{sql_type.removeprefix('booking.')}"
        }
    if is_nullable:
        schema = {"anyOf": [*schema.get("anyOf", [schema]), {"type": "null"}]}
    return schema | ({"description": description} if description else {})


def _build_object_schema(properties: Json, required: list[str]) -> Json:
    return {"type": "object", "properties": properties, "required": required}


def _build_component_schema(composite: Composite) -> Json:
    fields = composite["fields"]
    schema = _build_object_schema(
        {
            field["name"]: _build_schema(
                field["type"],
                field["meaning"],
                _build_enum_schema(field["choices"], is_extensible=field["is_extensible"]),
                is_nullable=field["is_nullable"],
            )
            for field in fields
        },
        [field["name"] for field in fields if not field["is_nullable"]],
    )
    return schema | ({"description": composite["description"]} if composite["description"] else {})


def _build_parameter(name: str, location: str, schema: Json = _TEXT, *, required: bool = True) -> Json:
    parameter = {"name": name, "in": location, "required": required, "schema": schema}
    # A list is one parameter with comma-separated items.
    return parameter | ({"explode": False} if schema.get("type") == "array" else {})


def _build_request_body(fields: list[Argument]) -> Json:
    required = [field["name"] for field in fields if field["fallback"] is None]
    properties = {
        field["name"]: _build_schema(
            field["type"],
            field["meaning"],
            _build_enum_schema(field["choices"]),
            is_nullable=field["name"] not in required,
        )
        for field in fields
    }
    schema = _build_object_schema(properties, required) | {"additionalProperties": False}
    return {"required": bool(required), "content": {"application/json": {"schema": schema}}}


def _build_operation_entry(
    name: str, module: str, description: str, parameters: list[Json], status: int | None, content: Json
) -> Json:
    return {
        "operationId": name,
        "tags": [module],
        "description": description,
        "parameters": [_build_parameter("tenant", "path"), *parameters],
        "responses": {str(status): {"description": "Success", "content": content}, "default": _PROBLEM},
    }


def describe_roles(function: Function) -> str:
    """Returns Markdown that states which roles can call `function`, which must be in the booking schema."""
    if function["roles"] is None:
        return "Roles: any. This operation is public."
    roles = ", ".join(f"`{role}`" for role in function["roles"])
    restriction = " An API key must have access to all locations." if function["needs_all_locations"] else ""
    return f"Roles: {roles}.{restriction}"


def _build_function_operation(function: Function) -> Json:
    arguments = function["arguments"]
    parameters = [
        _build_parameter(
            argument["name"],
            argument["source"],
            _build_schema(argument["type"], argument["meaning"], _build_enum_schema(argument["choices"])),
            required=not argument["fallback"],
        )
        for argument in arguments
        if argument["source"] in ("path", "query")
    ]
    if function["method"] == "POST":
        key_schema = _TEXT | {"minLength": 1, "maxLength": 255}
        parameters.append(_build_parameter("Idempotency-Key", "header", key_schema, required=False))

    result = _build_schema(function["result"])
    if list_key := function["list_key"]:
        properties = {list_key: {"type": "array", "items": result}}
        if function["cursor_field"]:
            properties["next"] = _build_schema("text", _NEXT_DESCRIPTION, is_nullable=True)
        result = _build_object_schema(properties, [list_key])

    content = {"application/json": {"schema": result}}
    description = f"{function['description']}\n\n{describe_roles(function)}"
    # A database that is newer than this package can have functions that the package has no file for.
    module = index_function_modules().get(function["name"], "other")
    entry = _build_operation_entry(
        function["name"], module, description, parameters, function["status"], content
    )
    entry |= {"x-roles": function["roles"], "x-needs-all-locations": function["needs_all_locations"]}
    if fields := [argument for argument in arguments if argument["source"] == "body"]:
        entry["requestBody"] = _build_request_body(fields)
    return entry


def _build_static_paths() -> dict[str, Json]:
    webhook = _build_operation_entry(
        "stripe_webhook",
        "stripe",
        "Receives Stripe's signed events for one Stripe account.",
        [_build_parameter("account", "path"), _build_parameter("Stripe-Signature", "header")],
        200,
        {"application/json": {"schema": _build_object_schema({"outcome": _TEXT}, ["outcome"])}},
    )
    live = _build_operation_entry(
        "live",
        "availability",
        "Streams changes to a location's availability, as server-sent events or over a WebSocket.",
        [_build_parameter("location", "query")],
        200,
        {"text/event-stream": {"schema": _TEXT}},
    )
    ics = {"text/calendar": {"schema": _TEXT}}
    booking = _build_operation_entry(
        "get_booking_ics",
        "notifications",
        "Returns a booking as iCalendar.",
        [_build_parameter("id", "path")],
        200,
        ics,
    )
    feed = _build_operation_entry(
        "get_feed_ics",
        "notifications",
        "Returns a calendar feed as iCalendar.",
        [_build_parameter("secret", "path")],
        200,
        ics,
    )
    push_key = _build_operation_entry(
        "get_push_key",
        "notifications",
        "Returns the public key for Web Push subscriptions, which is null if push is not configured.",
        [],
        200,
        {
            "application/json": {
                "schema": _build_object_schema(
                    {"public_key": _build_schema("text", is_nullable=True)}, ["public_key"]
                )
            }
        },
    )
    logo = _build_operation_entry(
        "get_logo",
        "catalog",
        "Returns the tenant's logo. With the `version` of the catalog's `logo_url`, it is cached for a year.",
        [_build_parameter("version", "query", required=False)],
        200,
        {
            media_type: {"schema": {"type": "string", "format": "binary"}}
            # openapi-python-client omits a response unless it supports one of its media types.
            for media_type in ("image/png", "image/jpeg", "image/webp", "application/octet-stream")
        },
    )
    return {
        "/v1/{tenant}/logo": {"get": logo},
        "/v1/{tenant}/stripe/{account}/webhook": {"post": webhook},
        "/v1/{tenant}/live": {"get": live},
        "/v1/{tenant}/bookings/{id}/calendar.ics": {"get": booking},
        "/v1/{tenant}/calendars/{secret}.ics": {"get": feed},
        "/v1/{tenant}/push_key": {"get": push_key},
    }


def _build_delivery_schema(event_schema: Json) -> Json:
    properties = {
        "type": event_schema["properties"]["type"],
        "timestamp": _build_schema("timestamp with time zone", "The time of the change."),
        "tenant": _build_schema("text", "The code of the tenant."),
        "data": _build_schema("booking.event", "The event, as GET /events returns it."),
    }
    return _build_object_schema(properties, list(properties)) | {
        "description": "The body of a webhook request."
    }


def _build_webhooks() -> Json:
    headers = {
        "webhook-id": "The id of the event, which is the same in each retry.",
        "webhook-timestamp": "The time of this attempt, in seconds since 1970.",
        "webhook-signature": "One signature for each current secret, separated by spaces.",
    }
    operation = {
        "operationId": "receive_event",
        "tags": ["notifications"],
        "description": "Slotkeeper posts each event to the URLs that create_webhook registered, signed "
        "according to the Standard Webhooks specification. Events can arrive twice and out of order.",
        "security": [],
        "parameters": [
            _build_parameter(name, "header", _build_schema("text", text)) for name, text in headers.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": _build_schema("webhook_delivery")}},
        },
        "responses": {
            "2XX": {"description": "The event is delivered."},
            "410": {"description": "The webhook is disabled."},
            "default": {"description": "The delivery has failed, and is retried."},
        },
    }
    return {"event": {"post": operation}}


def build_openapi(catalogue: Catalogue, public_url: str | None = None) -> Json:
    """Without `public_url`, the server's URL is relative to the address of the document."""
    paths = _build_static_paths() | build_platform_paths()
    for function in catalogue["functions"]:
        if function["method"]:
            methods = paths.setdefault(f"/v1/{{tenant}}{function['path']}", {})
            methods[function["method"].lower()] = _build_function_operation(function)
        if has_csv(function):
            csv_operation: Json = _build_function_operation(function) | {
                "operationId": f"{function['name']}_csv"
            }
            csv_operation["responses"]["200"]["content"] = {"text/csv": {"schema": _TEXT}}
            paths[f"/v1/{{tenant}}{function['path']}.csv"] = {"get": csv_operation}

    schemas = {
        composite["name"].removeprefix("booking."): _build_component_schema(composite)
        for composite in catalogue["types"]
        # Only SQL functions receive this type.
        if composite["name"] != "booking.hook_request"
    }
    schemas["webhook_delivery"] = _build_delivery_schema(schemas["event"])
    modules = {tag for methods in paths.values() for entry in methods.values() for tag in entry["tags"]}
    code = _build_schema(
        "text", "The error code.", _build_enum_schema(sorted(catalogue["problems"]), is_extensible=True)
    )
    problem = {"type": _TEXT, "code": code, "status": {"type": "integer"}, "title": _TEXT, "detail": _TEXT}
    error = {"code": _TEXT, "field": _TEXT, "detail": _TEXT}
    errors = {
        "type": "array",
        "items": _build_object_schema(error, list(error)),
        "description": "The errors of a venue definition or patch. It has at most 1,000 items.",
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Slotkeeper", "version": version("slotkeeper")},
        "servers": [{"url": (public_url or "").rstrip("/") or "/"}],
        "tags": [{"name": module} for module in sorted(modules)],
        "security": [{}, {"bearer": []}],
        "paths": dict(sorted(paths.items())),
        "webhooks": _build_webhooks(),
        "components": {
            "schemas": schemas
            | {"problem": _build_object_schema(problem | {"errors": errors}, list(problem))},
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer"} for name in ("bearer", "platform_key")
            },
        },
    }
