"""The functions of the PostgREST guide work on the coordinator."""

import re
from datetime import UTC, datetime, timedelta

import psycopg

from support.manual import list_code_blocks
from support.postgrest import call_rpc


def test_subject_books_and_cancels_through_guide_functions(database):
    venue_sql, _, api_sql, _, mapping_sql = list_code_blocks("guides/postgrest.md", "sql")
    with psycopg.connect(database.admin_url, autocommit=True) as connection:
        (owner_key,) = connection.execute(venue_sql).fetchone()
        connection.execute("create schema private; grant usage on schema private to slotkeeper_server")
        connection.execute(mapping_sql)
        # Roles are global, so an existing role replaces those of Supabase.
        connection.execute(re.sub("(anon, )?authenticated", "slotkeeper_server", api_sql))

        def call(subject, function, **arguments):
            with connection.transaction():
                claims = {"sub": subject}
                return call_rpc(
                    connection, f"api.{function}", arguments, role="slotkeeper_server", claims=claims
                )

        day = datetime.now(UTC).date() + timedelta(days=2)
        hold = call("u1", "create_hold", service="tennis", starts_at=f"{day}T10:00:00Z")
        connection.execute(
            "select booking.confirm_hold('club', %s, %s, payment => 'later')", [owner_key, hold["id"]]
        )

        [booking] = call("u1", "list_bookings")["items"]
        assert call("u2", "list_bookings")["items"] == []
        assert call("u1", "cancel_booking", booking_id=booking["id"])["status"] == "cancelled"
