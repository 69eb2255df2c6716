"""The start-up isolation check covers every node, because calls run on the workers."""

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from slotkeeper.db.migrate import migrate
from slotkeeper.db.preflight import check_database
from slotkeeper.errors import UserError

FIRST_SHARD = (
    "select min(shard_name::text) from citus_shards where table_name = %s::regclass and nodeport = %s"
)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("alter table {shard} disable row level security", "Row-level security is disabled"),
        ("alter function booking.get_hold owner to slotkeeper_owner", "owned by slotkeeper_owner"),
    ],
    ids=["shard_policy", "function_owner"],
)
def test_fault_on_one_worker_is_rejected_and_names_the_node(statement, cause, database):
    check_database(database.server_url)
    worker_url = database.worker_urls[0]
    port = conninfo_to_dict(worker_url)["port"]
    with psycopg.connect(worker_url) as worker:
        [(shard,)] = worker.execute(FIRST_SHARD, ["booking_data.holds", port])
        worker.execute("set citus.enable_ddl_propagation = off")
        worker.execute("set citus.enable_manual_changes_to_shards = on")
        worker.execute(statement.format(shard=shard))

    with pytest.raises(UserError, match=rf"not isolated.\nOn node \S+:{port}: .*{cause}"):
        check_database(database.server_url)


@pytest.mark.parametrize(
    "statement",
    [
        "alter table booking_data.holds disable row level security",
        "alter function booking.get_hold owner to slotkeeper_owner",
    ],
)
def test_fault_made_through_the_coordinator_is_rejected_until_migrate_repairs_it(statement, database):
    with psycopg.connect(database.admin_url) as admin:
        admin.execute(statement)
    with pytest.raises(UserError, match=r"(?s)not isolated.*`slotkeeper migrate`"):
        check_database(database.server_url)

    migrate(database.owner_url)

    check_database(database.server_url)
