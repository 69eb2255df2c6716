import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from support.processes import wait_until
from support.sessions import count_lock_waiters, lock_resources
from support.stack import AMARA, START, expect_json

BODY = json.dumps({"service": "shoot", "starts_at": START, "customer": AMARA})


def send_hold(cleanup, venue):
    """Returns the connection without reading the response. Reading it times out after 10 s."""
    parts = urlsplit(venue.url)
    connection = cleanup.enter_context(closing(HTTPConnection(parts.netloc, timeout=10)))
    connection.request("POST", f"{parts.path}/holds", BODY, {"content-type": "application/json"})
    return connection


def test_requests_of_blocked_tenant_are_shed_while_another_is_served(stack):
    locked_venue, other_venue = stack.create_venue(), stack.create_venue()
    with ExitStack() as cleanup, lock_resources(locked_venue):
        connections = [send_hold(cleanup, locked_venue) for _ in range(200)]
        wait_until(lambda: count_lock_waiters(stack) == 4)

        other_venue.create_hold()
        assert expect_json(
            locked_venue.get("/availability", service="shoot", to="2027-03-06T00:00:00Z", **{"from": START})
        )
        # The count is briefly 0 when all four calls reach their lock timeout together.
        wait_until(lambda: 0 < count_lock_waiters(stack) <= 4)

        for connection in connections:
            response = connection.getresponse()
            assert (response.status, response.headers["retry-after"]) == (503, "1")
            assert json.load(response)["code"] == "busy"
    assert locked_venue.list_rows("holds") == []
    locked_venue.create_hold()
