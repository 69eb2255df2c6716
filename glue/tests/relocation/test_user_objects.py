"""What a tenant's move does to users' foreign keys and to report access."""

import io
import json
from contextlib import ExitStack

import psycopg
import pytest

from slotkeeper.cli.relocation.archive import read_archive, write_archive
from slotkeeper.cli.relocation.move import find_tenant_copies, move_tenant
from slotkeeper.db.connect import connect
from slotkeeper.errors import UserError
from support.roles import create_role, execute_sql
from support.stack import build_venue_definition

INSERT_NOTE = "insert into shop.notes select tenant, id from booking_data.customers where tenant = %s"
ERROR_PATTERN = r"Rows of shop\.notes reference the tenant club .* No row was deleted"


@pytest.fixture
def connections(postgres, template, database):
    """The owner's connections to main, where the tenants club and other have a customer each, and to big."""
    for code in ("club", "other"):
        [(owner_key,)] = execute_sql(
            database.server_url,
            "select booking_ops.apply_venue(%s) ->> 'owner_key'",
            [json.dumps(build_venue_definition(code))],
        )
        execute_sql(
            database.server_url,
            "select booking.create_customer(%s, %s, 'Ada', 'ada@example.com')",
            [code, owner_key],
        )
    with ExitStack() as cleanup:
        big_database = cleanup.enter_context(postgres.create_database(template))
        urls = {"main": database.owner_url, "big": big_database.owner_url}
        yield {name: cleanup.enter_context(connect(url)) for name, url in urls.items()}


def create_notes_table(database, action):
    """slotkeeper_owner has no privilege on the table or its schema."""
    execute_sql(
        database.admin_url,
        f"""create schema shop;
            create table shop.notes (
              tenant text, customer_id uuid,
              foreign key (tenant, customer_id) references booking_data.customers (tenant, id) {action}
            )""",
    )


def count_notes(database):
    return execute_sql(database.admin_url, "select count(customer_id) from shop.notes")[0][0]


def get_pause_states(connections):
    return {name: state.paused for name, state in find_tenant_copies(connections, "club").items()}


@pytest.mark.parametrize(
    "action",
    ["", "on delete restrict", "on delete cascade", "on delete set null", "deferrable initially deferred"],
)
def test_move_of_a_referenced_tenant_names_the_table_and_changes_nothing(action, database, connections):
    create_notes_table(database, action)
    execute_sql(database.admin_url, INSERT_NOTE, ["club"])

    with pytest.raises(UserError, match=ERROR_PATTERN):
        move_tenant(connections, "club", "big", print)

    assert get_pause_states(connections) == {"main": False}
    assert count_notes(database) == 1


def test_move_succeeds_if_only_another_tenant_is_referenced(database, connections):
    create_notes_table(database, "on delete cascade")
    execute_sql(database.admin_url, INSERT_NOTE, ["other"])

    move_tenant(connections, "club", "big", print)

    assert get_pause_states(connections) == {"big": False}
    assert count_notes(database) == 1


def test_row_inserted_during_the_copy_is_kept_and_a_second_run_finishes_the_move(database, connections):
    create_notes_table(database, "on delete cascade")

    def insert_note_after_copy(line):
        if "copied" in line:
            execute_sql(database.admin_url, INSERT_NOTE, ["club"])

    with pytest.raises(UserError, match=ERROR_PATTERN):
        move_tenant(connections, "club", "big", insert_note_after_copy)
    assert get_pause_states(connections) == {"big": False}

    execute_sql(database.admin_url, "alter table shop.notes drop constraint notes_tenant_customer_id_fkey")
    move_tenant(connections, "club", "big", print)

    assert count_notes(database) == 1
    assert execute_sql(database.admin_url, "select tenant from booking_data.customers") == [("other",)]


def test_move_is_rejected_if_cascades_cannot_be_counted(database, connections):
    create_notes_table(database, "on delete cascade")
    with connect(database.admin_url) as admin:
        admin.execute("set track_counts = off")

        with pytest.raises(UserError, match=r"shop\.notes, because track_counts is off"):
            move_tenant(connections | {"main": admin}, "club", "big", print)


def test_move_ends_report_access_and_names_the_role(database, connections):
    with create_role(database) as analyst:
        connections["main"].execute("select booking_ops.grant_report_access(%s, 'club')", [analyst])
        lines = []

        move_tenant(connections, "club", "big", lines.append)

        assert f"The report access of {analyst} has ended in main." in " ".join(lines)
        assert connections["big"].execute("select * from booking_ops.list_report_access()").fetchall() == []
        with pytest.raises(psycopg.errors.InsufficientPrivilege, match="grant_report_access"):
            execute_sql(database.admin_url, "table booking_report.customers", role_name=analyst)


def test_archive_contains_no_report_access(database, connections):
    with create_role(database) as analyst:
        connections["main"].execute("select booking_ops.grant_report_access(%s, 'club')", [analyst])
        archive = io.BytesIO()

        write_archive(connections["main"], "club", archive)
        read_archive(connections["big"], archive)

        query = "select * from booking_ops.list_report_access()"
        assert connections["main"].execute(query).fetchall() == [(analyst, "club")]
        assert connections["big"].execute(query).fetchall() == []
