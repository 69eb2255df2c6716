"""`slotkeeper stripe`. Secrets come from the environment, never from arguments."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from slotkeeper.cli.database import connect_as_server, list_tenants
from slotkeeper.cli.output import print_table
from slotkeeper.cli.venues import put_stripe_account
from slotkeeper.db.connect import Connection
from slotkeeper.settings import Settings, get_required_variable
from slotkeeper.vault import StripeSecrets, Vault

SecretsTransform = Callable[[StripeSecrets], StripeSecrets]


class StripeAccount(NamedTuple):
    tenant: str
    code: str
    livemode: bool
    starts_at: datetime | None
    api_base: str | None


def list_accounts(connection: Connection, tenants: list[str] | None = None) -> list[StripeAccount]:
    return [
        StripeAccount(tenant, *row)
        for tenant in tenants or list_tenants(connection)
        for row in connection.execute("select * from booking_ops.list_stripe_accounts(%s)", [tenant])
    ]


def print_accounts(options: Namespace) -> None:
    with connect_as_server() as connection:
        rows = [
            (tenant, code, "live" if livemode else "test", starts_at, f"/v1/{tenant}/stripe/{code}/webhook")
            for tenant, code, livemode, starts_at, _ in list_accounts(connection, options.tenant)
        ]
        rows += [
            (tenant, code, "live" if livemode else "test", None, f"Connect: {stripe_account}, {status}")
            for tenant in options.tenant or list_tenants(connection)
            for code, stripe_account, livemode, status, _ in connection.execute(
                "select * from booking_ops.list_connected_accounts(%s)", [tenant]
            )
        ]
    print_table("TENANT ACCOUNT MODE STARTS WEBHOOK", rows)


def print_event_types(options: Namespace) -> None:
    with connect_as_server() as connection:
        [(event_types,)] = connection.execute("select booking_ops.stripe_event_types(%s)", [options.connect])
    print(*event_types, sep="\n")


def rotate_api_key(options: Namespace) -> None:
    api_key = get_required_variable("STRIPE_SECRET_KEY", "the account's new API key")
    _rotate_secrets(options, lambda stored: replace(stored, secret_key=api_key))


def rotate_signing_secret(options: Namespace) -> None:
    signing_secret = get_required_variable("STRIPE_WEBHOOK_SECRET", "the endpoint's new signing secret")
    _rotate_secrets(
        options,
        lambda stored: replace(
            stored, webhook_secrets=[*dict.fromkeys([signing_secret, *stored.webhook_secrets])]
        ),
    )


def drop_old_secrets(options: Namespace) -> None:
    _rotate_secrets(options, lambda stored: replace(stored, webhook_secrets=stored.webhook_secrets[:1]))


def _rotate_secrets(options: Namespace, transform: SecretsTransform) -> None:
    vault = Vault(Settings.from_environment().encryption_keys)
    with connect_as_server() as connection, connection.transaction():
        secrets = update_stripe_secrets(connection, vault, options.tenant, options.account, transform)
    print(f"{options.tenant}/{options.account}: stored. Signing secrets: {len(secrets.webhook_secrets)}.")


def update_stripe_secrets(
    connection: Connection, vault: Vault, tenant: str, code: str, transform: SecretsTransform
) -> StripeSecrets:
    [(encrypted_secrets, starts_at, api_base)] = connection.execute(
        "select * from booking_ops.lock_stripe_account(%s, %s)", [tenant, code]
    )
    secrets = transform(vault.decrypt_secrets(encrypted_secrets))
    put_stripe_account(
        connection, vault, tenant, code, secrets, {"starts_at": starts_at, "api_base": api_base}
    )
    return secrets
