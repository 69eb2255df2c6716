"""Page actions and assertions that the browser tests share."""

from concurrent.futures import ThreadPoolExecutor

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.stack import AMARA

PHONE_VIEWPORT = {"width": 390, "height": 844}
DESKTOP_VIEWPORT = {"width": 1280, "height": 800}
HTML_PAYLOAD = '<img src=x onerror="alert(1)">'
_AXE_SCRIPT = Axe().axe_script
# Filters in the browser, because serializing axe's full report takes longer than producing it.
_LIST_SERIOUS_VIOLATIONS_SCRIPT = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((violation) => ["serious", "critical"].includes(violation.impact))
  .map((violation) => `${violation.id}: ${violation.nodes[0].html}`)"""


def build_page_url(venue, path):
    return f"{venue.stack.url}/{venue.code}/{path}"


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_button(page, name):
    get_button(page, name).click()


def get_slot_button(page, starts_at):
    return page.locator(f'button:has(time[datetime^="{starts_at.removesuffix("Z")}"])')


def expect_text(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def expect_heading(page, heading):
    expect(page.get_by_role("heading", name=heading).first).to_be_visible()


def audit_screen(page, heading):
    """Waits for `heading`, then asserts no serious axe violation and no horizontal overflow."""
    expect_heading(page, heading)
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE_SCRIPT)
    violations = page.evaluate(_LIST_SERIOUS_VIOLATIONS_SCRIPT)
    assert not violations, violations
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def fill_customer_details(page, name=AMARA["name"]):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Email").fill(AMARA["email"])
    page.get_by_label("I accept the cancellation policy").check()


def complete_checkout(page):
    page.locator("button[value=paid]").click()


def sign_in(page, venue, email, *, staff):
    page.goto(
        venue.stack.query_as_server(
            "select booking_ops.create_sign_in_link(%s, %s, %s)", venue.code, email, staff
        )
    )
    return page


def open_console(new_page, venue, role, **options):
    api_key = venue.create_api_key(role, email=f"{role}@example.com")
    return api_key, sign_in(new_page(**options), venue, api_key["email"], staff=True)


def submit_dialog(page, label):
    dialog = page.get_by_role("dialog")
    get_button(dialog, label).wait_for()
    page.clock.fast_forward(500)  # Skips the double-click delay of the submit button.
    click_button(dialog, label)
    expect(get_button(dialog, label)).to_have_count(0)


def run_in_thread(function, *arguments):
    """Runs a function that starts an event loop, because Playwright's loop occupies this thread."""
    with ThreadPoolExecutor() as pool:
        pool.submit(function, *arguments).result()
