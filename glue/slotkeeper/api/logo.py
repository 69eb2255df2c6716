"""Serves a tenant's logo. The response is an image, so the route has no JSON wrapper."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from slotkeeper.api.operations import Operations
from slotkeeper.api.problems import ApiError

# A tenant supplies the bytes, so a browser must never interpret them as a document or a script.
_HEADERS = {
    "content-security-policy": "default-src 'none'; sandbox",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "cross-origin",
    "vary": "Origin",
}


def build_route(prefix: str, operations: Operations) -> Route:
    async def show_logo(request: Request) -> Response:
        await operations.check_rate_limit(request)
        if unknown_field := min(request.query_params.keys() - {"version"}, default=None):
            raise ApiError("unknown_field", f"{unknown_field[:80]} is not known. Expected: version.")
        requested_version = request.query_params.get("version", "")
        if "\0" in requested_version:
            raise ApiError("malformed_request", "version must not contain a NUL character.")
        tenant = request.path_params["tenant"]
        rows = await operations.database.fetch_rows(
            (tenant, "GET"), b"select * from booking_ops.get_logo_image(%s)", (tenant,)
        )
        if not rows:
            raise ApiError("not_found", "The tenant has no logo.")
        [(version, media_type, image)] = rows
        # Mail that was sent before the logo changed has an earlier version, and gets the current image.
        is_current = requested_version == version
        cache_control = "public, max-age=31536000, immutable" if is_current else "public, max-age=60"
        return Response(image, headers=_HEADERS | {"cache-control": cache_control}, media_type=media_type)

    return Route(prefix + "/logo", show_logo)
