import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import psycopg
import pytest

from slotkeeper.db import migrate as migrate_module
from slotkeeper.db.migrate import migrate
from slotkeeper.db.sources import REPOSITORY_ROOT, get_packaged_version
from slotkeeper.errors import UserError
from support.processes import wait_until
from support.releases import create_next_release, list_modified_migrations, read_released_checksums
from support.sql_tree import SqlTree
from support.stack import Stack, expect_json


def test_no_released_migration_has_changed():
    assert list_modified_migrations() == [], "Restore these, and put the change in a new migration."


def test_freeze_adds_new_migrations_and_keeps_existing_checksums(tmp_path):
    def run_freeze():
        subprocess.run(
            ["make", "-s", "-C", tmp_path, "-f", REPOSITORY_ROOT / "Makefile", "freeze"], check=True
        )

    tree = SqlTree.create(tmp_path / "sql")
    tree.write("schema/released.sha256", "")
    second_migration = tree.write_migration("V0002__second.sql")
    run_freeze()
    tree.write_migration("V0003__third.sql")
    run_freeze()
    assert len(read_released_checksums(tree.root)) == 3
    assert list_modified_migrations(tree.root) == []

    second_migration.unlink()
    tree.write_migration("V0003__third.sql", "select 2;")
    run_freeze()
    assert list_modified_migrations(tree.root) == ["V0002__second.sql", "V0003__third.sql"]


def test_deploy_that_alters_busy_tables_drops_no_request(database, tmp_path):
    release = create_next_release(
        tmp_path,
        """
        alter table booking_data.tenants add column added_later text;
        alter table booking_data.claims add column added_later text;
        alter table booking_data.holds add column added_later text;
        create table booking_data.added_later (tenant text primary key references booking_data.tenants);
        """,
    )
    stop_event = Event()

    def send_with_retry(send, *arguments, **fields):
        """Retries a 503, because on a busy machine the deploy can outlast a request's 2 s lock timeout."""
        response = send(*arguments, **fields)
        while response.status_code == 503 and response.elapsed >= timedelta(seconds=2):
            response = send(*arguments, **fields)
        return response

    def create_and_cancel_holds(venue, start, statuses):
        while not stop_event.is_set():
            hold_response = send_with_retry(venue.post_hold, venue.owner_key, starts_at=start.isoformat())
            statuses.append(hold_response.status_code)
            if hold_response.is_success:
                path = f"/holds/{hold_response.json()['id']}"
                statuses.append(send_with_retry(venue.get, path, venue.owner_key).status_code)
                statuses.append(send_with_retry(venue.post, f"{path}/cancel", venue.owner_key).status_code)

    with Stack.start(database) as stack, ThreadPoolExecutor(3) as pool:
        venue = stack.create_venue()
        day = (stack.clock.get_time() + timedelta(days=3)).replace(minute=0, second=0, microsecond=0)
        statuses_by_hour = {hour: [] for hour in (9, 12, 15)}
        clients = [
            pool.submit(create_and_cancel_holds, venue, day.replace(hour=hour), statuses_by_hour[hour])
            for hour in statuses_by_hour
        ]

        def wait_for_client_progress():
            initial_counts = {hour: len(statuses_by_hour[hour]) for hour in statuses_by_hour}
            wait_until(
                lambda: all(
                    len(statuses_by_hour[hour]) >= initial_counts[hour] + 9 for hour in statuses_by_hour
                )
            )

        try:
            wait_for_client_progress()
            assert len(migrate(database.owner_url, release.root)) == 1
            wait_for_client_progress()
        finally:
            stop_event.set()
        for client in clients:
            client.result()

        assert {status for statuses in statuses_by_hour.values() for status in statuses} == {200, 201}
        assert venue.list_violations() == []
        assert expect_json(stack.http.get(f"{stack.url}/readyz"))["status"] == "ready"

        stack.query_as_admin(
            "update booking_migrations.compatibility set oldest_server = %s", get_packaged_version() + 1
        )
        readiness = stack.http.get(f"{stack.url}/readyz")
        assert (readiness.status_code, readiness.json()["status"]) == (503, "wrong_schema")


def test_deploy_aborts_and_retries_on_lock_conflict(empty_database, tmp_path, monkeypatch):
    tree = SqlTree.create(tmp_path)
    migrate(empty_database.owner_url, tree.root)
    tree.write_migration("V0002__floors.sql", "alter table booking_data.rooms add floor integer;")

    with psycopg.connect(empty_database.admin_url) as reader:
        reader.execute("table booking_data.rooms")
        monkeypatch.setattr(migrate_module, "MAX_ATTEMPTS", 1)
        monkeypatch.setattr(migrate_module, "RETRY_DELAY_SECONDS", 0)
        with pytest.raises(UserError, match="could not lock the tables"):
            migrate(empty_database.owner_url, tree.root)

        monkeypatch.setattr(migrate_module, "MAX_ATTEMPTS", 2)
        monkeypatch.setattr(migrate_module, "sleep", lambda _: reader.rollback())
        assert migrate(empty_database.owner_url, tree.root) == ["V0002__floors.sql"]
