"""bootstrap.sql, as on a managed service. Roles are global, so each test has a cluster of its own."""

from secrets import token_hex

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from slotkeeper.db.migrate import migrate
from slotkeeper.db.sources import read_bootstrap_sql
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.errors import UserError
from support.sql_tree import SqlTree


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path / "cluster", {"fsync": "off"}) as cluster:
        with psycopg.connect(cluster.get_url(), autocommit=True) as superuser:
            superuser.execute("create role dba login createrole password 'test'")
            superuser.execute("create database shop owner dba")
        yield cluster


def build_url(cluster, user, database="shop"):
    return make_conninfo(cluster.get_url(), user=user, password="test", dbname=database)


def test_administrator_bootstraps_database_with_pgcrypto_in_another_schema(cluster, tmp_path):
    tree = SqlTree.create(tmp_path / "sql")
    tree.write_function(
        "booking.salt", "() returns bytea language sql security definer return gen_random_bytes(4)"
    )
    with pytest.raises(UserError, match=r"lacks the role slotkeeper_owner.*bootstrap\.sql"):
        migrate(build_url(cluster, "dba"), tree.root)

    with psycopg.connect(build_url(cluster, "dba")) as dba:
        dba.execute('create schema "Their Extensions"; create extension pgcrypto schema "Their Extensions"')
        dba.execute(read_bootstrap_sql())
        dba.execute(read_bootstrap_sql())
        dba.execute("alter role slotkeeper_owner password 'test'")

    assert migrate(build_url(cluster, "slotkeeper_owner"), tree.root) == ["V0001__rooms.sql"]
    with psycopg.connect(build_url(cluster, "slotkeeper_owner")) as owner:
        assert owner.execute("select length(booking.salt())").fetchone() == (4,)
        roles = owner.execute("""
            select rolname, rolcanlogin, rolsuper or rolbypassrls or rolcreaterole
            from pg_roles where rolname like 'slotkeeper%' order by 1
        """)
        assert roles.fetchall() == [
            ("slotkeeper_definer", False, False),
            ("slotkeeper_owner", True, False),
            ("slotkeeper_server", True, False),
        ]


def test_bootstrap_rejects_existing_role_that_bypasses_row_level_security(cluster):
    with psycopg.connect(cluster.get_url()) as superuser:
        superuser.execute("create role slotkeeper_definer bypassrls")
        with pytest.raises(psycopg.Error, match="slotkeeper_definer would escape"):
            superuser.execute(read_bootstrap_sql())


def test_bootstrap_rejects_non_utf8_database(postgres):
    name = f"slotkeeper_test_{token_hex(6)}"
    with psycopg.connect(postgres.admin_url, autocommit=True) as admin:
        admin.execute(f"create database {name} encoding 'LATIN1' locale 'C' template template0")
        try:
            with (
                psycopg.connect(postgres.admin_url, dbname=name) as latin,
                pytest.raises(psycopg.Error, match="needs UTF8"),
            ):
                latin.execute(read_bootstrap_sql())
        finally:
            admin.execute(f"drop database {name}")
