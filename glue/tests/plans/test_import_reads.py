"""The rows that an import batch reads do not grow with the number of rows already imported."""

import json

import psycopg
import pytest

from support.reads import count_reads
from support.stack import build_venue_definition

BATCH_SIZE = 50
BATCH_COUNT = 6
CONTACT_FORMATS = {"email": "{:060}@example.com", "phone": "555{:07}"}


def count_rows_read_by_last_batch(server, kind, column):
    header_rows = [{"delimiter": ",", "line": 1, "cells": ["name", column, "amount"]}]
    with server.transaction(force_rollback=True):
        server.execute("select booking_ops.begin_import('loft', %s, %s)", [kind, json.dumps(header_rows)])
        for offset in range(0, BATCH_SIZE * BATCH_COUNT, BATCH_SIZE):
            rows = [
                {"line": index + 2, "cells": ["N" * 150, CONTACT_FORMATS[column].format(index), "5"]}
                for index in range(offset, offset + BATCH_SIZE)
            ]
            [(result,)], reads = count_reads(
                server, "select booking_ops.import_rows('loft', %s)", [json.dumps(rows)]
            )
            assert result["added"] == BATCH_SIZE
    return {table: rows for table, (rows, _) in reads.items()}


@pytest.mark.parametrize("kind", ["customers", "credits"])
@pytest.mark.parametrize("column", CONTACT_FORMATS)
def test_import_after_dry_run_does_not_scan_customers_per_row(database, kind, column):
    with (
        psycopg.connect(database.server_url, autocommit=True) as server,
        psycopg.connect(database.admin_url, autocommit=True) as admin,
    ):
        server.execute("select booking_ops.apply_venue(%s)", [json.dumps(build_venue_definition("loft"))])
        count_rows_read_by_last_batch(server, kind, column)
        # The table is empty again, and the index of emails now looks more expensive than the primary key.
        admin.execute("vacuum booking_data.customers, booking_data.search_terms")

        row_counts = count_rows_read_by_last_batch(server, kind, column)
        assert max(row_counts.values()) <= BATCH_SIZE * 5, row_counts
