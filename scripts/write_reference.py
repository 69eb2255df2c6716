"""Writes the generated pages of docs/reference from a freshly migrated scratch database."""

import tempfile

from reference.pages import render_pages

from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.postgres.cluster import Cluster


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, Cluster(directory, {"fsync": "off"}) as cluster:
        cluster.create_database("reference")
        migrate(cluster.get_url("slotkeeper_owner", "reference"))
        pages = render_pages(
            admin_url=cluster.get_url(database="reference"),
            server_url=cluster.get_url("slotkeeper_server", "reference"),
        )
    for path, text in pages.items():
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
