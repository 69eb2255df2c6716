"""`slotkeeper keygen` and `slotkeeper reencrypt`."""

from argparse import Namespace

from slotkeeper.cli.accounts import list_accounts, update_stripe_secrets
from slotkeeper.cli.database import connect_as_server, list_paused_tenants, list_tenants
from slotkeeper.db.connect import Connection
from slotkeeper.errors import UserError
from slotkeeper.settings import Settings
from slotkeeper.vault import Vault, generate_encryption_key


def print_new_key(_: Namespace) -> None:
    print(generate_encryption_key())


def reencrypt_secrets(_: Namespace) -> None:
    """Re-encrypts every stored secret with the first encryption key, in one transaction."""
    vault = Vault(Settings.from_environment().encryption_keys)
    secret_count = 0
    with connect_as_server() as connection, connection.transaction():
        tenants = list_tenants(connection)
        if paused_tenants := list_paused_tenants(connection):
            raise UserError(f"Finish moving {', '.join(paused_tenants)} first. Nothing was changed.")
        for tenant in tenants:
            try:
                secret_count += _reencrypt_tenant(connection, vault, tenant)
            except UserError as error:
                raise UserError(f"{tenant}: {error} Nothing was changed.") from error
    print(f"Secrets re-encrypted with the first key: {secret_count}.")


def _reencrypt_tenant(connection: Connection, vault: Vault, tenant: str) -> int:
    accounts = list_accounts(connection, [tenant])
    for account in accounts:
        update_stripe_secrets(connection, vault, tenant, account.code, lambda secrets: secrets)

    connected_accounts = connection.execute(
        "select account, secrets from booking_ops.list_connected_accounts(%s)", [tenant]
    ).fetchall()
    for code, proof in connected_accounts:
        connection.execute(
            "select booking_ops.reencrypt_connected_account(%s, %s, %s)",
            [tenant, code, vault.encrypt_text(vault.decrypt_text(proof))],
        )

    destinations = connection.execute(
        "select * from booking_ops.lock_destination_secrets(%s)", [tenant]
    ).fetchall()
    for destination, encrypted_secrets in destinations:
        connection.execute(
            "select booking_ops.reseal_destination(%s, %s, %s)",
            [tenant, destination, vault.encrypt_text(vault.decrypt_text(encrypted_secrets))],
        )
    return len(accounts) + len(connected_accounts) + len(destinations)
