from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import psycopg2
import pytest

from slotkeeper.db.migrate import migrate
from slotkeeper.errors import UserError
from support.sql_tree import SqlTree

DOUBLE = "(n integer) returns integer language sql as 'select n * 2'"


@pytest.fixture
def tree(tmp_path):
    return SqlTree.create(tmp_path)


@pytest.fixture
def deploy(empty_database, tree):
    return lambda: migrate(empty_database.owner_url, tree.root)


@pytest.fixture
def admin(empty_database):
    with psycopg.connect(empty_database.admin_url, autocommit=True) as connection:
        yield connection


def select_value(connection, expression):
    return connection.execute(f"select {expression}").fetchone()[0]


def test_redeploying_packaged_sql_recreates_no_function(database):
    functions = "array(select oid from pg_proc order by oid)"
    with psycopg.connect(database.admin_url, autocommit=True) as admin:
        expected_oids = select_value(admin, functions)
        assert migrate(database.owner_url) == []
        assert select_value(admin, functions) == expected_oids


def test_each_migration_is_applied_once(deploy, tree):
    assert deploy() == ["V0001__rooms.sql"]
    assert deploy() == []
    tree.write_migration("V0002__desks.sql", "create table booking_data.desks ();")
    assert deploy() == ["V0002__desks.sql"]


def test_tables_belong_to_owner_and_functions_to_definer(deploy, tree, admin):
    tree.write_function("booking.double", DOUBLE)
    deploy()
    assert select_value(admin, "tableowner from pg_tables where tablename = 'rooms'") == "slotkeeper_owner"
    assert (
        select_value(admin, "proowner::regrole from pg_proc where proname = 'double'") == "slotkeeper_definer"
    )


def test_concurrent_deploys_are_serialized(deploy, tree, admin, empty_database):
    admin.execute(f"alter database {empty_database.name} set default_transaction_isolation = serializable")
    tree.write_migration("V0002__slow.sql", "select pg_sleep(0.2);")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: deploy(), range(4)))
    assert sorted(results) == [[], [], [], ["V0001__rooms.sql", "V0002__slow.sql"]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("V0004_desks.sql", "", "V0004_desks.sql is misnamed"),
        ("V0000__desks.sql", "", "V0000__desks.sql is misnamed"),
        ("V0004__NONTRANSACTIONAL_index.sql", "", "cannot be NONTRANSACTIONAL"),
        ("V0003__variant.sql", "", "same number as V0003__third.sql"),
        ("V0002__late.sql", "", "V0002__late.sql is numbered before V0003__third.sql"),
        ("V0003__third.sql", "select 2;", "V0003__third.sql was edited"),
        ("V0004__wrong.sql", "select nothing;", 'V0004__wrong.sql: column "nothing" does not exist'),
    ],
)
def test_invalid_migration_is_rejected_by_name(deploy, tree, name, text, message):
    tree.write_migration("V0003__third.sql")
    deploy()
    tree.write_migration(name, text)
    with pytest.raises(UserError, match=message):
        deploy()


@pytest.mark.parametrize(
    ("removed_index", "message"), [(0, "its file is missing"), (1, "newer than this package")]
)
def test_applied_migration_missing_from_package_is_rejected(deploy, tree, removed_index, message):
    paths = [tree.write_migration("V0002__second.sql"), tree.write_migration("V0003__third.sql")]
    deploy()
    paths[removed_index].unlink()
    with pytest.raises(UserError, match=message):
        deploy()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("functions/broken.sql", "create or replace function booking.f() returns nothing language sql as ''"),
        ("functions/default.sql", "create or replace function booking.f(n integer = 'x') return n"),
        ("functions/no_function.sql", "select 1"),
        ("functions/duplicate.sql", f"create or replace function booking.double{DOUBLE}"),
        ("policies/broken.sql", "grant select on nothing to slotkeeper_definer"),
    ],
)
def test_failing_file_is_named_and_rolls_back_deploy(deploy, tree, admin, name, text):
    tree.write_function("booking.double", DOUBLE)
    tree.write(name, text)
    with pytest.raises(UserError, match=name):
        deploy()
    assert select_value(admin, "count(*) from pg_namespace where nspname like 'booking%'") == 0


def test_function_may_call_function_from_later_file(deploy, tree, admin):
    tree.write_function(
        "booking.get_constant", "() returns integer language sql as 'select booking.double(21)'"
    )
    tree.write_function("booking.double", DOUBLE)
    deploy()
    assert select_value(admin, "booking.get_constant()") == 42


