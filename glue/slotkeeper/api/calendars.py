"""The iCalendar variants of the routes that return a calendar."""

import json

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from slotkeeper.api.operations import OperationResponse, Operations


def _build_ics_response(result: OperationResponse) -> Response:
    # Imported on demand, because icalendar is large and most processes never need it.
    from slotkeeper.worker.messages.ics import serialize_calendar  # noqa: PLC0415

    if result.status != 200:
        return result.to_http_response()
    return Response(
        serialize_calendar(**json.loads(result.body)),
        headers={"cache-control": "no-store"},
        media_type="text/calendar",
    )


def build_routes(prefix: str, operations: Operations) -> list[Route]:
    # Serialize in a thread, because a feed of thousands of bookings would block the event loop.
    async def show_booking_calendar(request: Request) -> Response:
        return await run_in_threadpool(
            _build_ics_response, await operations.execute_request("get_booking_calendar", request)
        )

    async def show_feed_calendar(request: Request) -> Response:
        await operations.check_rate_limit(request)
        result = await operations.call_function(
            "get_feed_calendar", request, request.path_params["secret"], dict(request.query_params)
        )
        return await run_in_threadpool(_build_ics_response, result)

    return [
        Route(prefix + "/bookings/{id}/calendar.ics", show_booking_calendar),
        Route(prefix + "/calendars/{secret:token}.ics", show_feed_calendar),
    ]
