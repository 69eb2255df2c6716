import re

import pytest
from playwright.sync_api import expect

from slotkeeper.testing.stack import Stack
from support.platform import PLATFORM_KEY, post_platform
from support.stack import NOW


@pytest.fixture
def stack(database):
    with Stack.start(database) as stack:
        stack.settings |= {
            "SLOTKEEPER_SIGN_UP": "1",
            "SLOTKEEPER_PUBLIC_URL": stack.url,
            "SLOTKEEPER_PLATFORM_KEYS": PLATFORM_KEY,
        }
        stack.clock.set(NOW)
        stack.start_server()
        yield stack


def test_owner_signs_up_by_mailed_link_and_suspended_page_says_so(stack, new_page):
    page = new_page()
    page.goto(f"{stack.url}/signup")
    page.get_by_label("Business name").fill("<b>Harbour</b> Tennis")
    page.get_by_label("Code").fill("harbour")
    page.get_by_label("Email").fill("ana@example.com")
    page.get_by_label("Currency").select_option("EUR")
    page.get_by_label("Time zone").select_option("Europe/Amsterdam")
    page.get_by_role("button", name="Send me a link").click()
    expect(page.get_by_role("status")).to_contain_text("Check ana@example.com")
    stack.run_due_jobs("_platform")
    [mail] = stack.inbox.pop_messages()
    text = mail.get_body("plain").get_content()
    assert "harbour" not in f"{mail['From']} {mail['Subject']} {text}".lower()
    [link] = re.findall(r"http\S+", text)

    new_page().goto(link)  # A mail scanner.
    page.goto(link)
    page.get_by_role("button", name="Create my business").click()

    expect(page.get_by_role("link", name="First owner")).to_be_visible()
    assert page.url.startswith(f"{stack.url}/harbour/staff")
    page.goto(link)
    page.get_by_role("button", name="Create my business").click()
    expect(page.get_by_role("alert")).to_contain_text("already used")
    post_platform(stack, "/tenants/harbour/suspend").raise_for_status()
    page.goto(f"{stack.url}/harbour/book")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Harbour</b> Tennis")
    expect(page.get_by_role("main")).to_contain_text("not taking bookings")
