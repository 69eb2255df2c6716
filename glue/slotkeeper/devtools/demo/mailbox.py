"""A loopback SMTP server that stores each message in a file and relays nothing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session

from slotkeeper.devtools.ports import HOST, find_free_port


class Mailbox:
    def __init__(self, directory: Path) -> None:
        directory.mkdir(exist_ok=True)
        self._directory = directory

    async def handle_DATA(self, _server: SMTP, _session: Session, envelope: Envelope) -> str:  # noqa: N802
        temporary_path = self._directory / f"{time.time_ns()}.tmp"
        temporary_path.write_bytes(envelope.original_content or b"")
        temporary_path.rename(temporary_path.with_suffix(".eml"))
        return "250 OK"


@contextmanager
def run_smtp_server(handler: object, **options: Any) -> Iterator[str]:
    """Yields the server's URL."""
    port = find_free_port()
    controller = Controller(handler, HOST, port, server_hostname="localhost", ready_timeout=30, **options)
    controller.start()
    try:
        yield f"smtp+insecure://{HOST}:{port}"
    finally:
        controller.stop()
