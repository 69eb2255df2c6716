"""The demo loads its venue files at each start."""

import psycopg

from slotkeeper.devtools.demo.data_directory import DataDirectory
from slotkeeper.devtools.demo.tenants import EXAMPLE_PATHS, TenantProvisioner


def test_loading_a_venue_file_again_keeps_edits(database, tmp_path, capsys):
    path, directory = EXAMPLE_PATHS[0], DataDirectory(tmp_path)
    provisioner = TenantProvisioner(directory, None, "http://127.0.0.1")
    with psycopg.connect(database.server_url, autocommit=True) as server:
        provisioner.load_venues(server, [path])
        server.execute(
            """select booking.edit_venue(%s, %s, 1, '{"tenant": {"name": "Edited"}}')""",
            [path.stem, directory.owner_keys[path.stem]],
        )

        provisioner.load_venues(server, [path])

        [(name,)] = server.execute("select name from booking.get_catalog(%s, null)", [path.stem])
    assert name == "Edited"
    assert "would undo edits of tenant.name" in capsys.readouterr().out
