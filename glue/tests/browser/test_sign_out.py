"""Signing out on a shared computer."""

from playwright.sync_api import expect

from browser.page_helpers import (
    audit_screen,
    build_page_url,
    click_button,
    expect_heading,
    expect_text,
    sign_in,
)
from support.stack import AMARA, START, expect_json


def get_stored_value(page, venue, name):
    return page.evaluate("(key) => JSON.parse(localStorage.getItem(key))", f"{venue.code}.{name}")


def open_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def sign_in_customer(page, venue, email=AMARA["email"]):
    sign_in(page, venue, email, staff=False)
    expect_heading(page, "My bookings")
    return get_stored_value(page, venue, "customer")["token"]


def test_customer_sign_out_revokes_the_token_and_clears_every_tab(stack, new_page):
    venue = stack.create_venue()
    booking = venue.book()
    booking_token = expect_json(venue.post(f"/bookings/{booking['id']}/token", venue.owner_key))["token"]
    other_device_token = sign_in_customer(new_page(), venue)
    page = new_page()
    token = sign_in_customer(page, venue)
    booking_tab = open_tab(page, build_page_url(venue, f"book#booking={booking_token}"))
    expect_heading(booking_tab, "You are booked")
    form_url = build_page_url(venue, f"book?service=shoot&start={START.replace('T10', 'T15')}")
    form_tab, inactive_tab = open_tab(page, form_url), open_tab(page, form_url)
    for tab in (form_tab, inactive_tab):
        tab.get_by_label("Phone").fill("555 0100")
    # This tab receives no storage event, like a tab that shows Stripe Checkout.
    inactive_tab.goto("about:blank")

    with page.expect_response("**/sign_outs*"):
        click_button(page, "Sign out")

    expect_heading(booking_tab, "Sign in")
    inactive_tab.go_back()
    for tab in (form_tab, inactive_tab):
        for label in ("Name", "Email", "Phone"):
            expect(tab.get_by_label(label)).to_have_value("")
    for tab in (page, booking_tab, form_tab, inactive_tab):
        assert tab.evaluate("Object.keys(sessionStorage)") == []
    assert [venue.get("/me", credential).status_code for credential in (token, other_device_token)] == [
        401,
        200,
    ]


def test_sign_in_by_another_customer_signs_out_the_previous_one(stack, new_page):
    venue, page = stack.create_venue(), new_page()
    previous_token = sign_in_customer(page, venue)

    token = sign_in_customer(page.context.new_page(), venue, "ivo@example.com")

    assert [venue.get("/me", credential).status_code for credential in (previous_token, token)] == [401, 200]


def test_sign_out_without_a_connection_clears_the_browser_and_offers_a_retry(stack, new_page):
    venue, page = stack.create_venue(), new_page()
    token = sign_in_customer(page, venue)
    page.route("**/sign_outs*", lambda route: route.abort())

    click_button(page, "Sign out")

    expect_text(page, "the server has not confirmed it")
    assert get_stored_value(page, venue, "customer") is None
    page.unroute("**/sign_outs*")
    click_button(page, "Try again")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert venue.get("/me", token).status_code == 401


def test_staff_sign_out_revokes_the_token_and_clears_every_tab(stack, new_page):
    venue = stack.create_venue()
    api_key = venue.create_api_key("owner", email="owner@example.com")
    customer = expect_json(venue.post("/customers", venue.owner_key, **AMARA))
    page = sign_in(new_page(), venue, api_key["email"], staff=True)
    page.get_by_role("link", name=api_key["name"], exact=True).click()
    token = get_stored_value(page, venue, "staff")
    other_tab = open_tab(page, build_page_url(venue, f"staff?view=customer&id={customer['id']}"))
    click_button(other_tab, "Edit details")

    with page.expect_response("**/sign_outs*"):
        click_button(page, "Sign out")

    for tab in (page, other_tab):
        audit_screen(tab, "Sign in")
    expect(other_tab.get_by_role("dialog")).to_have_count(0)
    assert [venue.get("/me", credential).status_code for credential in (token, api_key["secret"])] == [
        401,
        200,
    ]
