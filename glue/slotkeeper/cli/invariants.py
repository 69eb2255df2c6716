"""`slotkeeper check`."""

from argparse import Namespace

from slotkeeper.cli.database import connect_as_server, list_paused_tenants, list_tenants
from slotkeeper.errors import UserError


def check_invariants(options: Namespace) -> None:
    violation_count = 0
    with connect_as_server() as connection:
        tenants = options.tenant or list_tenants(connection) + list_paused_tenants(connection)
        for tenant in tenants:
            for invariant, subject, detail in connection.execute(
                "select * from booking_ops.check_tenant(%s)", [tenant]
            ):
                print(f"{tenant}: {invariant}: {subject}: {detail}")
                violation_count += 1
    if violation_count:
        raise UserError(f"Violations found: {violation_count}.")
    print(f"Every invariant holds. Tenants checked: {len(tenants)}.")
