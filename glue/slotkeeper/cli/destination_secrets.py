"""Encrypts and stores the secrets of a venue file's Slack channels and Google calendars."""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

from cryptography.hazmat.primitives.serialization import load_pem_private_key

from slotkeeper.db.connect import Connection
from slotkeeper.errors import UserError
from slotkeeper.settings import get_required_variable
from slotkeeper.vault import Vault


def _read_slack_url(entry: dict[str, str], entry_name: str) -> str:
    url = get_required_variable(entry["url_env"], f"the incoming webhook's URL for {entry_name}")
    if not url.startswith(("https://", "http://")) or not url.isascii() or " " in url:
        raise UserError(f"{entry['url_env']} must be a URL like https://hooks.slack.com/services/...")
    return url


def _read_google_key(entry: dict[str, str], entry_name: str) -> str:
    text = get_required_variable(entry["key_env"], f"the service account's JSON key for {entry_name}")
    try:
        account = json.loads(text)
        load_pem_private_key(account["private_key"].encode(), None)
        return json.dumps({name: account[name] for name in ("client_email", "private_key")})
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f"{entry['key_env']} must contain the contents of a service account's key file."
        ) from error


def put_destination_secrets(
    connection: Connection, vault: Vault, report: dict[str, Any], replace_entries: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Stores each secret that is missing or whose entry is in `replace_entries`.

    Yields ("changed", entry) for a replaced secret, and ("kept", entry) if its variable differs from it.
    """
    for section, channel, variable_key, read_secret in (
        ("slack", "slack", "url_env", _read_slack_url),
        ("google_calendars", "google_calendar", "key_env", _read_google_key),
    ):
        for code, entry in report[section].items():
            entry_name, destination = f"{section}.{code}", [report["tenant"], channel, code]
            [(encrypted_secrets,)] = connection.execute(
                "select booking_ops.get_destination_secret(%s, %s, %s)", destination
            )
            if encrypted_secrets is None or entry_name in replace_entries:
                secret = read_secret(entry, entry_name)
                [(is_changed,)] = connection.execute(
                    "select booking_ops.put_destination_secret(%s, %s, %s, %s, %s)",
                    [*destination, vault.encrypt_text(secret), sha256(secret.encode()).hexdigest()],
                )
                if is_changed:
                    yield "changed", entry_name
            elif os.environ.get(entry[variable_key], "").strip():
                with suppress(UserError):  # An invalid variable or undecryptable secret counts as different.
                    if read_secret(entry, entry_name) == vault.decrypt_text(encrypted_secrets):
                        continue
                yield "kept", entry_name
