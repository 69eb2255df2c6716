"""The database connection and the tenant lists that the commands share."""

from contextlib import AbstractContextManager

from slotkeeper.db.connect import Connection, connect
from slotkeeper.settings import Settings


def connect_as_server() -> AbstractContextManager[Connection]:
    return connect(Settings.from_environment().database_url)


def list_tenants(connection: Connection) -> list[str]:
    return [code for (code,) in connection.execute("select booking_ops.list_tenants()")]


def list_paused_tenants(connection: Connection) -> list[str]:
    return [code for (code,) in connection.execute("select booking_ops.list_paused_tenants()")]
