"""Applies a venue file through SQL, and encrypts and stores its secrets."""

import json
import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from slotkeeper.cli.destination_secrets import put_destination_secrets
from slotkeeper.cli.venue_file import read_venue_file
from slotkeeper.db.connect import Connection
from slotkeeper.errors import UserError
from slotkeeper.settings import get_required_variable
from slotkeeper.vault import DecryptionError, StripeSecrets, Vault

VenueResult = dict[str, Any]

_SECTIONS_WITH_SECRETS = ("stripe_accounts", "slack", "google_calendars")


def apply_venue(
    connection: Connection,
    vault: Vault,
    path: Path,
    public_url: str | None,
    *,
    dry_run: bool = False,
    overwrite_edits: bool = False,
    replace_secrets: Collection[str] = (),
) -> VenueResult:
    """Stored secrets are kept, except those of the entries in `replace_secrets`, such as "slack.desk"."""
    venue = read_venue_file(path)
    with connection.transaction(force_rollback=dry_run):
        cursor = connection.execute(
            "select booking_ops.apply_venue(%s::jsonb, %s, %s)", [venue, public_url, overwrite_edits]
        )
        report: VenueResult = cursor.fetchall()[0][0]
        entries = {f"{section}.{code}" for section in _SECTIONS_WITH_SECRETS for code in report[section]}
        if unknown_entries := sorted(set(replace_secrets) - entries):
            raise UserError(
                f"--replace-secret {unknown_entries[0]} is not an entry with a secret. "
                f"The file has: {', '.join(sorted(entries)) or 'none'}."
            )
        outcomes = [
            *_put_stripe_accounts(connection, vault, report, replace_secrets),
            *put_destination_secrets(connection, vault, report, replace_secrets),
        ]
    report["kept_secrets"] = [entry_name for action, entry_name in outcomes if action == "kept"]
    report["changes"] += [
        {"action": action, "key": entry_name, "before": None, "after": None}
        for action, entry_name in outcomes
        if action != "kept"
    ]
    return report


def _put_stripe_accounts(
    connection: Connection, vault: Vault, report: VenueResult, replace_entries: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Yields (action, entry), where the action "kept" means that the entry's variables were not stored."""
    tenant = report["tenant"]
    cursor = connection.execute(
        "select account, api_base from booking_ops.list_stripe_accounts(%s)", [tenant]
    )
    api_bases: dict[str, str | None] = dict(cursor.fetchall())
    for code, account in report["stripe_accounts"].items():
        entry_name = f"stripe_accounts.{code}"
        secrets: StripeSecrets | None
        # Secrets for one api_base, such as the simulator's, are invalid at another.
        if (
            entry_name in replace_entries
            or code not in api_bases
            or api_bases[code] != account.get("api_base")
        ):
            secrets = StripeSecrets(
                get_required_variable(account["secret_key_env"], f"the API key of {entry_name}"),
                _split_secrets(
                    get_required_variable(
                        account["webhook_secret_env"], f"the signing secret of {entry_name}"
                    )
                ),
            )
        else:
            [(encrypted_secrets,)] = connection.execute(
                "select secrets from booking_ops.lock_stripe_account(%s, %s)", [tenant, code]
            )
            secrets, has_ignored_variable = _merge_variables(vault, encrypted_secrets, account)
            if has_ignored_variable:
                yield "kept", entry_name
        if action := put_stripe_account(connection, vault, tenant, code, secrets, account):
            yield action, entry_name


def _merge_variables(
    vault: Vault, encrypted_secrets: str, account: dict[str, str]
) -> tuple[StripeSecrets | None, bool]:
    """Returns the secrets to store (None keeps `encrypted_secrets`), and whether a variable was ignored.

    A list of signing secrets that includes the newest stored one cannot predate it, so that list is stored.
    """
    api_key = os.environ.get(account["secret_key_env"], "").strip()
    signing_secrets = _split_secrets(os.environ.get(account["webhook_secret_env"], ""))
    try:
        stored_secrets = vault.decrypt_secrets(encrypted_secrets)
    except DecryptionError:
        return None, bool(api_key or signing_secrets)

    is_key_ignored = api_key not in ("", stored_secrets.secret_key)
    if stored_secrets.webhook_secrets[0] not in signing_secrets:
        return None, is_key_ignored or bool(signing_secrets)
    new_secrets = [secret for secret in signing_secrets if secret not in stored_secrets.webhook_secrets]
    retained_secrets = [secret for secret in stored_secrets.webhook_secrets if secret in signing_secrets]
    return StripeSecrets(stored_secrets.secret_key, new_secrets + retained_secrets), is_key_ignored


def _split_secrets(text: str) -> list[str]:
    return text.replace(",", " ").split()


def put_stripe_account(
    connection: Connection,
    vault: Vault,
    tenant: str,
    code: str,
    secrets: StripeSecrets | None,
    account: dict[str, str],
) -> str | None:
    """Returns "added", "changed" or None. `account` may have `starts_at` and `api_base`.

    If `secrets` is None, the stored secrets are kept.
    """
    encrypted_secrets, fingerprint, livemode = None, None, None
    if secrets:
        _validate_secrets(code, secrets)
        encrypted_secrets, fingerprint = vault.encrypt_secrets(secrets), secrets.fingerprint
        livemode = secrets.secret_key.split("_")[1] == "live"
    cursor = connection.execute(
        "select booking_ops.put_stripe_account(%s, %s, %s, %s, %s, %s::timestamptz, %s)",
        [
            tenant,
            code,
            encrypted_secrets,
            fingerprint,
            livemode,
            account.get("starts_at"),
            account.get("api_base"),
        ],
    )
    action: str | None = cursor.fetchall()[0][0]
    return action


def _validate_secrets(code: str, secrets: StripeSecrets) -> None:
    if not secrets.secret_key.startswith(("sk_test_", "sk_live_", "rk_test_", "rk_live_")):
        raise UserError(
            f"The API key of stripe_accounts.{code} must be a secret (sk_) or restricted (rk_) key."
        )
    if not secrets.webhook_secrets or not all(
        secret.startswith("whsec_") for secret in secrets.webhook_secrets
    ):
        raise UserError(f"The signing secret of stripe_accounts.{code} must begin with whsec_.")


def format_venue_result(report: VenueResult, *, dry_run: bool) -> Iterator[str]:
    for change in report["changes"]:
        before, after = (json.dumps(change[side], ensure_ascii=False) for side in ("before", "after"))
        yield f"{change['action']:8}{change['key']}" + (f": {before} -> {after}" if before != after else "")
    for entry_name in report["kept_secrets"]:
        yield (
            f"kept    {entry_name}: a variable differs from the stored secret. "
            f"To store the variable, pass --replace-secret {entry_name}"
        )
    if report["stranded"]:
        yield "These holds and bookings conflict with the venue, or their local time changes."
        yield "Unpaid holds in closed time are cancelled. The others stay until you move or cancel them:"
    for conflict in report["stranded"]:
        yield "  {kind} {id}: {resource} at {starts_at} ({reason})".format_map(conflict)
    if not report["changes"]:
        yield f"{report['tenant']}: no changes."
    elif dry_run:
        yield f"{report['tenant']}: a dry run, so nothing was written."
    else:
        yield f"{report['tenant']}: applied."
        if report["owner_key"]:
            yield f"Owner key, shown only once: {report['owner_key']}"
