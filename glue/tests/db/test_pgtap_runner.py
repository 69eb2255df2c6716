"""`run_pgtap` reports every kind of pgTAP failure, although psql's exit status reflects only SQL errors."""

import pytest

from slotkeeper.db.sources import SQL_ROOT
from support.pgtap import install_pgtap, run_pgtap

SUPPORT_DIRECTORY = SQL_ROOT / "tests" / "support"


@pytest.fixture(scope="module")
def admin_url(postgres, template):
    with postgres.create_database(template) as database:
        install_pgtap(database.admin_url)
        yield database.admin_url


def run_script(admin_url, directory, script):
    path = directory / "test.sql"
    path.write_text(script)
    return run_pgtap(admin_url, path).problems


def build_test_file(assertion_count, *cases):
    lines = [f"\\i '{SUPPORT_DIRECTORY}/setup.psql'", f"select plan({assertion_count});"]
    for case in cases:
        lines += [f"\\i '{SUPPORT_DIRECTORY}/case.psql'", case]
    return "\n".join([*lines, f"\\i '{SUPPORT_DIRECTORY}/teardown.psql'"])


@pytest.mark.parametrize("plan", ["plan(1)", "* from no_plan()"])
def test_run_pgtap_supports_includes_and_role_changes(admin_url, tmp_path, plan):
    (tmp_path / "role.psql").write_text("set role slotkeeper_server;")
    script = f"""
        begin; select {plan};
        \\ir role.psql
        select is(current_user, 'slotkeeper_server'); select finish(); rollback;
    """
    assert run_script(admin_url, tmp_path, script) == []


@pytest.mark.parametrize(
    ("statements", "expected_message"),
    [
        ("select plan(1); select is(1, 2, 'sums');", "have: 1"),
        ("select plan(2); select pass();", "planned [2], ran 1"),
        ("select plan(1); select pass(); select pass();", "planned [1], ran 2"),
        ("select plan(1); select pass(); select 1 / 0;", "division by zero"),
        ("select 1;", "planned nothing"),
    ],
)
def test_run_pgtap_reports_failure(admin_url, tmp_path, statements, expected_message):
    [problem] = run_script(admin_url, tmp_path, f"begin; {statements} rollback;")
    assert expected_message in problem


def test_case_rolls_back_rows_clock_and_role_but_not_numbering_or_failures(admin_url, tmp_path):
    script = build_test_file(
        4,
        "select set_up_venue(), advance_clock('1 day'); select pass(); reset role;",
        """
        select is(
          concat_ws(' ', (select count(*) from stored.tenants), get_clock(), current_user),
          '0 2027-03-01 09:00:00+00 slotkeeper_server'
        );
        """,
        "select fail('third');",
        "select pass();",
    )
    [problem] = run_script(admin_url, tmp_path, script)
    assert problem.startswith("not ok 3 - third")
