"""Foreign keys and report views on the data of each recorded release."""

import psycopg
import pytest

from slotkeeper.db.migrate import migrate
from support.roles import execute_sql

CREATE_REFERENCING_TABLES = """
    create table public.booking_notes as select tenant, id from booking_data.bookings;
    create table public.customer_notes as select tenant, id from booking_data.customers;
    alter table public.booking_notes
      add foreign key (tenant, id) references booking_data.bookings (tenant, id) on delete cascade;
    alter table public.customer_notes
      add foreign key (tenant, id) references booking_data.customers (tenant, id) on delete cascade
"""
ROWS_QUERY = "table public.booking_notes union all table public.customer_notes order by 1, 2"


def test_foreign_keys_and_their_rows_survive_an_upgrade(recording, empty_database):
    recording.restore_database("database", empty_database.admin_url)
    execute_sql(empty_database.admin_url, CREATE_REFERENCING_TABLES)
    expected_rows = execute_sql(empty_database.admin_url, ROWS_QUERY)

    migrate(empty_database.owner_url)

    assert expected_rows
    assert execute_sql(empty_database.admin_url, ROWS_QUERY) == expected_rows
    for table, referenced_table in (("booking_notes", "bookings"), ("customer_notes", "customers")):
        with pytest.raises(psycopg.errors.ForeignKeyViolation, match=f'in table "{referenced_table}"'):
            execute_sql(empty_database.admin_url, f"insert into {table} values ('club', gen_random_uuid())")


def test_view_amounts_equal_payment_totals_for_upgraded_bookings(migrated_database):
    rows = execute_sql(
        migrated_database.owner_url,
        """select array[b.paid, b.refunded, b.refunded_as_credit], array[t.paid, t.refunded, t.credited]
           from booking_report.bookings b, booking_core.get_payment_totals(b.tenant, b.hold_id) t""",
    )

    assert any(refunded for (_, refunded, _), _ in rows)
    assert [actual for actual, _ in rows] == [expected for _, expected in rows]
