"""The report views and their grants across deploys, restores and repairs."""

import json
import subprocess

import psycopg
import pytest

from slotkeeper.db.migrate import migrate
from slotkeeper.db.preflight import check_database
from slotkeeper.devtools.postgres.programs import find_programs
from slotkeeper.errors import UserError
from support.dumps import dump_schema
from support.manual import join_code_blocks
from support.releases import create_next_release
from support.roles import create_role, execute_sql
from support.stack import build_venue_definition

TENANTS_QUERY = "select distinct tenant from booking_report.locations"


def create_tenant(database, code):
    definition = json.dumps(build_venue_definition(code))
    execute_sql(database.server_url, "select booking_ops.apply_venue(%s)", [definition])


@pytest.fixture
def analyst(database, empty_database):
    """A role with access to the tenant club, and none to the tenant other."""
    create_tenant(database, "club")
    create_tenant(database, "other")
    with create_role(database, empty_database) as role_name:
        execute_sql(database.owner_url, "select booking_ops.grant_report_access(%s, 'club')", [role_name])
        yield role_name


def test_upgrade_keeps_user_views_and_grants_and_grants_a_new_view(database, analyst, tmp_path):
    execute_sql(
        database.admin_url,
        f"""create view public.sites as select * from booking_report.locations;
            grant select on public.sites to {analyst};
            revoke select on booking_report.customers from {analyst}""",
    )
    release = create_next_release(tmp_path, "select 1;")
    locations = (release.root / "policies/views/13_locations.sql").read_text()
    release.write("policies/views/13_locations.sql", locations.replace("l.retired\n", "l.retired, l.fee\n"))
    release.write(
        "policies/views/50_new.sql", locations.replace("booking_report.locations", "booking_report.added")
    )

    migrate(database.owner_url, release.root)

    for source in ("public.sites", "booking_report.added", "booking_report.locations where fee = 0"):
        query = f"select distinct tenant from {source}"
        assert execute_sql(database.admin_url, query, role_name=analyst) == [("club",)]
    with pytest.raises(psycopg.errors.InsufficientPrivilege, match="view customers"):
        execute_sql(database.admin_url, "table booking_report.customers", role_name=analyst)


def test_deploy_without_changes_does_not_wait_for_a_report(database):
    with psycopg.connect(database.owner_url) as reader:
        reader.execute("table booking_report.bookings")

        assert migrate(database.owner_url) == []


@pytest.mark.parametrize("options", [[], ["--no-owner", "--no-acl"]])
def test_grant_survives_dump_and_restore(options, database, empty_database, analyst):
    programs = find_programs().bin
    dump_command = [programs / "pg_dump", "--schema=booking*", *options, database.owner_url]
    dump = subprocess.run(dump_command, capture_output=True, text=True, check=True).stdout
    # The role's OID would be wrong on another server.
    assert f"club\t{analyst}\t{analyst}\n" in dump
    restore_command = [programs / "psql", "-X", "--set=ON_ERROR_STOP=1", empty_database.admin_url]
    subprocess.run(restore_command, input=dump, capture_output=True, text=True, check=True)

    migrate(empty_database.admin_url)

    assert execute_sql(empty_database.admin_url, TENANTS_QUERY, role_name=analyst) == [("club",)]
    with pytest.raises(psycopg.errors.InsufficientPrivilege, match="function grant_report_access"):
        execute_sql(
            empty_database.server_url, "select booking_ops.grant_report_access(%s, 'other')", [analyst]
        )


@pytest.mark.parametrize(
    "statement",
    [
        "alter view booking_report.bookings reset (security_barrier)",
        "alter view booking_report.customers owner to slotkeeper_definer",
        """create or replace view booking_report.locations with (security_barrier) as
           select tenant, code, name, time_zone, retired from booking_data.locations""",
        "alter table booking_core.report_grants disable row level security",
    ],
)
def test_altered_view_is_rejected_until_migrate_repairs_it(statement, database):
    expected_schema = dump_schema(database)
    execute_sql(database.admin_url, statement)
    with pytest.raises(UserError, match=r"(?s)(booking_report|report_grants).*`slotkeeper migrate`"):
        check_database(database.server_url)

    migrate(database.owner_url)

    assert dump_schema(database) == expected_schema


def test_reporting_guide_runs(database):
    create_tenant(database, "hikari")
    with psycopg.connect(database.admin_url) as admin, admin.transaction(force_rollback=True):
        admin.execute(join_code_blocks("guides/reporting.md", "sql"))

        assert admin.execute("select * from booking_ops.list_report_access()").fetchall() == [
            ("analyst", "hikari")
        ]
        assert admin.execute("select count(*) from shop.orders").fetchone() == (0,)
