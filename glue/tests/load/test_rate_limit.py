"""The limit is one request per second, with a burst of ten. Nothing connects to the forwarded addresses."""

from itertools import count

import pytest
from starlette.requests import Request

from slotkeeper.api.requests import get_visitor
from support.processes import start_server
from support.stack import START, build_auth_headers, expect_json, get_problem_code
from support.streams import build_live_url, open_event_stream

RATE_LIMIT_SETTINGS = {"SLOTKEEPER_VISITOR_RATE": "1"}
QUERY = {"service": "shoot", "from": START, "to": "2027-03-06T00:00:00Z"}
REQUEST_COUNT = 30

addresses = (f"192.0.2.{n}" for n in count(1))


@pytest.fixture(scope="module")
def proxied_server(shared_stack):
    with start_server(
        shared_stack.settings | RATE_LIMIT_SETTINGS | {"SLOTKEEPER_TRUSTED_PROXIES": "127.0.0.0/8"}
    ) as server:
        yield server


@pytest.fixture
def venue(stack):
    return stack.create_venue()


@pytest.fixture
def read_availability(stack, venue, proxied_server):
    """Reads availability as one new visitor. Unless `is_cached`, each query is a cache miss."""
    visitor, seconds = next(addresses), count()

    def get_availability(token=None, *, is_cached=False, forwarded_for=visitor, server=proxied_server):
        query = QUERY if is_cached else QUERY | {"to": f"2027-03-07T00:00:{next(seconds):02}Z"}
        headers = build_auth_headers(token) | {"x-forwarded-for": forwarded_for}
        return stack.http.get(f"{server.url}/v1/{venue.code}/availability", params=query, headers=headers)

    return get_availability


def collect_statuses(responses):
    return {response.status_code for response in responses}


def create_customer_token(venue):
    link = venue.stack.query_as_server(
        "select booking_ops.create_sign_in_link(%s, 'new@example.com')", venue.code
    )
    return expect_json(venue.post("/sign_ins", code=link.partition("=")[2]))["token"]


def test_anonymous_caller_is_limited_after_burst(read_availability):
    responses = [read_availability() for _ in range(REQUEST_COUNT)]
    assert collect_statuses(responses[:10]) == {200}
    rejection = next(response for response in responses if not response.is_success)
    assert (get_problem_code(rejection), rejection.headers["retry-after"]) == ((429, "rate_limited"), "1")
    assert read_availability(forwarded_for=next(addresses)).status_code == 200


def test_api_key_is_not_limited_from_limited_address(read_availability, venue):
    assert 429 in collect_statuses(read_availability() for _ in range(REQUEST_COUNT))
    assert collect_statuses(read_availability(venue.owner_key) for _ in range(REQUEST_COUNT)) == {200}


@pytest.mark.parametrize(
    "kind",
    ["same invalid token", "new invalid tokens", "hold token", "customer token", "another tenant's key"],
)
def test_other_tokens_do_not_lift_limit(stack, read_availability, venue, kind):
    tokens = {
        "same invalid token": lambda: ["invalid"] * REQUEST_COUNT,
        "new invalid tokens": lambda: [f"invalid{n}" for n in range(REQUEST_COUNT)],
        "hold token": lambda: [venue.create_hold()["token"]] * REQUEST_COUNT,
        "customer token": lambda: [create_customer_token(venue)] * REQUEST_COUNT,
        "another tenant's key": lambda: [stack.create_venue().owner_key] * REQUEST_COUNT,
    }[kind]()
    assert collect_statuses(map(read_availability, tokens)) == {200, 429}


def test_cache_hits_are_not_limited(read_availability, venue, proxied_server):
    # An open stream makes the first response cacheable.
    with open_event_stream(build_live_url(proxied_server.url, venue.code)):
        assert read_availability(is_cached=True).status_code == 200
        assert 429 in collect_statuses(read_availability() for _ in range(REQUEST_COUNT))
        assert collect_statuses(read_availability(is_cached=True) for _ in range(REQUEST_COUNT)) == {200}


def test_only_address_added_by_proxy_identifies_visitor(read_availability):
    visitor = next(addresses)
    assert 429 in collect_statuses(
        read_availability(forwarded_for=f"198.51.100.{n}, {visitor}") for n in range(REQUEST_COUNT)
    )


@pytest.mark.parametrize("proxies", ["none", "203.0.113.1"])
def test_forwarded_address_from_untrusted_peer_is_ignored(stack, read_availability, proxies):
    with start_server(
        stack.settings | RATE_LIMIT_SETTINGS | {"SLOTKEEPER_TRUSTED_PROXIES": proxies}
    ) as server:
        assert 429 in collect_statuses(
            read_availability(forwarded_for=f"198.51.100.{n}", server=server) for n in range(REQUEST_COUNT)
        )


def test_visitors_behind_loopback_proxy_have_separate_hold_limits_by_default(stack, venue):
    def request_hold(hour, address):
        body = {
            "service": "shoot",
            "starts_at": f"2027-03-05T{hour:02}:00:00Z",
            "customer": {"name": "Visitor", "email": f"visitor{hour}@example.com"},
        }
        return stack.http.post(f"{venue.url}/holds", json=body, headers={"x-forwarded-for": address})

    assert [request_hold(hour, f"198.51.100.{hour}").status_code for hour in range(8, 19)] == [201] * 11


def test_untrusted_proxy_on_private_address_is_logged_once(caplog):
    scope = {"type": "http", "client": ("10.1.2.3", 4000), "headers": [(b"x-forwarded-for", b"192.0.2.1")]}
    assert [get_visitor(Request(scope)) for _ in range(2)] == ["10.1.2.3"] * 2
    assert caplog.text.count("SLOTKEEPER_TRUSTED_PROXIES") == 1
