"""The public key that a browser subscribes with. It derives from a setting, so SQL cannot serve it."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from slotkeeper.api.problems import ApiError
from slotkeeper.worker.messages.push_key import derive_public_key


def build_route(prefix: str, private_key: str | None) -> Route:
    body = {"public_key": derive_public_key(private_key) if private_key else None}

    async def show_public_key(request: Request) -> Response:
        if unknown_field := min(request.query_params, default=None):
            raise ApiError("unknown_field", f"{unknown_field[:80]} is not known. Expected: nothing.")
        return JSONResponse(body, headers={"vary": "Origin"})

    return Route(prefix + "/push_key", show_public_key)
