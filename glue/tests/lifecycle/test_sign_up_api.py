import json
import re
from concurrent.futures import ThreadPoolExecutor

import psycopg

from support.platform import post_platform
from support.processes import wait_until
from support.stack import build_venue_definition, get_problem_code

FIELDS = {
    "name": "Harbour",
    "code": "harbour",
    "email": "ana@example.com",
    "currency": "EUR",
    "time_zone": "UTC",
}


def test_concurrent_uses_of_one_link_create_one_tenant(platform_stack):
    assert post_platform(platform_stack, "/sign_ups", None, **FIELDS).status_code == 202
    platform_stack.run_due_jobs("_platform")
    [mail] = platform_stack.inbox.pop_messages()
    [token] = re.findall(r"https://book.example/signup#token=(\w+)", mail.get_body("plain").get_content())

    with ThreadPoolExecutor() as threads, psycopg.connect(platform_stack.database.server_url) as session:
        session.execute("select booking_ops.complete_sign_up(%s)", [token])
        response = threads.submit(post_platform, platform_stack, "/sign_ups/complete", None, token=token)
        wait_until(platform_stack.database.list_lock_waiters)

    assert get_problem_code(response.result()) == (401, "invalid_sign_in")


def test_concurrent_requests_do_not_exceed_the_mailbox_limit(platform_stack):
    fields = FIELDS | {"code": "limited", "email": "ben@example.com"}
    with ThreadPoolExecutor() as threads:
        responses = [
            threads.submit(post_platform, platform_stack, "/sign_ups", None, **fields) for _ in range(6)
        ]

    assert sorted(response.result().status_code for response in responses) == [202] * 3 + [429] * 3
    platform_stack.run_due_jobs("_platform")
    assert len(platform_stack.inbox.pop_messages()) == 3


def test_request_that_needs_no_preflight_is_rejected(platform_stack):
    response = platform_stack.http.post(
        f"{platform_stack.url}/platform/v1/sign_ups",
        content=json.dumps(FIELDS),
        headers={"content-type": "text/plain"},
    )

    assert get_problem_code(response) == (400, "malformed_request")


def test_code_of_a_tenant_in_another_database_is_rejected(platform_stack):
    with psycopg.connect(platform_stack.big_database.server_url) as big:
        big.execute("select booking_ops.apply_venue(%s)", [json.dumps(build_venue_definition("remote"))])

    response = post_platform(
        platform_stack, "/sign_ups", None, **FIELDS | {"code": "remote", "email": "cy@example.com"}
    )

    assert get_problem_code(response) == (409, "tenant_exists")


def test_code_taken_in_another_database_after_the_request_is_rejected(platform_stack):
    fields = FIELDS | {"code": "contested", "email": "di@example.com"}
    assert post_platform(platform_stack, "/sign_ups", None, **fields).status_code == 202
    platform_stack.run_due_jobs("_platform")
    [mail] = platform_stack.inbox.pop_messages()
    [token] = re.findall(r"#token=(\w+)", mail.get_body("plain").get_content())
    with psycopg.connect(platform_stack.big_database.server_url) as big:
        big.execute("select booking_ops.apply_venue(%s)", [json.dumps(build_venue_definition("contested"))])

    response = post_platform(platform_stack, "/sign_ups/complete", None, token=token)

    assert get_problem_code(response) == (409, "tenant_exists")
    query = "select count(*) from booking_ops.list_tenant_statuses(null, 1, %s)"
    assert platform_stack.query_as_server(query, "contested") == 0
