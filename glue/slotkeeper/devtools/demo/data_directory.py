"""The demo's data directory: its lock, the secrets that persist between runs, and demo.json."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from slotkeeper.devtools.files import try_lock, write_private_json
from slotkeeper.errors import UserError
from slotkeeper.vault import generate_encryption_key


class DataDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest_path = path / "demo.json"
        self.mail_directory = path / "mail"
        self.was_last_run_killed = self.manifest_path.exists()
        self.manifest_path.unlink(missing_ok=True)

        self._secrets_path = path / "secrets.json"
        if not self._secrets_path.exists():
            write_private_json(
                self._secrets_path, {"encryption_key": generate_encryption_key(), "owner_keys": {}}
            )
        secrets = json.loads(self._secrets_path.read_bytes())
        self.encryption_key: str = secrets["encryption_key"]
        self.owner_keys: dict[str, str] = secrets["owner_keys"]
        self.platform_key: str = secrets.get("platform_key") or f"platform_{token_hex(24)}"
        self._write_secrets()

    def save_owner_key(self, tenant: str, key: str) -> None:
        self.owner_keys[tenant] = key
        self._write_secrets()

    def _write_secrets(self) -> None:
        write_private_json(
            self._secrets_path,
            {
                "encryption_key": self.encryption_key,
                "platform_key": self.platform_key,
                "owner_keys": self.owner_keys,
            },
        )


@contextmanager
def lock_data_directory(path: Path) -> Iterator[DataDirectory]:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock_file = (path / "lock").open("a")
    except OSError as error:
        raise UserError(f"Cannot create the demo's data directory {path}: {error}") from error
    with lock_file:
        if not try_lock(lock_file.fileno()):
            raise UserError(
                f"{path} is in use by another demo. Stop it, or set another directory with --data."
            )
        directory = DataDirectory(path)
        try:
            yield directory
        finally:
            directory.manifest_path.unlink(missing_ok=True)
