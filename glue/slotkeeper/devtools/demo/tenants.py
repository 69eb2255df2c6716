"""Loads the demo's venues, and gives each tenant from a venue file an owner key and a Stripe account."""

from pathlib import Path

import psycopg

from slotkeeper.cli.database import list_tenants
from slotkeeper.cli.venues import apply_venue, format_venue_result, put_stripe_account
from slotkeeper.db.connect import Connection
from slotkeeper.db.problems import format_problem, parse_problem
from slotkeeper.devtools.demo.data_directory import DataDirectory
from slotkeeper.errors import UserError
from slotkeeper.simulator import Simulator
from slotkeeper.vault import StripeSecrets, Vault

# Each file is named after its tenant.
EXAMPLE_PATHS = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))
ACCOUNT_CODE = "main"


class TenantProvisioner:
    def __init__(self, directory: DataDirectory, simulator: Simulator, url: str) -> None:
        self.owner_keys: dict[str, str] = {}
        self.simulated_tenants: list[str] = []
        self._provisioned_tenants: set[str] = set()
        self._directory = directory
        self._simulator = simulator
        self._url = url
        self._vault = Vault([directory.encryption_key])

    def load_examples(self, connection: Connection) -> list[str]:
        """Loads only the missing examples, so that a restart does not revert changes to them."""
        query = "select t.code from unnest(%s::text[]) c, booking_ops.list_tenant_statuses(code => c) t"
        cursor = connection.execute(query, [[path.stem for path in EXAMPLE_PATHS]])
        existing_tenants = {code for (code,) in cursor}
        return self.load_venues(
            connection, [path for path in EXAMPLE_PATHS if path.stem not in existing_tenants]
        )

    def load_venues(self, connection: Connection, paths: list[Path]) -> list[str]:
        """Applies the files that undo no edit, in one transaction, and returns their tenant codes."""
        paths_by_tenant: dict[str, Path] = {}
        with connection.transaction():
            for path in paths:
                try:
                    report = apply_venue(connection, self._vault, path, self._url)
                except psycopg.Error as error:
                    if not (problem := parse_problem(error)):
                        raise
                    if problem["code"] != "version_conflict":
                        raise UserError(f"{path}: {format_problem(problem)}") from error
                    edited_keys = ", ".join(problem["edits"])
                    print(
                        f"{path} is not applied, because it would undo edits of {edited_keys}. "
                        "Copy them into the file to apply its other changes.",
                        flush=True,
                    )
                    continue
                tenant = report["tenant"]
                if tenant in paths_by_tenant:
                    raise UserError(f"{paths_by_tenant[tenant]} and {path} both have tenant.code {tenant!r}.")
                paths_by_tenant[tenant] = path
                if report["owner_key"]:
                    self._directory.save_owner_key(tenant, report["owner_key"])
                elif report["stranded"]:
                    print(*format_venue_result(report, dry_run=False), sep="\n", flush=True)
        return list(paths_by_tenant)

    def provision_new_tenants(self, connection: Connection) -> None:
        """Also forgets the tenants that were deleted."""
        tenants = list_tenants(connection)
        self._provisioned_tenants.intersection_update(tenants)
        self.owner_keys = {tenant: key for tenant, key in self.owner_keys.items() if tenant in tenants}
        for tenant in tenants:
            if tenant not in self._provisioned_tenants:
                try:
                    self._provision_tenant(connection, tenant)
                except psycopg.Error as error:
                    if (parse_problem(error) or {}).get("code") not in ("unknown_tenant", "busy"):
                        raise
                else:
                    self._provisioned_tenants.add(tenant)

    def _provision_tenant(self, connection: Connection, tenant: str) -> None:
        """A self-service tenant gets only the demo's URL: its owner has a key, and onboards at Stripe."""
        with connection.transaction():
            # This locks the tenant, so `setup` cannot add an account between our read and write.
            connection.execute("select booking_ops.set_public_url(%s, %s)", [tenant, self._url])
            [(status, is_self_service)] = connection.execute(
                "select status, self_service from booking_ops.list_tenant_statuses(code => %s)", [tenant]
            )
            if is_self_service:
                return
            key = self._get_or_create_owner_key(connection, tenant)
            is_simulated = self._put_simulator_account(connection, tenant)
        self.owner_keys[tenant] = key
        if is_simulated and status == "active":
            self.simulated_tenants.append(tenant)

    def _get_or_create_owner_key(self, connection: Connection, tenant: str) -> str:
        saved_key = self._directory.owner_keys.get(tenant)
        [(is_valid,)] = connection.execute("select booking_ops.is_unlimited(%s, %s)", [tenant, saved_key])
        if not is_valid:
            [(key,)] = connection.execute(
                "select secret from booking_ops.issue_key(%s, 'Demo', 'owner')", [tenant]
            )
            self._directory.save_owner_key(tenant, key)
        return self._directory.owner_keys[tenant]

    def _put_simulator_account(self, connection: Connection, tenant: str) -> bool:
        """Stores the simulator's account unless a venue file named one. True if it is the only account."""
        account = self._simulator.add_account(
            tenant, f"{self._url}/v1/{tenant}/stripe/{ACCOUNT_CODE}/webhook"
        )
        secrets = StripeSecrets(account.secret_key, [account.webhook_secret])
        cursor = connection.execute("select account from booking_ops.list_stripe_accounts(%s)", [tenant])
        account_codes = [code for (code,) in cursor]
        if account_codes and not (
            ACCOUNT_CODE in account_codes and self._has_stored_secrets(connection, tenant, secrets)
        ):
            return False
        options = {"api_base": self._simulator.url}
        put_stripe_account(connection, self._vault, tenant, ACCOUNT_CODE, secrets, options)
        return len(account_codes) <= 1

    def _has_stored_secrets(self, connection: Connection, tenant: str, secrets: StripeSecrets) -> bool:
        [(encrypted_secrets,)] = connection.execute(
            "select booking_ops.get_stripe_secrets(%s, %s)", [tenant, ACCOUNT_CODE]
        )
        try:
            return self._vault.decrypt_secrets(encrypted_secrets) == secrets
        except UserError:  # They are encrypted with another key.
            return False
