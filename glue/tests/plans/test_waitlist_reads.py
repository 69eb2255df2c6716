"""Calls for one time do not read the waitlist entries for another time."""

import psycopg
import pytest

from support.reads import count_reads

FULL_TIME = "2027-03-02T18:00:00Z"
ENTRY_COUNT = 200


@pytest.mark.parametrize(
    "starts_at", ["2027-03-02T10:00:00Z", "2027-03-03T09:00:00Z", "2027-03-04T09:00:00Z"]
)
def test_holds_cancellations_and_closures_read_no_entries_for_another_time(stack, starts_at):
    venue = stack.create_venue(services={"shoot": {"waitlist": True}})
    venue.book(venue.owner_key, starts_at=FULL_TIME)
    stack.query_as_admin(
        """select count(booking.join_waitlist(%s, %s, 'shoot', %s, ('Ivo', n || '@example.com', null)))
           from generate_series(1, %s) n""",
        *(venue.code, venue.owner_key, FULL_TIME, ENTRY_COUNT),
    )

    with psycopg.connect(stack.database.server_url) as server:

        def assert_bounded_reads(function, *arguments):
            query = f"select id from booking.{function}"
            [(row_id,)], reads = count_reads(server, query, [venue.code, venue.owner_key, *arguments])
            assert sum(rows for name, (rows, _) in reads.items() if name.startswith("waitlist")) < 10, (
                function
            )
            return row_id

        hold_id = assert_bounded_reads("create_hold(%s, %s, 'shoot', %s, ('Ada', null, null))", starts_at)
        booking_id = assert_bounded_reads("confirm_hold(%s, %s, %s, 'cash')", hold_id)
        assert_bounded_reads("cancel_booking(%s, %s, %s)", booking_id)
        assert_bounded_reads("create_hold(%s, %s, 'shoot', %s, ('Ada', null, null))", starts_at)
        assert_bounded_reads(
            "close_resources(%s, %s, 'main', %s, %s::timestamptz + '1 hour')", starts_at, starts_at
        )
