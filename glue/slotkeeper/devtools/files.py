"""File locks and private files for the directories of a private cluster and of the demo."""

import fcntl
import json
import os
import tempfile
from pathlib import Path


def try_lock(descriptor: int) -> bool:
    """Lock `descriptor` until it is closed. Return False if it is already locked."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def write_private_json(path: Path, content: object) -> None:
    """Write `content` as JSON, atomically and with mode 0600."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=".tmp-", delete=False) as temporary_file:
        temporary_file.write(json.dumps(content, indent=2) + "\n")
        temporary_file.flush()
        os.fsync(temporary_file.fileno())
    Path(temporary_file.name).replace(path)
