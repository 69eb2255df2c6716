from datetime import UTC, datetime, timedelta

from demo.process import run_bash
from slotkeeper.db.migrate import migrate
from support.dumps import dump_schema
from support.manual import list_code_blocks
from support.processes import start_server
from support.stack import expect_json, get_problem_code


def test_table_owner_restores_dump_and_server_keeps_working(stack, database, empty_database, tmp_path):
    [dump] = [block for block in list_code_blocks("guides/operating.md", "sh") if "pg_dump" in block]
    [restore] = [block for block in list_code_blocks("guides/operating.md", "sh") if "pg_restore" in block]
    stack.clock.set(datetime.now(UTC))
    start = f"{datetime.now(UTC).date() + timedelta(days=3)}T10:00:00Z"
    venue = stack.create_venue()
    booking = venue.book(starts_at=start)

    run_bash(dump, tmp_path, SLOTKEEPER_MIGRATE_URL=stack.database.owner_url)
    run_bash(restore, tmp_path, SLOTKEEPER_MIGRATE_URL=empty_database.owner_url)

    assert dump_schema(empty_database) == dump_schema(stack.database)
    assert migrate(empty_database.owner_url) == []  # This also removes the test clock.
    assert dump_schema(empty_database) == dump_schema(database)
    with start_server(stack.settings | {"SLOTKEEPER_DATABASE_URL": empty_database.server_url}) as server:
        venue.url = f"{server.url}/v1/{venue.code}"
        assert expect_json(venue.get(f"/bookings/{booking['id']}", booking["token"]))["paid"] == 9000
        assert get_problem_code(venue.post_hold(starts_at=start)) == (409, "slot_full")
        assert venue.open_checkout(venue.create_hold(starts_at=start.replace("T10", "T12")))["url"]
