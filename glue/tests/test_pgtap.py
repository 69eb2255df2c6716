"""The pgTAP suite: one test for each file of sql/tests."""

import re

import psycopg
import pytest

from support.pgtap import PGTAP_FILES, install_pgtap, run_pgtap
from support.sql_coverage import PROFILE_PROPERTY, list_money_functions


@pytest.fixture(scope="session")
def profiled_functions(pytestconfig):
    return list_money_functions() if pytestconfig.getoption("sql_coverage") else []


@pytest.fixture(scope="session")
def pgtap_database(postgres, template):
    """A database that all files share, because each file rolls back."""
    with postgres.create_database(template) as database:
        install_pgtap(database.admin_url)
        yield database


@pytest.mark.parametrize("path", PGTAP_FILES, ids=[f"{path.parent.name}/{path.stem}" for path in PGTAP_FILES])
def test_pgtap(pgtap_database, profiled_functions, record_property, path):
    problems, profile = run_pgtap(pgtap_database.admin_url, path, profiled_functions)
    if problems:
        pytest.fail("\n".join([str(path), *problems]), pytrace=False)
    record_property(PROFILE_PROPERTY, profile)


def test_every_entry_point_has_a_test_file(pgtap_database):
    with psycopg.connect(pgtap_database.admin_url) as connection:
        rows = connection.execute(
            "select proname from pg_proc where pronamespace::regnamespace::text in ('booking', 'booking_ops')"
        ).fetchall()
    assert rows
    assert {name for (name,) in rows} - {path.stem for path in PGTAP_FILES} == set()


def test_every_file_has_a_fixed_plan():
    def has_fixed_plan(source):
        # pgTAP treats plan(0) as no_plan().
        return re.search(r"^select plan\([1-9]\d*\);", source, re.MULTILINE) and "no_plan" not in source

    assert [path for path in PGTAP_FILES if not has_fixed_plan(path.read_text(encoding="utf-8"))] == []
