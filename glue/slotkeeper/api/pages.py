"""The server-rendered pages of a pay link."""

import json
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from slotkeeper.api.checkout import Checkouts
from slotkeeper.api.web import build_page_headers

_PRIVACY_HEADERS = {"referrer-policy": "no-referrer", "cache-control": "no-store"}
_MESSAGES_BY_STATUS = {
    "nothing_due": "Nothing is due.",
    "paid": "This is paid.",
    "processing": "Your payment is on its way. There is nothing more to do.",
    "closed": "What is due has just changed. Open the link again.",
}


def render_page(title: str, content: str, status: int = 200) -> Response:
    return HTMLResponse(
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="icon" href="/_web/icon.svg"><link rel="stylesheet" href="/_web/shared/base.css">'
        '<link rel="stylesheet" href="/_web/shared/plain.css">'
        f'<main class="stack"><h1>{title}</h1>{content}</main>',
        status,
        build_page_headers() | _PRIVACY_HEADERS,
    )


def build_routes(prefix: str, checkouts: Checkouts) -> list[Route]:
    async def follow_pay_link(request: Request) -> Response:
        response = await checkouts.open_checkout(
            "follow_pay_link", request, request.path_params["token"], {}, b""
        )
        result = json.loads(response.body)
        if response.status != 200:
            return render_page("This link cannot be paid", f"<p>{escape(result['detail'])}", response.status)
        if result["url"]:
            return RedirectResponse(result["url"], 303, _PRIVACY_HEADERS)
        return render_page("Thank you", f"<p>{_MESSAGES_BY_STATUS[result['status']]}")

    return [Route(prefix + "/pay/{token:token}", follow_pay_link)]
