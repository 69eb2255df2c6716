"""`slotkeeper keys`."""

from argparse import Namespace

from slotkeeper.cli.database import connect_as_server
from slotkeeper.cli.output import print_table


def print_keys(options: Namespace) -> None:
    with connect_as_server() as connection:
        keys = connection.execute(
            "select id, role, array_to_string(locations, ','), created_at, revoked_at, email, name "
            "from booking_ops.keys_of(%s)",
            [options.tenant],
        )
        print_table("ID ROLE LOCATIONS CREATED REVOKED EMAIL NAME", keys)


def create_key(options: Namespace) -> None:
    with connect_as_server() as connection:
        [(secret,)] = connection.execute(
            "select secret from booking_ops.issue_key(%s, %s, %s, %s, %s)",
            [options.tenant, options.name, options.role, options.location, options.email],
        )
    print(secret)


def revoke_key(options: Namespace) -> None:
    with connect_as_server() as connection:
        connection.execute("select booking_ops.withdraw_key(%s, %s)", [options.tenant, options.id])
    print(f"Revoked {options.id}.")


def revoke_tokens(options: Namespace) -> None:
    with connect_as_server() as connection:
        connection.execute("select booking_ops.rotate_token_secret(%s)", [options.tenant])
    print(f"{options.tenant}: all previously issued tokens and pay links are revoked.")
    print("The webhook signing secrets also changed. Rotate each webhook to get its new secret.")
