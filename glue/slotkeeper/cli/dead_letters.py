"""`slotkeeper dead-letters`."""

from argparse import Namespace

from slotkeeper.cli.database import connect_as_server, list_tenants
from slotkeeper.cli.output import print_table


def print_dead_letters(options: Namespace) -> None:
    with connect_as_server() as connection:
        rows = [
            (tenant, *row)
            for tenant in options.tenant or list_tenants(connection)
            for row in connection.execute("select * from booking_ops.list_dead_letters(%s)", [tenant])
        ]
    print_table("TENANT KIND SUBJECT DIED ERROR", rows)


def retry_dead_letters(options: Namespace) -> None:
    with connect_as_server() as connection:
        [(requeued_count,)] = connection.execute(
            "select booking_ops.retry_dead_letters(%s, %s, %s)",
            [options.tenant, options.subject, options.kind],
        )
    print(f"Jobs requeued: {requeued_count}.")
