"""The workers behind a Citus coordinator."""

from psycopg.conninfo import make_conninfo

from slotkeeper.db.connect import connect
from slotkeeper.db.deadlines import has_citus


def list_worker_urls(url: str) -> list[str]:
    """Returns `url` with each worker's address in place of the coordinator's. Empty on plain PostgreSQL."""
    with connect(url) as connection:
        if not has_citus(connection):
            return []
        nodes = connection.execute("select * from citus_get_active_worker_nodes()").fetchall()
    return [make_conninfo(url, host=host, port=port) for host, port in nodes]
