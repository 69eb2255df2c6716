"""The demo's front page, which lists every tenant without authentication."""

from html import escape

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from slotkeeper.api.pages import render_page
from slotkeeper.db.pool import Pool

_LIST_TENANTS = "select t, (booking.get_catalog(t, null)).name from booking_ops.list_tenants() t"


def build_route(pool: Pool) -> Route:
    async def show_front_page(_: Request) -> Response:
        venue_cards = "".join(
            f'<section class="card row space-between"><h2>{escape(name)}</h2><p class="row">'
            f'<a class="button primary" href="/{tenant}/book">Booking page</a>'
            f'<a class="button" href="/{tenant}/staff">Staff console</a></section>'
            for tenant, name in await pool.fetch_rows(_LIST_TENANTS)
        )
        return render_page(
            "Slotkeeper demo",
            f'<p class="muted">Payments go to a simulator, so no money moves.</p>{venue_cards}'
            "<p>To enter a console, open the link that the demo printed in its terminal. Or sign in as "
            'owner@example.com, and find the link in <a href="/mail">the mail that the demo has sent</a>.'
            '<p>To add a business of your own, <a href="/signup">sign up</a>.'
            '<p>Both pages are clients of <a href="/openapi.json">the HTTP API</a>.',
        )

    return Route("/", show_front_page)
