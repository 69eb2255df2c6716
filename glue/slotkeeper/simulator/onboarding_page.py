"""The hosted onboarding page at an account link's `url`."""

from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from . import connect
from .engine import Engine
from .errors import RefusalError
from .page import render_alert, render_page
from .parameters import build_choice_check

FORM_HTML = (
    '<form method="post"><button name="outcome" value="completed">Complete onboarding</button>'
    '<button name="outcome" value="abandoned">Finish later</button></form>'
)


def build_route(engine: Engine) -> Route:
    return Route("/onboarding/{id}", partial(_handle_request, engine), methods=["GET", "POST"])


async def _handle_request(engine: Engine, request: Request) -> Response:
    try:
        outcome = None
        if request.method == "POST":
            async with request.form() as form:
                outcome = build_choice_check("completed abandoned")(form.get("outcome"), "outcome")
        return await run_in_threadpool(_build_response, engine, request.path_params["id"], outcome)
    except RefusalError as error:
        return render_page("This link cannot be used", render_alert(str(error)), error.status)


def _build_response(engine: Engine, link_id: str, outcome: str | None) -> Response:
    account = engine.get_owning_account(link_id)
    with engine.open_context(account, is_write=bool(outcome), wait_for_events=True) as context:
        link = context.get_object(connect.LINK_TYPE, link_id)
        urls = link["use_case"]["account_onboarding"]
        if not connect.is_link_valid(context, link):
            return RedirectResponse(urls["refresh_url"], 303)
        if outcome is None:
            return render_page(f"Set up payments with {account.platform_name}", FORM_HTML)
        if outcome == "completed":
            connect.complete_onboarding(context, link)
    return RedirectResponse(urls.get("return_url", urls["refresh_url"]), 303)
