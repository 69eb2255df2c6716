"""Actions and queries on direct SQL sessions, which bypass the HTTP server."""

from contextlib import contextmanager

import psycopg

from support.stack import START

CREATE_HOLD_QUERY = "select (booking.create_hold(%s, %s, 'shoot', %s, %s::booking.contact)).id"


def create_hold_in_session(session, venue, starts_at=START):
    contact = session.execute(
        """select jsonb_populate_record(null::booking.contact, '{"name": "Bo", "email": "bo@example.com"}')"""
    ).fetchone()[0]
    session.execute(CREATE_HOLD_QUERY, [venue.code, venue.owner_key, starts_at, contact])


def create_hold_by_sql(venue, starts_at=START):
    with psycopg.connect(venue.stack.database.server_url) as session:
        create_hold_in_session(session, venue, starts_at)


@contextmanager
def lock_resources(venue):
    with psycopg.connect(venue.stack.database.admin_url) as admin:
        admin.execute("select from booking_data.resources where tenant = %s for update", [venue.code])
        yield


def count_lock_waiters(stack):
    return len(stack.database.list_lock_waiters())


def get_live_channel(venue, location="main"):
    return venue.stack.query_as_server("select booking.live_channel(%s, null, %s)", venue.code, location)


def list_listener_statements(stack):
    """Return each LISTEN connection's last statement, because its channels are not visible to others."""
    rows = stack.query_as_admin(
        "select query from pg_stat_activity"
        " where datname = current_database() and application_name = 'slotkeeper listener'"
    )
    return [row["query"] for row in rows]
