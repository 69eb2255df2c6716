"""Runs the sh, sql, toml and python code blocks of the docs as written. Console blocks are not run."""

import json
import re

import pytest

from demo.process import run_bash, start_demo
from support.manual import join_code_blocks, list_code_blocks

PSQL_COMMAND = 'psql -X -v ON_ERROR_STOP=1 "$URL" -f script.sql 2>&1'


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with start_demo(tmp_path_factory.mktemp("docs")) as demo:
        yield demo.wait_until_ready()


def run_psql(sql, database_url, working_directory):
    (working_directory / "script.sql").write_text(sql)
    return run_bash(PSQL_COMMAND, working_directory, URL=database_url)


def test_readme_sql_creates_confirmed_booking(demo, tmp_path):
    output = run_psql(join_code_blocks("../README.md", "sql"), demo.manifest["database_url"], tmp_path)

    assert re.search(r"confirmed \| 32000\n\(1 row\)\s+COMMIT\n", output)


def test_sql_tutorial_creates_paid_booking(demo, tmp_path):
    *tutorial_blocks, _grant_block = list_code_blocks("tutorials/sql.md", "sql")

    output = run_psql("".join(tutorial_blocks), demo.manifest["database_url"], tmp_path)

    assert re.search(r"confirmed \|.*\| 8160 \| 19040", output)
    assert "NOTICE:  unknown_tenant" in output


def test_sql_tutorial_grants_allow_application_role_to_call_functions(demo, tmp_path):
    grant_block = list_code_blocks("tutorials/sql.md", "sql")[-1]
    query = "set role my_app; select name from booking.get_catalog('hikari', null);"

    output = run_psql(grant_block + query, demo.manifest["admin_database_url"], tmp_path)

    assert "Hikari Photo Studio" in output


def test_http_tutorial_creates_confirmed_booking(demo):
    output = run_bash(join_code_blocks("tutorials/http.md", "sh"), demo.data_directory.parent)

    assert '"status": "confirmed"' in output
    assert "credential_required" in output


def test_python_tutorial_books_replays_and_reports_slot_full(demo, tmp_path):
    script_path = tmp_path / "tutorial.py"
    script_path.write_text(join_code_blocks("tutorials/python.md", "python"))

    output = run_bash('python "$SCRIPT_PATH"', demo.data_directory.parent, SCRIPT_PATH=str(script_path))

    assert output.splitlines() == ["confirmed 32000 32000", "True", "Cleo slot_full", "2"]


def test_series_guide_cancels_one_occurrence_and_adds_another(demo):
    series = json.loads(run_bash(join_code_blocks("guides/series.md", "sh"), demo.data_directory.parent))

    cancelled_flags = [occurrence["status"] == "cancelled" for occurrence in series["occurrences"]]
    assert cancelled_flags == [False, True] + [False] * 7
    assert series["time"].startswith("08:00")


def test_classes_guide_lists_roster_and_creates_waitlist_offer(demo):
    output = run_bash(join_code_blocks("guides/classes.md", "sh"), demo.data_directory.parent)

    assert "Jun" in output
    assert output.endswith("active\n")


def test_desk_guide_books_moves_and_creates_closure(demo):
    output = run_bash(join_code_blocks("guides/desk.md", "sh"), demo.data_directory.parent)

    assert "Leif" in output
    assert output.endswith("moved\nclosed\n")


def test_setup_applies_minimal_venue_file(demo, tmp_path):
    (tmp_path / "venue.toml").write_text(join_code_blocks("reference/venue-file.md", "toml"))

    output = run_bash(
        join_code_blocks("reference/venue-file.md", "sh"),
        tmp_path,
        SLOTKEEPER_DATABASE_URL=demo.manifest["database_url"],
    )

    assert "loft: a dry run" in output
    assert "loft: applied" in output


def test_deployment_guide_creates_tenant_with_stripe_account(empty_database, tmp_path):
    (tmp_path / "venue.toml").write_text(join_code_blocks("guides/deploying.md", "toml"))

    output = run_bash(
        join_code_blocks("guides/deploying.md", "sh"),
        tmp_path,
        ADMIN_URL=empty_database.admin_url,
        SLOTKEEPER_MIGRATE_URL=empty_database.owner_url,
        SLOTKEEPER_DATABASE_URL=empty_database.server_url,
        STRIPE_SECRET_KEY="sk_test_example",
        STRIPE_WEBHOOK_SECRET="whsec_example",
    )

    assert re.search(r"added +stripe_accounts\.main", output)
    assert "ok       stripe" in output
    assert "Every invariant holds. Tenants checked: 1." in output
