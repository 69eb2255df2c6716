"""`slotkeeper export-venue`, and `slotkeeper setup` after edits."""

import json
import tomllib

import psycopg
import pytest

from slotkeeper.devtools.demo.tenants import EXAMPLE_PATHS

PATCH = {"discount_codes": {"EDITED": {"percent_off": 5}}}


@pytest.fixture
def run_command(slotkeeper, tenant_settings):
    settings = tenant_settings | {"SLOTKEEPER_PUBLIC_URL": "http://127.0.0.1"}
    return lambda *arguments: slotkeeper(settings, *arguments)


def edit_venue(database, tenant):
    with psycopg.connect(database.server_url) as server:
        server.execute(
            """
            select booking.edit_venue(%(tenant)s, k.secret, v.version, %(patch)s)
            from booking_ops.issue_key(%(tenant)s, 'Editor', 'owner') k,
              booking.get_venue(%(tenant)s, k.secret) v
            """,
            {"tenant": tenant, "patch": json.dumps(PATCH)},
        )


@pytest.mark.parametrize("path", EXAMPLE_PATHS, ids=lambda path: path.stem)
def test_setup_rejects_file_without_edit_and_accepts_export(run_command, database, tmp_path, path):
    run_command("setup", path)
    edit_venue(database, path.stem)

    assert "discount_codes.EDITED (by owner" in run_command("setup", path).error

    export = run_command("export-venue", "--tenant", path.stem).output
    assert tomllib.loads(export)["discount_codes"]["EDITED"] == {"percent_off": 5}
    (tmp_path / "export.toml").write_text(export, encoding="utf-8")
    assert run_command("setup", tmp_path / "export.toml").output == f"{path.stem}: no changes.\n"

    assert "removed discount_codes.EDITED" in run_command("setup", path, "--overwrite-edits").output


def test_setup_prints_every_validation_error(run_command, tmp_path):
    (tmp_path / "venue.toml").write_text('[tenant]\ncode = "loft"\nhold_minutes = 0\n')

    errors = run_command("setup", tmp_path / "venue.toml").error

    assert "tenant.currency is required" in errors
    assert "tenant.hold_minutes must be" in errors
