import pytest

from slotkeeper.errors import UserError
from slotkeeper.testing.databases import PostgresServer


def test_create_database_drops_a_database_that_still_has_a_session(postgres):
    with postgres.create_database() as database:
        connection = database.connect()
    connection.close()

    with postgres.create_database() as other_database, other_database.connect() as admin:
        assert admin.execute("select from pg_database where datname = %s", [database.name]).rowcount == 0


def test_from_url_rejects_a_keyword_string_and_an_unprivileged_role(empty_database):
    with pytest.raises(UserError, match="must begin with postgresql://"):
        PostgresServer.from_url("dbname=postgres")
    with pytest.raises(UserError, match="must name a superuser"):
        PostgresServer.from_url(empty_database.server_url)


def test_apply_sql_files_names_the_path_that_failed(empty_database, tmp_path):
    with pytest.raises(UserError, match=r"has no \.sql file"):
        empty_database.apply_sql_files([tmp_path])
    with pytest.raises(UserError, match=r"missing\.sql.*No such file"):
        empty_database.apply_sql_files([tmp_path / "missing.sql"])
    (tmp_path / "broken.sql").write_text("select 1 / 0")
    with pytest.raises(UserError, match=r"broken\.sql: division by zero"):
        empty_database.apply_sql_files([tmp_path])
