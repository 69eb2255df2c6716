"""The venue's logo, colour, descriptions and address on the booking page."""

import pytest
from playwright.sync_api import expect

from browser.page_helpers import HTML_PAYLOAD, audit_screen, build_page_url, expect_text, get_slot_button
from support.images import upload_logo
from support.stack import START


@pytest.mark.parametrize(
    ("color", "css_color", "color_scheme"),
    [("#ffe600", "rgb(255, 230, 0)", "dark"), ("#000000", "rgb(0, 0, 0)", "light")],
)
def test_page_shows_branding_as_readable_text(stack, new_page, color, css_color, color_scheme):
    venue = stack.create_venue(
        tenant={"name": "Hikari Photo Studio", "color": color, "description": f"Portraits {HTML_PAYLOAD}"},
        locations={"main": {"description": "Second floor", "address": "1-2-3 Asakusa\nTokyo"}},
        resources={"room": {"description": "North light"}},
        services={"shoot": {"description": "Thirty edited pictures"}},
        add_ons={"express": {"price": "50.00", "description": "Within 24 hours"}},
    )
    upload_logo(venue)
    page = new_page(color_scheme=color_scheme)

    page.goto(build_page_url(venue, "book"))
    for text in (HTML_PAYLOAD, "Second floor", "1-2-3 Asakusa", "Thirty edited pictures"):
        expect_text(page, text)
    expect(page.locator("img")).to_have_js_property("naturalWidth", 48)
    audit_screen(page, "shoot")

    page.goto(build_page_url(venue, f"book?service=shoot&day={START[:10]}"))
    expect_text(page, "North light")
    expect(page.locator('.month-grid [aria-pressed="true"]')).to_have_css("background-color", css_color)
    audit_screen(page, "Choose a day and a time")

    get_slot_button(page, START).click()
    expect_text(page, "Within 24 hours")
    expect(page.locator(".summary")).to_contain_text("1-2-3 Asakusa")
    expect(page.locator("button.primary")).to_have_css("background-color", css_color)
    audit_screen(page, "shoot")
