"""A customer chooses a coach on the booking page."""

from playwright.sync_api import expect

from browser.page_helpers import build_page_url, expect_text, fill_customer_details, get_slot_button
from support.stack import EVERY_DAY

MORNING, AFTERNOON = "2027-03-05T10:00:00+00:00", "2027-03-05T14:00:00+00:00"


def build_coach(name, opens):
    return {"name": name, "location": "main", "hours": [{"days": EVERY_DAY, "from": opens, "to": "17:00"}]}


def test_chosen_coach_limits_the_times_and_is_held(stack, new_page):
    venue = stack.create_venue(
        resources={"anouk": build_coach("Anouk", "09:00"), "bruno": build_coach("Bruno", "13:00")},
        services={"shoot": {"also": [{"resources": ["anouk", "bruno"]}]}},
    )
    page = new_page()
    page.goto(build_page_url(venue, "book?service=shoot&day=2027-03-05"))
    expect(get_slot_button(page, MORNING)).to_be_visible()

    page.get_by_label("With").select_option("bruno")
    expect(get_slot_button(page, MORNING)).to_be_hidden()
    get_slot_button(page, AFTERNOON).click()
    fill_customer_details(page)
    expect_text(page, "Bruno")
    page.get_by_role("checkbox").check()
    with page.expect_response("**/holds?") as response:
        page.locator("[type=submit]").click()

    assert response.value.json()["also"] == ["bruno"]
