"""The application plus the pages that SLOTKEEPER_DEMO and SLOTKEEPER_DEMO_MAIL enable."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

from starlette.routing import Route
from starlette.types import ASGIApp

from slotkeeper.api import app, serve
from slotkeeper.db.pool import Pool
from slotkeeper.devtools.demo import front_page, mail_viewer


def run_server(host: str, port: int, process_count: int) -> None:
    if _has_front_page():
        # The demo prints the server's address itself.
        logging.getLogger(serve.__name__).setLevel(logging.WARNING)
    serve.run_server(host, port, process_count, app_factory=f"{__name__}:create_app")


def create_app() -> ASGIApp:
    return app.create_app(build_extra_routes=_build_routes)


def _has_front_page() -> bool:
    return os.environ.get("SLOTKEEPER_DEMO") == "1"


def _build_routes(pool: Pool) -> Iterator[Route]:
    if _has_front_page():
        yield front_page.build_route(pool)
    if mail_directory := os.environ.get("SLOTKEEPER_DEMO_MAIL"):
        yield from mail_viewer.build_routes(Path(mail_directory))
