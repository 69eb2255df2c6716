"""The OpenAPI paths of the platform API and of sign-up."""

from typing import Any

from slotkeeper.api.problems import MEDIA_TYPE

Json = dict[str, Any]

_TEXT = {"type": "string"}


def _build_object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _build_content(schema: Json, media_type: str = "application/json") -> Json:
    return {"content": {media_type: {"schema": schema}}}


def _build_operation(name: str, description: str, results: dict[int, Json], **fields: object) -> Json:
    responses = {
        str(status): {"description": "Success", **_build_content(schema)}
        for status, schema in results.items()
    }
    problem = _build_content({"$ref": "#/components/schemas/problem"}, MEDIA_TYPE)
    return {
        "operationId": name,
        "tags": ["platform"],
        "description": description,
        "security": [{"platform_key": []}],
        "parameters": [],
        "responses": responses | {"default": {"description": "An error, as problem details", **problem}},
        **fields,
    }


def _build_body(**properties: Json) -> Json:
    return {"required": True, **_build_content(_build_object(**properties) | {"additionalProperties": False})}


def build_platform_paths() -> dict[str, Json]:
    code = [{"name": "code", "in": "path", "required": True, "schema": _TEXT}]
    status = _build_object(
        code=_TEXT,
        name=_TEXT,
        status=_TEXT | {"enum": ["active", "suspended", "deleting"]},
        suspended_at={"anyOf": [_TEXT | {"format": "date-time"}, {"type": "null"}]},
        self_service={"type": "boolean"},
    )
    page = _build_object(items={"type": "array", "items": status}, next={"anyOf": [_TEXT, {"type": "null"}]})
    deletion = _build_object(code=_TEXT, status=_TEXT | {"enum": ["deleted", "deleting"]})
    post_operations = {
        "/tenants": _build_operation(
            "create_tenant",
            "Creates a tenant from a venue definition. A code that is in use fails with tenant_exists.",
            {201: _build_object(code=_TEXT, owner_key=_TEXT)},
            requestBody=_build_body(venue={"type": "object"}),
        ),
        "/tenants/{code}/suspend": _build_operation(
            "suspend_tenant",
            "Stops a tenant's sales. Its refunds still settle.",
            {200: status},
            parameters=code,
        ),
        "/tenants/{code}/resume": _build_operation(
            "resume_tenant", "Ends a tenant's suspension.", {200: status}, parameters=code
        ),
        "/tenants/{code}/delete": _build_operation(
            "delete_tenant",
            "Deletes a tenant, or fails with money_outstanding. After a 202 response, repeat the request.",
            {200: deletion, 202: deletion},
            parameters=code,
        ),
        "/sign_ups": _build_operation(
            "request_sign_up",
            "Emails a link that creates a tenant. The route exists only if SLOTKEEPER_SIGN_UP is 1.",
            {202: _build_object(expires_in_minutes={"type": "integer"})},
            requestBody=_build_body(name=_TEXT, code=_TEXT, email=_TEXT, currency=_TEXT, time_zone=_TEXT),
            security=[],
        ),
        "/sign_ups/complete": _build_operation(
            "complete_sign_up",
            "Creates the tenant of a sign-up link, and returns a URL that signs its owner in.",
            {201: _build_object(code=_TEXT, console_url=_TEXT)},
            requestBody=_build_body(token=_TEXT),
            security=[],
        ),
    }
    paths = {f"/platform/v1{path}": {"post": operation} for path, operation in post_operations.items()}
    paths["/platform/v1/tenants"]["get"] = _build_operation(
        "list_tenants",
        "Lists the tenants of all databases, in order of code.",
        {200: page},
        parameters=[
            {"name": "cursor", "in": "query", "required": False, "schema": _TEXT},
            {"name": "limit", "in": "query", "required": False, "schema": {"type": "integer"}},
        ],
    )
    return paths
