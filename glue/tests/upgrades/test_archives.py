"""The packaged migrations upgrade a release's archive as it is imported."""

import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import psycopg
import pytest

from slotkeeper.cli.relocation.archive import read_archive
from slotkeeper.db.connect import connect
from slotkeeper.db.migrate import migrate
from slotkeeper.db.sources import get_packaged_version
from slotkeeper.errors import UserError
from support.dumps import dump_schema
from support.processes import wait_until
from support.releases import create_next_release
from support.stack import build_venue_definition
from upgrades.recordings import import_archive, read_manifest

# The advisory lock and the setting let a test pause the migration, or make it fail, on an archive's rows.
LATER_MIGRATION = """
select pg_advisory_xact_lock_shared(1);
alter table booking_data.closures rename reason to explanation;
alter table booking_data.closures add explanation_length integer;
update booking_data.closures set explanation_length = coalesce(length(explanation), 0);
alter table booking_data.closures alter explanation_length set not null;
alter table booking_data.mail_templates rename to email_templates;
alter type booking.price add attribute surcharge bigint;
update booking_data.holds set price.surcharge = (price).total / 10;
insert into booking_data.jobs (tenant, kind, subject_id, run_at, periodic)
select tenant, 'booking.reindex', gen_random_uuid(), now(), false from booking_data.tenants;
select current_setting('test.divisor', true)::integer / current_setting('test.divisor', true)::integer;
"""


@pytest.fixture(scope="module")
def later_sql_root(tmp_path_factory):
    tree = create_next_release(tmp_path_factory.mktemp("later"), LATER_MIGRATION)
    grants = tree.root / "policies/table_grants.sql"
    grants.write_text(grants.read_text().replace("mail_templates", "email_templates"))
    return tree.root


@pytest.fixture(scope="module")
def later_template(postgres, template, later_sql_root):
    """One migration ahead of this package, with a tenant named `existing`."""
    with postgres.create_database(template) as database:
        with connect(database.server_url) as server:
            server.execute(
                "select booking_ops.apply_venue(%s)", [json.dumps(build_venue_definition("existing"))]
            )
        migrate(database.owner_url, later_sql_root)
        yield database


@pytest.fixture
def later_database(postgres, later_template):
    with postgres.create_database(later_template) as database:
        yield database


def fetch_rows(database, query):
    with psycopg.connect(database.admin_url) as admin:
        return admin.execute(query).fetchall()


def list_schemas_and_tenants(database):
    query = """
        select oid, nspname::text from pg_namespace union select 0, tenant from booking_data.tenant_directory
    """
    return set(fetch_rows(database, query))


def test_import_command_loads_a_released_archive(recording, database, slotkeeper):
    settings = {"SLOTKEEPER_DATABASE_URL": database.server_url, "SLOTKEEPER_MIGRATE_URL": database.owner_url}

    result = slotkeeper(settings, "tenant", "import", recording.get_archive_path("club"))

    assert result == ("club is loaded and verified.\n", None)
    assert fetch_rows(database, "select booking_ops.list_tenants()") == [("club",)]


def test_later_migration_renames_backfills_and_enqueues_for_the_archive_only(
    recording, later_database, later_sql_root
):
    schema_before = dump_schema(later_database)

    assert import_archive(later_database, recording.get_archive_path("club"), later_sql_root) == "club"

    query = "select explanation, explanation_length from booking_data.closures"
    assert fetch_rows(later_database, query) == [("Resurfacing", 11)]
    query = "select subject from booking_data.email_templates"
    assert fetch_rows(later_database, query) == [("Recorded reminder for {{ name }}",)]
    query = "select distinct (price).surcharge from booking_data.holds where (price).total = 10000"
    assert fetch_rows(later_database, query) == [(1000,)]
    query = "select tenant from booking_data.jobs where kind = 'booking.reindex' order by 1"
    assert fetch_rows(later_database, query) == [("club",), ("existing",)]
    assert dump_schema(later_database) == schema_before


def test_other_tenants_write_and_another_import_waits_while_an_archive_is_upgraded(
    recording, later_database, later_sql_root
):
    with ThreadPoolExecutor() as threads, psycopg.connect(later_database.admin_url) as blocker:
        blocker.execute("select pg_advisory_xact_lock(1)")
        imports = [
            threads.submit(import_archive, later_database, recording.get_archive_path(tenant), later_sql_root)
            for tenant in ("club", "examples")
        ]
        wait_until(lambda: len(later_database.list_lock_waiters()) == 2)

        with connect(later_database.server_url) as server:
            server.execute("set lock_timeout = '1ms'")
            [(owner_key,)] = server.execute(
                "select secret from booking_ops.issue_key('existing', 'Bo', 'owner')"
            )
            query = "select name from booking.create_customer('existing', %s, 'Ann', 'ann@example.com')"
            assert server.execute(query, [owner_key]).fetchall() == [("Ann",)]
        with connect(later_database.owner_url) as owner, owner.transaction():
            tables = owner.execute("select tablename from pg_tables where schemaname = 'booking_data'")
            names = ", ".join(f"booking_data.{name}" for (name,) in tables)
            owner.execute(f"lock table {names} in exclusive mode nowait")

    assert [future.result() for future in imports] == ["club", "examples"]


def test_failing_migration_is_reported_and_rolled_back(recording, later_database, later_sql_root):
    initial_state = list_schemas_and_tenants(later_database)

    with connect(later_database.owner_url) as owner, recording.get_archive_path("club").open("rb") as file:
        owner.execute("set test.divisor = 0")
        with pytest.raises(UserError, match=r"__next\.sql failed on the archive's rows: division by zero"):
            read_archive(owner, file, later_sql_root)

    assert list_schemas_and_tenants(later_database) == initial_state


def test_older_archive_is_rejected_by_a_package_that_lacks_a_migration(recording, later_database):
    with pytest.raises(UserError, match=r"needs V\d+__next\.sql"):
        import_archive(later_database, recording.get_archive_path("club"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"schema_version": get_packaged_version() + 1}, "newer than this database's version"),
        ({"schema_version": 28}, "not a valid tenant archive"),
        ({"schema_version": "29"}, "not a valid tenant archive"),
        ({"tenant": "other"}, "does not match its fingerprint"),
    ],
)
def test_archive_with_an_unusable_manifest_is_rejected(recording, database, tmp_path, changes, message):
    original_path, altered_path = recording.get_archive_path("club"), tmp_path / "altered.zip"
    with ZipFile(original_path) as original, ZipFile(altered_path, "w") as altered:
        altered.writestr("manifest.json", json.dumps(read_manifest(original_path) | changes))
        for name in set(original.namelist()) - {"manifest.json"}:
            altered.writestr(name, original.read(name))
    initial_state = list_schemas_and_tenants(database)

    with pytest.raises(UserError, match=message):
        import_archive(database, altered_path)

    assert list_schemas_and_tenants(database) == initial_state
