"""The console for a read-only API key."""

from playwright.sync_api import expect

from browser.page_helpers import build_page_url, expect_heading, open_console
from support.stack import AMARA, START, expect_json


def test_reporter_sees_records_and_no_action_that_changes_them(stack, new_page):
    venue = stack.create_venue()
    booking_id = venue.book()["id"]
    series = expect_json(
        venue.post(
            "/series",
            venue.owner_key,
            service="shoot",
            time="12:00",
            starts_on=START[:10],
            count=30,
            customer=AMARA,
        )
    )
    _, page = open_console(new_page, venue, "reporter")

    expect(page.locator("header nav a")).to_have_text(["Calendar", "Customers", "Reports"])
    expect(page.get_by_role("button", name="New booking")).to_have_count(0)
    for query, heading, expected_buttons in [
        (f"view=booking&id={booking_id}", "History", []),
        (f"view=series&id={series['id']}", "Dates", []),
        (f"view=customer&id={series['customer_id']}", "Statement", ["Download CSV"]),
        ("view=account", "Your access", ["Sign out"]),
    ]:
        page.goto(build_page_url(venue, f"staff?{query}"))
        expect_heading(page, heading)
        expect(page.locator("main button")).to_have_text(expected_buttons)
        expect(page.get_by_text("payment link")).to_have_count(0)
