"""Measures each screen of the booking page and the console, from navigation until it is rendered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlencode

from playwright.sync_api import Page

from bench.scale.cases import format_date, format_timestamp, list_frequent_customer_ids
from bench.scale.costs import Call
from bench.scale.tenant import Tenant
from slotkeeper.errors import UserError
from support.chromium import launch_chromium
from support.examples import EXAMPLES

Screens = dict[str, dict[str, str]]
_BULK_SCREENS = ("reports", "customer, with a frequent customer's statement")
_TIMEOUT_MS = 120_000


def _build_screen_queries(tenant: Tenant) -> tuple[Screens, Screens]:
    customer_id, venue = list_frequent_customer_ids(tenant)[0], tenant.venue
    [booking_id] = tenant.fetch_column(f"""
        select booking_id::text from booking_data.holds
        where tenant = 'chain' and customer_id = '{customer_id}' and starts_at = '{format_timestamp(9, 9)}'
    """)
    [class_id] = tenant.fetch_column(
        "select id::text from booking_data.classes"
        f" where location = 'main' and starts_at = '{format_timestamp(9, 18)}'"
    )
    [other_customer_id] = tenant.fetch_column(
        "select id::text from booking_data.customers where email = 'person77@example.com'"
    )
    rule = EXAMPLES["create_series"](venue) | {"customer": None, "customer_id": customer_id}
    series_id = venue.post("/series", venue.owner_key, **rule).json()["id"]
    waitlist_request = {
        "service": "clinic",
        "location": "main",
        "starts_at": format_timestamp(9, 18),
        "customer_id": customer_id,
    }
    court = {"location": "main", "service": "court"}
    booking_screens = {
        "locations": {},
        "services": {"location": "main"},
        "times": court,
        "times of a class": court | {"service": "clinic"},
        "details": court | {"start": format_timestamp(20, 21)},
        "hold": {"hold": venue.create_hold(venue.owner_key, customer_id=customer_id)["id"]},
        "booking": {"booking": booking_id},
        "move": {"booking": booking_id, "move": "1"},
        "series": {"series": series_id},
        "waitlist": {"waitlist": venue.post("/waitlist", venue.owner_key, **waitlist_request).json()["id"]},
        "account": {"account": ""},
    }
    day = {"view": "calendar", "location": "main", "date": format_date(8)}
    staff_screens = {
        "calendar, a day": day,
        "calendar, a week": day | {"span": "week"},
        "booking": {"view": "booking", "id": booking_id},
        "class": {"view": "class", "id": class_id, "at": format_timestamp(9, 18)},
        "customer": {"view": "customer", "id": other_customer_id},
        "customer, with a frequent customer's statement": {"view": "customer", "id": customer_id},
        "series": {"view": "series", "id": series_id},
    }
    return booking_screens, staff_screens | {
        view: {"view": view} for view in ("customers", "attention", "reports", "settings")
    }


def _load_page(page: Page, url: str) -> None:
    page.goto(url)
    if (heading := page.locator("main h1").first.inner_text()) in ("Sign in", "This page cannot be shown"):
        raise UserError(f"{url} shows: {heading}")
    page.wait_for_selector("main .loading", state="detached")


@contextmanager
def _prepare_page_load(tenant: Tenant, page: Page, url: str) -> Iterator[Callable[[], None]]:
    """Stops the previous screen's requests, and empties the server's cache."""
    page.goto("about:blank")
    tenant.venue.get("/catalog")
    tenant.database.execute("select booking_core.notify_tenant_change('chain')")
    yield partial(_load_page, page, url)


def list_calls(tenant: Tenant) -> Iterator[Call]:
    venue, stack = tenant.venue, tenant.venue.stack
    venue.create_api_key("owner", email="owner@example.com")
    logins = ("book", "person1@example.com"), ("staff", "owner@example.com")
    with launch_chromium() as browser:
        for (name, email), screens in zip(logins, _build_screen_queries(tenant), strict=True):
            page = browser.new_page(locale="en-US", timezone_id="UTC")
            page.set_default_timeout(_TIMEOUT_MS)
            page.clock.set_system_time(stack.clock.get_time())
            link_query = "select booking_ops.create_sign_in_link(%s, %s, %s)"
            _load_page(page, stack.query_as_server(link_query, venue.code, email, name == "staff"))
            for screen, query in screens.items():
                trial = partial(
                    _prepare_page_load, tenant, page, f"{stack.url}/{venue.code}/{name}?{urlencode(query)}"
                )
                yield Call("page", f"/{name}", trial, screen, is_bulk=screen in _BULK_SCREENS)
            page.close()
