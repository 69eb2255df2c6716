"""Encrypts the secrets of external services, so that the database and its backups hold only ciphertext."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from slotkeeper.errors import UserError


@dataclass(frozen=True)
class StripeSecrets:
    secret_key: str = field(repr=False)
    webhook_secrets: list[str] = field(repr=False)

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @property
    def fingerprint(self) -> str:
        return sha256(self.to_bytes()).hexdigest()


class DecryptionError(UserError):
    """A stored secret cannot be decrypted. The message is safe to show to a client."""


def generate_encryption_key() -> str:
    return Fernet.generate_key().decode()


def _format_ownership(tenant: str, stripe_account: str) -> str:
    return json.dumps({"tenant": tenant, "connected_account": stripe_account})


class Vault:
    """The first key encrypts and any of them decrypts, so keys can be rotated without downtime."""

    def __init__(self, keys: list[str]) -> None:
        try:
            self._keys = [Fernet(key) for key in keys]
        except ValueError as error:
            raise UserError("SLOTKEEPER_ENCRYPTION_KEYS must hold keys from `slotkeeper keygen`.") from error

    def encrypt_secrets(self, secrets: StripeSecrets) -> str:
        return self._build_cipher().encrypt(secrets.to_bytes()).decode()

    def decrypt_secrets(self, ciphertext: str) -> StripeSecrets:
        plaintext = self._decrypt_bytes(ciphertext, "the Stripe account's secrets")
        try:
            return StripeSecrets(**json.loads(plaintext))
        except (ValueError, TypeError) as error:
            raise DecryptionError(
                "The Stripe account's decrypted secrets are not JSON with secret_key and webhook_secrets."
            ) from error

    def encrypt_text(self, secret: str) -> str:
        return self._build_cipher().encrypt(secret.encode()).decode()

    def decrypt_text(self, ciphertext: str | None) -> str:
        return self._decrypt_bytes(ciphertext or "", "the stored secret").decode()

    def encrypt_ownership(self, tenant: str, stripe_account: str) -> str:
        """Returns the proof that `tenant` created the connected account, which an archive cannot forge."""
        return self.encrypt_text(_format_ownership(tenant, stripe_account))

    def verify_ownership(self, ciphertext: str | None, tenant: str, stripe_account: str) -> bool:
        """Raises DecryptionError if no key decrypts `ciphertext`."""
        plaintext = self._decrypt_bytes(ciphertext or "", "the connected account's proof of ownership")
        return plaintext.decode() == _format_ownership(tenant, stripe_account)

    def _decrypt_bytes(self, ciphertext: str, description: str) -> bytes:
        try:
            return self._build_cipher().decrypt(ciphertext)
        except (InvalidToken, ValueError, UserError) as error:
            raise DecryptionError(
                f"No key in SLOTKEEPER_ENCRYPTION_KEYS decrypts {description}. "
                "Add the key that was used, or run `slotkeeper setup` with --replace-secret."
            ) from error

    def _build_cipher(self) -> MultiFernet:
        if not self._keys:
            raise UserError("Secrets need SLOTKEEPER_ENCRYPTION_KEYS. `slotkeeper keygen` makes a key.")
        return MultiFernet(self._keys)
