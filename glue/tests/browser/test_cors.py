"""A page on another origin calls the API."""

import pytest

from support.stack import AMARA, START, build_auth_headers

HOLD = {"service": "shoot", "starts_at": START, "customer": AMARA}
FETCH_SCRIPT = """async ([url, headers, body]) => {
  try {
    const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
    const response = await fetch(url, { headers, ...options });
    const { status } = response;
    return { status, headers: Object.fromEntries(response.headers), body: await response.json() };
  } catch (error) {
    return error.name;
  }
}"""
OPEN_STREAM_SCRIPT = """(url) => new Promise((resolve) => {
  const source = new EventSource(url);
  source.onopen = source.onerror = (event) => { source.close(); resolve(event.type); };
})"""


@pytest.fixture
def page(chromium, venue_site_url):
    """It does not use `new_page`, which fails on the console error of a blocked request."""
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(venue_site_url)
        yield page


def fetch_json(page, url, headers=None, body=None):
    return page.evaluate(FETCH_SCRIPT, [url, headers or {}, body])


def test_listed_site_books_and_reads_errors(stack, page, venue_site_url):
    venue = stack.create_venue(tenant={"cors_origins": [venue_site_url]})
    headers = {"content-type": "application/json", "idempotency-key": "first"}

    hold = fetch_json(page, f"{venue.url}/holds", headers, HOLD)["body"]
    assert fetch_json(page, f"{venue.url}/holds", headers, HOLD)["body"] == hold
    hold_url, credential = f"{venue.url}/holds/{hold['id']}", build_auth_headers(hold["token"])
    stack.stripe.pay(fetch_json(page, f"{hold_url}/checkout", credential, {})["body"]["url"])
    error = fetch_json(page, hold_url)

    assert fetch_json(page, hold_url, credential)["body"]["status"] == "booked"
    assert (error["status"], error["body"]["code"]) == (401, "credential_required")
    assert {"www-authenticate", "x-request-id"} <= error["headers"].keys()


def test_unlisted_site_makes_only_public_reads(stack, page):
    venue = stack.create_venue()
    availability_url = f"{venue.url}/availability?service=shoot&from={START}&to=2027-03-06T00:00:00Z"

    availability = fetch_json(page, availability_url)
    assert availability["body"]["slots"]
    assert "etag" in availability["headers"]
    assert fetch_json(page, f"{stack.url}/openapi.json")["status"] == 200
    assert page.evaluate(OPEN_STREAM_SCRIPT, f"{venue.url}/live?location=main") == "open"

    assert fetch_json(page, f"{venue.url}/bookings", build_auth_headers(venue.owner_key)) == "TypeError"
    # The browser sends a text/plain body without a preflight.
    for content_type in ("application/json", "text/plain"):
        assert fetch_json(page, f"{venue.url}/holds", {"content-type": content_type}, HOLD) == "TypeError"
    assert venue.list_rows("holds") == []
