"""The further steps of a deploy to a Citus cluster."""

from pathlib import Path

from psycopg2.extensions import cursor as Cursor

from slotkeeper.db.deploy_errors import wrap_database_errors
from slotkeeper.errors import UserError


def prepare_if_citus(cursor: Cursor) -> bool:
    cursor.execute("select from pg_extension where extname = 'citus'")
    if not cursor.rowcount:
        return False
    cursor.execute("select from pg_event_trigger where evtname = 'slotkeeper_cast_shard_rows'")
    if not cursor.rowcount:
        raise UserError(
            "The database has Citus. Have a superuser run what `slotkeeper bootstrap --citus` prints."
        )
    # One connection to each node, so that every step sees the ones before.
    cursor.execute("set local citus.multi_shard_modify_mode = 'sequential'")
    return True


def distribute(cursor: Cursor, script: Path) -> None:
    with wrap_database_errors(script):
        cursor.execute(script.read_text(encoding="utf-8"))
