"""Concurrent first calls of issue_subject_token."""

import pytest

from support.races import run_concurrently


def build_token_call(venue, subject, email):
    return "select booking_ops.issue_subject_token(%s, %s, %s)", [venue.code, subject, email]


@pytest.mark.parametrize("email", [None, "uma@example.com"])
def test_concurrent_first_calls_create_one_customer(stack, callers, email):
    venue = stack.create_venue()

    tokens = run_concurrently(callers, [build_token_call(venue, "u1", email)] * 4)

    [customer] = venue.list_rows("customers")
    assert len(set(tokens)) == 1
    assert tokens[0].startswith(f"customer_{customer['id'].hex}_")


def test_only_one_of_two_subjects_with_same_email_is_linked(stack, callers):
    venue = stack.create_venue()
    callers[0].begin_call(build_token_call(venue, "u1", "uma@example.com"))

    outcome = callers[1].submit_call(build_token_call(venue, "u2", "uma@example.com"))
    callers[0].commit()

    assert outcome.result() == "invalid_field"
    assert [customer["external_id"] for customer in venue.list_rows("customers")] == ["jwt:u1"]
