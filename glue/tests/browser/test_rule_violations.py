"""The booking page shows the text of a validate hook."""

from browser.page_helpers import HTML_PAYLOAD, build_page_url, expect_text, fill_customer_details
from support.hooks import add_hook
from support.stack import START


def test_details_screen_shows_the_rejection_as_text(stack, new_page):
    venue = stack.create_venue(services={"shoot": {"max_guests": 4}})
    add_hook(venue, "validate", f"return case when r.guests > 2 then $text${HTML_PAYLOAD}$text$ end")
    page = new_page()
    page.goto(build_page_url(venue, f"book?service=shoot&start={START}"))
    fill_customer_details(page)
    page.get_by_label("Guests").select_option("3")
    expect_text(page, HTML_PAYLOAD)