def test_round_trip_count_is_independent_of_function_count(deploy, tree, monkeypatch):
    """A deploy with a migration blocks all calls, and the database's latency may be high."""
    statements = []

    class CountingCursor(psycopg2.extensions.cursor):
        def execute(self, query, arguments=None):
            statements.append(query)
            super().execute(query, arguments)

    def count_round_trips():
        statements.clear()
        deploy()
        return len(statements)

    deploy()
    monkeypatch.setattr(psycopg2, "connect", partial(psycopg2.connect, cursor_factory=CountingCursor))
    baseline_count = count_round_trips()
    for index in range(10):
        tree.write_function(f"booking.double_{index}", DOUBLE)

    assert [count_round_trips(), count_round_trips()] == [baseline_count, baseline_count] != [0, 0]


def test_user_view_survives_redeploy(deploy, tree, admin):
    tree.write_function("booking.double", DOUBLE)
    deploy()
    admin.execute("create view user_view as select booking.double(2) as n")
    tree.write_function("booking.double", DOUBLE.replace("* 2", "* 3"))
    deploy()
    assert select_value(admin, "n from user_view") == 6


def test_syntax_error_is_reported_instead_of_dependent_view(deploy, tree, admin):
    tree.write_function("booking.double", DOUBLE)
    deploy()
    admin.execute("create view user_view as select booking.double(2) as n")
    tree.write_function("booking.double", DOUBLE.replace("returns", "retruns"))
    with pytest.raises(UserError, match=r'double\.sql: syntax error at or near "retruns"'):
        deploy()


@pytest.mark.parametrize("change", ["renamed argument", "deleted file"])
def test_deploy_fails_instead_of_dropping_user_view(deploy, tree, admin, change):
    path = tree.write_function("booking.double", DOUBLE)
    deploy()
    admin.execute("create view user_view as select booking.double(2) as n")
    if change == "deleted file":
        path.unlink()
    else:
        tree.write_function("booking.double", "(m integer) returns integer language sql as 'select m * 2'")
    with pytest.raises(UserError, match="view user_view depends on"):
        deploy()
    assert select_value(admin, "n from user_view") == 4


@pytest.mark.parametrize(
    "new_definition",
    [
        "(m integer) returns integer language sql as 'select m * 3'",
        "(n integer) returns bigint language sql as 'select n * 3'",
        "(n bigint) returns bigint language sql as 'select n * 3'",
        "(n bigint) returns bigint language sql as 'select n * 3'; comment on function booking.double is 'x'",
    ],
)
def test_changed_signature_replaces_function_and_keeps_grants(deploy, tree, admin, new_definition):
    tree.write_function("booking.double", DOUBLE)
    deploy()
    admin.execute("grant execute on function booking.double to slotkeeper_server")
    tree.write_function("booking.double", new_definition)
    deploy()
    assert select_value(admin, "booking.double(2)") == 6
    [(privileges,)] = admin.execute("select proacl::text from pg_proc where proname = 'double'")
    assert "slotkeeper_server=X" in privileges


def test_only_function_without_file_is_dropped(deploy, tree, admin):
    tree.write_migration("V0002__span.sql", "create type booking_core.span as range (subtype = time);")
    path = tree.write_function("booking.double", DOUBLE)
    deploy()
    path.unlink()
    deploy()
    assert select_value(admin, "to_regproc('booking.double')") is None
    assert select_value(admin, "booking_core.span('09:00', '10:00') @> time '09:30'")


def test_policies_run_only_when_policies_or_tables_changed(deploy, tree, admin):
    def deploy_and_count_policy_runs():
        deploy()
        return select_value(admin, "count(*) from booking_data.rooms")

    policy = "insert into booking_data.rooms values (gen_random_uuid());"
    tree.write("policies/rooms.sql", policy)
    assert deploy_and_count_policy_runs() == 1
    tree.write_function("booking.double", DOUBLE)
    assert deploy_and_count_policy_runs() == 1
    tree.write("policies/rooms.sql", f"{policy} -- Edited.")
    assert deploy_and_count_policy_runs() == 2
    tree.write_migration("V0002__second.sql")
    assert deploy_and_count_policy_runs() == 3


def test_missing_extension_error_names_bootstrap_script(deploy, admin):
    admin.execute("drop extension pgcrypto")
    with pytest.raises(UserError, match=r"lacks the extension pgcrypto.*bootstrap\.sql"):
        deploy()


def test_server_role_cannot_deploy(postgres, empty_database, tree):
    if not postgres.cluster:
        pytest.skip("with SLOTKEEPER_TEST_URL, every connection logs in as the superuser")
    with pytest.raises(UserError, match="must connect as slotkeeper_owner"):
        migrate(empty_database.server_url, tree.root)
