import re

import pytest

from demo.process import run_bash
from slotkeeper.db.migrate import migrate
from slotkeeper.db.sources import get_packaged_version
from support.dumps import dump_schema
from support.manual import join_code_blocks, list_code_blocks
from support.releases import create_next_release

PAGE = "guides/sql-only.md"


def test_sql_only_guide_installs_and_books_with_psql(database, empty_database, slotkeeper, tmp_path):
    generate_commands, install = list_code_blocks(PAGE, "sh")
    urls = {"ADMIN_URL": empty_database.admin_url, "OWNER_URL": empty_database.owner_url}
    assert "slotkeeper.sql:" not in run_bash(f"exec 2>&1\n{generate_commands}{install}", tmp_path, **urls)
    history = "--exclude-schema=booking_migrations"
    assert dump_schema(empty_database, history) == dump_schema(database, history)

    (tmp_path / "tutorial.sql").write_text(join_code_blocks(PAGE, "sql"))
    output = run_bash(
        'psql -X -v ON_ERROR_STOP=1 "$URL" -f tutorial.sql 2>&1', tmp_path, URL=empty_database.server_url
    )

    assert re.search(r"Ada +\| confirmed \| +4000\n\(1 row\)", output)
    assert "NOTICE:  slot_full" in output
    assert re.search(r"jobs_due *\n-+\n +0\n", output)

    export = ["tenant", "export", "school", tmp_path / "tenant.zip"]
    assert not slotkeeper({"SLOTKEEPER_MIGRATE_URL": empty_database.owner_url}, *export).error

    with pytest.raises(AssertionError, match="already installed"):
        run_bash(install, tmp_path, **urls)
    upgrade = create_next_release(tmp_path, "select 1;")
    assert migrate(empty_database.owner_url, upgrade.root) == [f"V{get_packaged_version() + 1:04}__next.sql"]
