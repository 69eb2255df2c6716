"""Report views and users' foreign keys on Citus."""

import psycopg
import pytest

from support.roles import execute_sql

CREATE_TABLE = """
    create table public.notes (tenant text collate "C", booking_id uuid);
    select create_distributed_table('public.notes', 'tenant', colocate_with => 'booking_data.bookings');
    alter table public.notes
      add foreign key (tenant, booking_id) references booking_data.bookings (tenant, id)
"""


def test_grant_report_access_explains_that_citus_has_no_views(stack):
    venue = stack.create_venue()

    with pytest.raises(psycopg.errors.FeatureNotSupported, match="not available on Citus"):
        execute_sql(
            stack.database.owner_url, "select booking_ops.grant_report_access('pg_monitor', %s)", [venue.code]
        )


def test_colocated_table_can_reference_a_booking(stack):
    venue = stack.create_venue()
    booking = venue.book()
    url = stack.database.admin_url
    execute_sql(url, CREATE_TABLE)

    execute_sql(url, "insert into public.notes values (%s, %s)", [venue.code, booking["id"]])
    with pytest.raises(psycopg.errors.ForeignKeyViolation):
        execute_sql(url, "insert into public.notes values (%s, gen_random_uuid())", [venue.code])
    execute_sql(url, "drop table public.notes")
