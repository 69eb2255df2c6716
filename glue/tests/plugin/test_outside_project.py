"""Runs slotkeeper.testing and the pgTAP helpers from a separate project, as docs/guides/testing.md does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

import slotkeeper
from support.manual import list_code_blocks
from support.pgtap import install_pgtap, run_pgtap
from support.processes import build_environment

GUIDE = "guides/testing.md"
EXAMPLE_VENUE = Path(slotkeeper.__file__).parent / "examples/hikari.toml"

REAL_SERVICES = """
[stripe_accounts.japan]
secret_key_env = "STRIPE_SECRET_KEY"
webhook_secret_env = "STRIPE_WEBHOOK_SECRET"

[slack.desk]
url_env = "DESK_SLACK_URL"
"""

CONFIGURED_TESTS = """
import asyncio
from datetime import timedelta

import psycopg
import pytest

from slotkeeper.testing.venue import Venue, build_venue_definition

START = "2028-06-05T10:00+09:00"


@pytest.mark.parametrize("attempt", [1, 2])
def test_each_test_has_a_new_copy(slotkeeper_admin_connection, attempt):
    slotkeeper_admin_connection.execute("insert into orders (id, label) values (1, 'first')")
    slotkeeper_admin_connection.execute("insert into notes values ('first')")


def test_roles(slotkeeper_connection, slotkeeper_owner_connection, slotkeeper_database):
    assert slotkeeper_owner_connection.execute("select current_user").fetchone() == ("slotkeeper_owner",)
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        slotkeeper_connection.execute("select from booking_data.holds")
    with slotkeeper_database.connect("pg_monitor") as connection:
        assert connection.execute("select current_user").fetchone() == ("pg_monitor",)


def test_venue_file(request, slotkeeper_venue, slotkeeper_stack, slotkeeper_clock, slotkeeper_inbox):
    async def run_inside_event_loop():
        slotkeeper_venue.run_due_jobs()

    asyncio.run(run_inside_event_loop())
    assert Venue(slotkeeper_stack, build_venue_definition("second")).owner_key != slotkeeper_venue.owner_key
    assert slotkeeper_stack.server is None
    assert (slotkeeper_venue.code, list(slotkeeper_venue.accounts)) == ("hikari", ["japan"])
    assert "slack" not in slotkeeper_venue.definition
    assert slotkeeper_clock.get_time().isoformat().startswith("2028-05-31T23:0")

    server_url = request.getfixturevalue("slotkeeper_server_url")
    assert slotkeeper_stack.http.get(f"{server_url}/healthz").is_success

    booking = slotkeeper_venue.create_booking(service="portrait", starts_at=START)
    slotkeeper_venue.run_due_jobs()
    assert booking["paid"] == 9600
    [mail] = slotkeeper_inbox.pop_messages()
    assert mail["from"] == "Test studio <bookings@example.com>"

    hold = slotkeeper_venue.create_hold(service="portrait", starts_at=START)
    session_url = slotkeeper_venue.open_checkout(hold)["url"]
    slotkeeper_clock.advance(timedelta(hours=2))
    assert slotkeeper_stack.stripe.get(session_url)["status"] == "expired"
    assert slotkeeper_venue.list_violations() == []
"""


def write_guide_file(directory, language, name):
    """Write the guide's code block whose first line is a comment with the file's `name`."""
    [block] = [
        block for block in list_code_blocks(GUIDE, language) if block.partition("\n")[0].endswith(name)
    ]
    (directory / name).write_text(block)


def run_pytest(directory, *arguments):
    environment = build_environment({"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
    if "SLOTKEEPER_PG_BIN" in os.environ:
        environment["SLOTKEEPER_PG_BIN"] = os.environ["SLOTKEEPER_PG_BIN"]
    command = [sys.executable, "-m", "pytest", "-p", "slotkeeper.testing", "-W", "error", *arguments]
    result = subprocess.run(
        command, cwd=directory, env=environment, capture_output=True, text=True, check=False
    )
    return result.stdout + result.stderr


def test_guide_examples_pass_on_private_clusters_under_xdist(tmp_path):
    write_guide_file(tmp_path, "python", "test_bookings.py")

    output = run_pytest(tmp_path, "-p", "xdist.plugin", "--numprocesses=2")

    assert "= 3 passed in" in output, output


def test_application_tutorial_passes(tmp_path):
    (tmp_path / "migrations").mkdir()
    for language in ("toml", "sql", "python"):
        for block in list_code_blocks("tutorials/application.md", language):
            (tmp_path / block.split()[1]).write_text(block)

    output = run_pytest(tmp_path)

    assert "= 4 passed in" in output, output


def test_configured_project_passes_on_an_existing_server(postgres, tmp_path):
    write_guide_file(tmp_path, "toml", "pyproject.toml")
    write_guide_file(tmp_path, "python", "conftest.py")
    (tmp_path / "venue.toml").write_text(EXAMPLE_VENUE.read_text() + REAL_SERVICES)
    (tmp_path / "migrations").mkdir()
    (tmp_path / "migrations/2.sql").write_text("alter table orders add label text check (label like 'f%')")
    (tmp_path / "migrations/1.sql").write_text("create table orders (id integer primary key)")
    (tmp_path / "test_configured.py").write_text(CONFIGURED_TESTS)

    output = run_pytest(tmp_path, f"--slotkeeper-url={postgres.admin_url}")

    assert "= 4 passed in" in output, output


def test_plugin_imports_nothing_else_and_adds_only_prefixed_fixtures(tmp_path):
    (tmp_path / "test_unrelated.py").write_text("""
import sys

def test_unrelated(request):
    modules = sorted(name for name in sys.modules if name.startswith(("slotkeeper", "psycopg")))
    assert modules == ["slotkeeper", "slotkeeper.testing", "slotkeeper.testing.fixtures"]
    assert request.fixturenames == ["request"]
    members = vars(sys.modules["slotkeeper.testing.fixtures"]).items()
    fixture_names = [name for name, member in members if hasattr(member, "__wrapped__")]
    assert fixture_names and all(name.startswith("slotkeeper_") for name in fixture_names)
""")

    output = run_pytest(tmp_path)

    assert "= 1 passed in" in output, output


def test_guide_pgtap_file_passes_outside_the_repository(database, tmp_path, monkeypatch):
    if database.worker_urls:
        pytest.skip("The pgTAP helpers support only plain PostgreSQL")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    assert shutil.which("slotkeeper")
    install_pgtap(database.admin_url)
    write_guide_file(tmp_path, "sql", "expiry.sql")
    path = tmp_path / "expiry.sql"

    assert run_pgtap(database.admin_url, path).problems == []

    path.write_text(path.read_text().replace(r"\i :helpers/teardown.psql", "commit;"))
    [problem] = run_pgtap(database.admin_url, path).problems
    assert "a transaction that has the test clock cannot commit" in problem
    with psycopg.connect(database.admin_url) as admin:
        assert admin.execute("select to_regnamespace('test')").fetchone() == (None,)
